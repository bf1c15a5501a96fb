// Sections as bytes, for the disk and for other threads. docs/reference/storage.md has the layout.

import { CURVES } from "#contract/limits/show-limits.ts";
import type { Section, SectionPack } from "./section-pack.ts";

/** A block of this size is copied and checksummed in 1 to 2 ms. Only a single section can exceed it. */
const BLOCK = { keys: 100_000, sections: 2048 };
const HEAD_BYTES = 16;
const HAS_SLOPES = 1;
const IS_RECORDING = 1;

interface Columns {
  pack: SectionPack;
  droneIds: Uint16Array;
  flags: Uint8Array;
}

/** Where a section's keys lie in its pack. */
export function keyRangeOf({ pack: { keyStarts }, index }: Section): [start: number, end: number] {
  return [keyStarts[index * CURVES.length], keyStarts[(index + 1) * CURVES.length]];
}

export function keyCountOf({ pack: { keyStarts }, index }: Section): number {
  return keyStarts[(index + 1) * CURVES.length] - keyStarts[index * CURVES.length];
}

export function bytesFor(sections: number, keys: number, hasSlopes: boolean): number {
  return HEAD_BYTES + keys * (hasSlopes ? 33 : 17) + (sections * CURVES.length + 1) * 4 + sections * 3;
}

/** Each block is made when it is asked for. */
export function* blocksOf(sections: Iterable<Section>): Generator<ArrayBuffer> {
  let group: Section[] = [];
  let keys = 0;
  for (const section of sections) {
    const isFull = group.length === BLOCK.sections || keys + keyCountOf(section) > BLOCK.keys;
    if (isFull && group.length > 0) {
      yield blockOf(group, keys);
      [group, keys] = [[], 0];
    }
    group.push(section);
    keys += keyCountOf(section);
  }
  if (group.length > 0) yield blockOf(group, keys);
}

/** The sections' pack is a view of the block, not a copy. */
export function sectionsIn(block: ArrayBuffer): Section[] {
  const { pack, droneIds, flags } = columnsOf(block);
  return Array.from(droneIds, (droneId, index) => ({
    droneId,
    isRecording: flags[index] === IS_RECORDING,
    pack,
    index,
  }));
}

function blockOf(sections: Section[], keys: number): ArrayBuffer {
  const hasSlopes = sections.some(({ pack }) => pack.slopes.length > 0);
  const block = new ArrayBuffer(bytesFor(sections.length, keys, hasSlopes));
  new Uint32Array(block, 0, 3).set([sections.length, keys, hasSlopes ? HAS_SLOPES : 0]);
  const { pack: to, droneIds, flags } = columnsOf(block);
  to.slopes.fill(Number.NaN);
  let at = 0;
  for (const [place, section] of sections.entries()) {
    const { pack, index } = section;
    const [start, end] = keyRangeOf(section);
    droneIds[place] = section.droneId;
    flags[place] = section.isRecording ? IS_RECORDING : 0;
    for (let curve = 0; curve < CURVES.length; curve++) {
      to.keyStarts[place * CURVES.length + curve] = at + pack.keyStarts[index * CURVES.length + curve] - start;
    }
    to.timesS.set(pack.timesS.subarray(start, end), at);
    to.values.set(pack.values.subarray(start, end), at);
    to.interpolations.set(pack.interpolations.subarray(start, end), at);
    if (pack.slopes.length > 0) to.slopes.set(pack.slopes.subarray(start * 2, end * 2), at * 2);
    at += end - start;
  }
  to.keyStarts[sections.length * CURVES.length] = keys;
  return block;
}

/** The widest columns come first, so that each is aligned. */
function columnsOf(block: ArrayBuffer): Columns {
  const [sections, keys, blockFlags] = new Uint32Array(block, 0, 3);
  let offset = HEAD_BYTES;
  const next = <Column extends ArrayBufferView>(
    type: new (buffer: ArrayBuffer, offset: number, length: number) => Column,
    length: number,
  ): Column => {
    const column = new type(block, offset, length);
    offset += column.byteLength;
    return column;
  };
  const timesS = next(Float64Array, keys);
  const values = next(Float64Array, keys);
  const slopes = next(Float64Array, blockFlags & HAS_SLOPES ? keys * 2 : 0);
  const keyStarts = next(Uint32Array, sections * CURVES.length + 1);
  const droneIds = next(Uint16Array, sections);
  const flags = next(Uint8Array, sections);
  const interpolations = next(Uint8Array, keys);
  return { pack: { keyStarts, timesS, values, interpolations, slopes }, droneIds, flags };
}
