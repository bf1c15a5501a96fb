// Linear timecode: 80 bits a frame, in biphase mark. The level flips at each bit's start, and again halfway for a 1.
import { isInRange, type Timecode } from "#core/time/timecode.ts";
import { EdgeDetector } from "./edge-detector.ts";

const DATA_BITS = 64;
const SYNC_BITS = 16;
/** The sync word's three zeros and thirteen ones. */
const SYNC_GAPS = 29;
/** As they are met going back in time from the word's end. */
const SYNC_WORDS = { forward: "1011111111111100", reverse: "0011111111111101" };
const DROP_FRAME_BIT = 10;
/** More than the 160 edges that a frame can have. */
const KEPT_EDGES = 256;
/** In bit lengths. A shorter gap between edges is half of a 1. */
const BIT_LENGTH = { least: 0.74, most: 1.35 };

export interface LtcFrame {
  label: Omit<Timecode, "rate">;
  isDropFrame: boolean;
  isReverse: boolean;
  /** Where it lies in the audio, whichever way it is played. */
  startSample: number;
  endSample: number;
}

/**
 * Reads frames from audio, in blocks of any size. Each is read back from a sync word, which gives the length of a bit,
 * so there is no speed to lock on to. LTC has no checksum: `LtcReader` says which frames to believe.
 */
export class LtcDecoder {
  readonly #detector: EdgeDetector;
  readonly #edges = new Float64Array(KEPT_EDGES).fill(Number.NaN);
  #newest = 0;

  constructor(sampleRateHz: number) {
    this.#detector = new EdgeDetector(sampleRateHz);
  }

  push(samples: Float32Array): LtcFrame[] {
    const frames: LtcFrame[] = [];
    this.#detector.push(samples, (atSample) => {
      this.#newest = (this.#newest + 1) % KEPT_EDGES;
      this.#edges[this.#newest] = atSample;
      const frame = this.#frameBeforeSync();
      if (frame) frames.push(frame);
    });
    return frames;
  }

  #edgeAt(back: number): number {
    return this.#edges[(this.#newest - back + KEPT_EDGES) % KEPT_EDGES];
  }

  #frameBeforeSync(): LtcFrame | undefined {
    const syncSamples = this.#edgeAt(0) - this.#edgeAt(SYNC_GAPS);
    let bitSamples = syncSamples / SYNC_BITS;
    let back = 0;
    let isReverse = false;
    const data: number[] = [];
    for (let index = 0; index < SYNC_BITS + DATA_BITS; index++) {
      const end = this.#edgeAt(back);
      const bit = end - this.#edgeAt(back + 1) < BIT_LENGTH.least * bitSamples ? 1 : 0;
      back += 1 + bit;
      const length = (end - this.#edgeAt(back)) / bitSamples;
      if (!(length >= BIT_LENGTH.least && length <= BIT_LENGTH.most)) return undefined;
      if (index === 0) isReverse = bit === 0;
      if (index >= SYNC_BITS) {
        data.push(bit);
        bitSamples *= 1 + (length - 1) / 16;
      } else if (bit !== Number(SYNC_WORDS[isReverse ? "reverse" : "forward"][index])) return undefined;
    }
    const bits = isReverse ? data : data.reverse();
    const label = labelOf(bits);
    // Backwards a frame begins with its sync word, so the one just found belongs to the next frame.
    const shift = isReverse ? syncSamples : 0;
    const [startSample, endSample] = [this.#edgeAt(back) - shift, this.#edgeAt(0) - shift];
    return label && { label, isDropFrame: bits[DROP_FRAME_BIT] === 1, isReverse, startSample, endSample };
  }
}

/** Each number is two decimal digits, a byte apart, with the lowest bit first. */
function labelOf(bits: number[]): LtcFrame["label"] | undefined {
  const digit = (at: number, count: number): number =>
    bits.slice(at, at + count).reduce((sum, bit, place) => sum + (bit << place), 0);
  const number = (at: number, tensBits: number): number =>
    digit(at, 4) > 9 ? Number.NaN : digit(at, 4) + 10 * digit(at + 8, tensBits);
  const label = { hours: number(48, 2), minutes: number(32, 3), seconds: number(16, 3), frames: number(0, 2) };
  return isInRange({ ...label, rate: 30 }) ? label : undefined;
}
