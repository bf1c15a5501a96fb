// The file of a DMX take: a signature, and then framed blocks by time. All of it blocks, so call it in a thread.

import { type FileHandle, writeFile } from "node:fs/promises";
import { deflateSync } from "node:zlib";
import type { DmxTake } from "#contract/api/dmx-take-schemas.ts";
import { DMX_TAKE_LIMITS } from "#contract/limits/dmx-take-limits.ts";
import { sizeText } from "#contract/limits/import-limits.ts";
import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { dmxTakeMessages } from "#contract/messages/dmx-take.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { DmxBlockEncoder, type DmxStep, FRAME_HEAD_BYTES, framed, frameHeadOf } from "../dmx/dmx-block.ts";
import { DEFLATE, DmxReader, type StoredBlock } from "../dmx/dmx-reader.ts";
import { readAt, withFile } from "../recording/recording-file.ts";
import { SHORTEST_GAP_S } from "./passes.ts";

export const TAKE_SIGNATURE = Buffer.from("DMXTAKE1");

export interface BlockPlace {
  startS: number;
  offset: number;
  length: number;
}

export function takeTooLarge(): CodedMessage {
  return dmxTakeMessages.dmxTakeTooLarge({ most: sizeText(DMX_TAKE_LIMITS.bytes) });
}

/** Throws if the file is not whole blocks by time. */
export async function blockPlacesIn(file: FileHandle): Promise<BlockPlace[]> {
  const { size } = await file.stat();
  if (!TAKE_SIGNATURE.equals(await readAt(file, 0, TAKE_SIGNATURE.length))) throw unusable();
  const places: BlockPlace[] = [];
  for (let at = TAKE_SIGNATURE.length; at < size; ) {
    const { startS, length } = frameHeadOf(await readAt(file, at, FRAME_HEAD_BYTES));
    const offset = at + FRAME_HEAD_BYTES;
    at = offset + length;
    if (at > size || !(startS >= (places.at(-1)?.startS ?? 0))) throw unusable();
    if (places.push({ startS, offset, length }) > DMX_TAKE_LIMITS.blocks) throw new RequestFailure(413, takeTooLarge());
  }
  return places;
}

export function blocksOfTake(file: FileHandle, places: readonly BlockPlace[]): StoredBlock[] {
  return places.map(({ startS, offset, length }) => ({ startS, read: () => readAt(file, offset, length) }));
}

/** The last step must be silence. Throws a 413 if they do not fit. */
export async function writeTakeFile(path: string, steps: AsyncIterable<DmxStep>): Promise<DmxTake> {
  const tally = new TakeTally();
  let [sizeBytes, unpackedBytes] = [TAKE_SIGNATURE.length, 0];
  const frames: Uint8Array[] = [TAKE_SIGNATURE];
  const encoder = new DmxBlockEncoder(({ startS, data }) => {
    const frame = framed({ startS, data: deflateSync(data, DEFLATE) });
    frames.push(frame);
    sizeBytes += frame.length;
    unpackedBytes += data.length;
    checkSize(sizeBytes, unpackedBytes);
  });
  async function* content(): AsyncGenerator<Uint8Array> {
    for await (const step of steps) {
      tally.add(step);
      encoder.add(step.timeS, step.levels);
      yield* frames.splice(0);
    }
    encoder.flush();
    yield* frames;
  }
  await writeFile(path, content(), { flush: true });
  return tally.takeOf(sizeBytes);
}

/** Reads all of a file that a user gave. Throws a 400 or a 413 unless it is a whole take. */
export function checkTakeFile(path: string): Promise<DmxTake> {
  return withFile(path, async (file) => {
    const { size } = await file.stat();
    const tally = new TakeTally();
    try {
      const reader = new DmxReader(blocksOfTake(file, await blockPlacesIn(file)));
      for await (const step of reader.steps(-1, SHOW_LIMITS.durationS + 1)) {
        tally.add(step);
        checkSize(size, reader.unpackedBytes);
      }
    } catch (error) {
      throw error instanceof RequestFailure ? error : unusable();
    }
    const take = tally.takeOf(size);
    // One that was cut short between two blocks does not end in silence.
    if (take.spans.length === 0 || tally.isHeard) throw unusable();
    return take;
  });
}

class TakeTally {
  isHeard = false;
  readonly #spans: DmxTake["spans"] = [];
  readonly #universes = new Set<number>();

  add({ timeS, levels }: DmxStep): void {
    const last = this.#spans.at(-1);
    const toS = Math.round(timeS * 1000) / 1000;
    if (last && (this.isHeard || (levels.size > 0 && toS - last.toS < SHORTEST_GAP_S / 2))) last.toS = toS;
    else if (levels.size > 0) this.#spans.push({ fromS: toS, toS });
    for (const universe of levels.keys()) this.#universes.add(universe);
    this.isHeard = levels.size > 0;
  }

  takeOf(sizeBytes: number): DmxTake {
    return { spans: this.#spans, universes: [...this.#universes].sort((a, b) => a - b), sizeBytes };
  }
}

function checkSize(sizeBytes: number, unpackedBytes: number): void {
  if (sizeBytes > DMX_TAKE_LIMITS.bytes || unpackedBytes > DMX_TAKE_LIMITS.unpackedBytes) {
    throw new RequestFailure(413, takeTooLarge());
  }
}

function unusable(): RequestFailure {
  return new RequestFailure(400, dmxTakeMessages.dmxTakeUnusable());
}
