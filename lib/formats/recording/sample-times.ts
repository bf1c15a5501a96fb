// When each drone's position was sampled, in whole milliseconds since 1970. docs/reference/storage.md has the bytes.
import { recordingFileMessages } from "#contract/messages/recording-files.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { UnreadableRecording } from "./format.ts";

/** The code of a drone whose sample is that of the frame before. */
const UNCHANGED = 0;
const MOST_CODE_BYTES = 5;
/** Milliseconds since 1970 less an age are rounded differently in each frame, by less than this. */
const ROUNDING_MS = 0.002;
/** Keeps the difference of two times within 31 bits. */
const OLDEST_MS = 2 ** 29;

export class SampleTimeEncoder {
  /** By id. */
  readonly #givenMs = new Float64Array(MAX_DRONES);
  readonly #writtenMs = new Float64Array(MAX_DRONES);
  readonly #out = new Uint8Array(MAX_DRONES * MOST_CODE_BYTES);

  /** `frameMs` is the frame's log time, rounded down. The result is good until the next call. */
  encode(
    { ids, atMs, agesMs = [0] }: { ids: Uint16Array; atMs: number; agesMs?: ArrayLike<number> | undefined },
    frameMs: number,
    isKeyframe: boolean,
  ): Uint8Array {
    const givenMs = this.#givenMs;
    const writtenMs = this.#writtenMs;
    const out = this.#out;
    if (isKeyframe) writtenMs.fill(Number.NaN);
    const stride = agesMs.length === 1 ? 0 : 1;
    let neighbourMs = frameMs;
    let lastCode = -1;
    let at = 0;
    let end = 0;
    for (let row = 0; row < ids.length; row++) {
      const id = ids[row];
      const exactMs = atMs - agesMs[row * stride];
      if (!(Math.abs(exactMs - givenMs[id]) <= ROUNDING_MS)) givenMs[id] = exactMs;
      const wholeMs = Math.floor(givenMs[id] + ROUNDING_MS);
      // An age that is no number counts as the oldest.
      const sampleMs = Math.abs(frameMs - wholeMs) <= OLDEST_MS ? wholeMs : frameMs - OLDEST_MS;
      let code = UNCHANGED;
      if (sampleMs !== writtenMs[id]) {
        const stepMs = sampleMs - neighbourMs;
        code = 1 + (((stepMs << 1) ^ (stepMs >> 31)) >>> 0);
        writtenMs[id] = neighbourMs = sampleMs;
      }
      let rest = code;
      for (; rest > 127; rest >>>= 7) out[at++] = (rest & 127) | 128;
      out[at++] = rest;
      if (code !== lastCode) end = at;
      lastCode = code;
    }
    return out.subarray(0, end);
  }
}

export class SampleTimeDecoder {
  /** By id. */
  readonly #sampleMs = new Float64Array(MAX_DRONES);
  readonly #startNs: bigint;
  #timesS = new Float64Array();

  /** `startNs` is the log time of the recording's time 0. */
  constructor(startNs: bigint) {
    this.#startNs = startNs;
  }

  /** Takes a keyframe, or the frame after the one it took last. The result is good until the next call. */
  decode(ids: Uint16Array, bytes: Uint8Array, logTimeNs: bigint): Float64Array {
    if (this.#timesS.length !== ids.length) this.#timesS = new Float64Array(ids.length);
    const timesS = this.#timesS;
    if (bytes.length === 0) return timesS.fill(Number(logTimeNs - this.#startNs) / 1e9);
    const sampleMs = this.#sampleMs;
    const startMs = wholeMsOf(this.#startNs);
    const startFractionMs = Number(this.#startNs % 1_000_000n) / 1e6;
    let neighbourMs = wholeMsOf(logTimeNs);
    let code = UNCHANGED;
    for (let row = 0, at = 0; row < ids.length; row++) {
      if (at < bytes.length) {
        code = 0;
        for (let shift = 0, byte = 128; byte > 127; shift += 7) {
          if (at === bytes.length || shift > 28)
            throw new UnreadableRecording(recordingFileMessages.mcapBadSampleTimes());
          byte = bytes[at++];
          code |= (byte & 127) << shift;
        }
      }
      if (code !== UNCHANGED) {
        neighbourMs += ((code - 1) >>> 1) ^ -((code - 1) & 1);
        sampleMs[ids[row]] = neighbourMs;
      }
      timesS[row] = (sampleMs[ids[row]] - startMs - startFractionMs) / 1000;
    }
    return timesS;
  }
}

export function wholeMsOf(timeNs: bigint): number {
  return Number(timeNs / 1_000_000n);
}
