// One drone's dance: a header, a table of sections, and their records. It is big-endian.

import { vendorMessages } from "#contract/messages/vendor-import.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { ImportError } from "#formats/files/import-error.ts";
import { FIRST_LED, LED_MAX, LINEAR, STEP, YAW } from "#model/curves/segment.ts";
import { addSamples } from "../show-builder/sampled-curve.ts";
import type { AddKeys, ShowBuilder } from "../show-builder/show-format.ts";

/** By magic number. `tableAt` is where the table of sections begins. */
const VERSIONS = new Map([
  [0xaa55, { tableAt: 7, timeBytes: 4, hasScale: false, hasFades: false }],
  [0xaa66, { tableAt: 7, timeBytes: 2, hasScale: false, hasFades: true }],
  [0xaa77, { tableAt: 9, timeBytes: 2, hasScale: true, hasFades: true }],
  [0xaa88, { tableAt: 11, timeBytes: 2, hasScale: true, hasFades: true }],
]);
const HEADER = { sizeAt: 2, sectionCountAt: 6, scaleAt: 7 };
const TABLE_ROW = { bytes: 9, firstAt: 1, lastAt: 5 };
const [POSITION, COLOR, PYRO, HEADING] = [0, 1, 2, 3];
/** By kind, after the time. */
const FIELD_BYTES = [6, 4, 2, 2];
const FRAME_RATE_HZ = 24;
const FADE_BIT = 0x80;
/** From north, east, down. */
const STAGE_SIGNS = [1, 1, -1];
const UP = 2;
const WHITE_ADDED = vendorMessages.drotekWhiteAdded();
/** Drotek's own check allows a take-off to be 4 frames off its duration. */
const TAKE_OFF = { durationS: 10, toleranceS: 4.5 / FRAME_RATE_HZ, liftCm: 100, liftS: 3 };

interface Events {
  timesS: number[];
  /** Where each record's fields begin. */
  offsets: number[];
}
/** Where a dance is: its file, and its place in the JSON. */
interface Source {
  entry: string;
  path: string;
}

export function parseDance(bytes: Uint8Array, source: Source, builder: Pick<ShowBuilder, "warn" | "omit">): AddKeys {
  const { path } = source;
  const broken = (cause: CodedMessage): ImportError => new ImportError(source, cause);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const version = bytes.length >= HEADER.sizeAt ? VERSIONS.get(view.getUint16(0)) : undefined;
  if (!version) throw broken(vendorMessages.drotekVersionUnknown({ path }));
  if (bytes.length < version.tableAt || bytes.length < view.getUint32(HEADER.sizeAt))
    throw broken(vendorMessages.drotekCutShort({ path }));
  const scale = version.hasScale ? bytes[HEADER.scaleAt] : 1;
  if (scale === 0) throw broken(vendorMessages.drotekScaleZero({ path }));

  const sections = readSections(view, version, source, builder);
  const [positions, colors, headings] = [POSITION, COLOR, HEADING].map((kind) => sections.get(kind));
  if (!positions) throw broken(vendorMessages.drotekNoPositions({ path }));
  if (sections.has(PYRO)) builder.warn(vendorMessages.drotekPyroLeftOut());
  if (headings) builder.warn(vendorMessages.drotekYawAssumed());

  return (keys) => {
    for (const [axis, sign] of STAGE_SIGNS.entries()) {
      const timesS = [...positions.timesS];
      const valuesCm = positions.offsets.map((at) => sign * scale * view.getInt16(at + axis * 2));
      if (axis === UP) bendTakeOff(timesS, valuesCm);
      const timeSAt = (i: number): number => timesS[i];
      addSamples(keys, axis, timesS.length, timeSAt, (i) => valuesCm[i]);
    }
    if (headings)
      for (const [i, at] of headings.offsets.entries()) keys.addKey(YAW, headings.timesS[i], view.getInt16(at));
    for (let channel = 0; channel < 3; channel++) {
      // A curve's first value also applies before its first key, but the light is off until its first event.
      if (colors?.timesS[0] !== 0) keys.addKey(FIRST_LED + channel, 0, 0, STEP);
      if (!colors) continue;
      for (const [i, at] of colors.offsets.entries()) {
        const last = bytes[at + 3];
        const white = version.hasFades ? (last & ~FADE_BIT) * 2 : last;
        if (white > 0) builder.warn(WHITE_ADDED);
        const interpolation = version.hasFades && last & FADE_BIT ? LINEAR : STEP;
        const value = Math.min(bytes[at + channel] + white, LED_MAX);
        keys.addKey(FIRST_LED + channel, colors.timesS[i], value, interpolation);
      }
    }
  };
}

/** The file has only a take-off's two ends. The aircraft climbs 1 m in 3 s, and the rest in the other 7 s. */
function bendTakeOff(timesS: number[], heightsCm: number[]): void {
  const climbCm = heightsCm[1] - heightsCm[0];
  const isTakeOff = climbCm > 0 && Math.abs(timesS[1] - timesS[0] - TAKE_OFF.durationS) <= TAKE_OFF.toleranceS;
  if (!isTakeOff) return;
  timesS.splice(1, 0, timesS[0] + TAKE_OFF.liftS);
  heightsCm.splice(1, 0, heightsCm[0] + Math.min(climbCm, TAKE_OFF.liftCm));
}

/** By kind. An empty section counts as none. */
function readSections(
  view: DataView,
  { tableAt, timeBytes }: { tableAt: number; timeBytes: number },
  { entry, path }: Source,
  builder: Pick<ShowBuilder, "warn" | "omit">,
): Map<number, Events> {
  const broken = (cause: CodedMessage): ImportError => new ImportError(entry, cause);
  const tableEnd = tableAt + view.getUint8(HEADER.sectionCountAt) * TABLE_ROW.bytes;
  if (tableEnd > view.byteLength) throw broken(vendorMessages.drotekCutShort({ path }));
  const sections = new Map<number, Events>();
  for (let row = tableAt; row < tableEnd; row += TABLE_ROW.bytes) {
    const kind = view.getUint8(row);
    const start = view.getUint32(row + TABLE_ROW.firstAt);
    const end = view.getUint32(row + TABLE_ROW.lastAt) + 1;
    if (start === end) continue;
    if (start < tableEnd || end < start || end > view.byteLength)
      throw broken(vendorMessages.drotekSectionOutside({ path }));
    if (kind >= FIELD_BYTES.length) {
      builder.warn(vendorMessages.drotekEventsLeftOut({ kind }));
      builder.omit({ code: "eventsNotUnderstood", params: { kind: `${kind}` } });
      continue;
    }
    const recordBytes = timeBytes + FIELD_BYTES[kind];
    if (sections.has(kind)) throw broken(vendorMessages.drotekSectionTwice({ path, kind }));
    if ((end - start) % recordBytes !== 0) throw broken(vendorMessages.drotekPartialRecord({ path, kind }));
    const events: Events = { timesS: [], offsets: [] };
    for (let at = start; at < end; at += recordBytes) {
      events.timesS.push(timeBytes === 4 ? view.getUint32(at) / 1000 : view.getUint16(at) / FRAME_RATE_HZ);
      events.offsets.push(at + timeBytes);
    }
    sections.set(kind, events);
  }
  return sections;
}
