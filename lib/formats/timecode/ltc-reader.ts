import { frameLengthS, isInRange, secondsOf, type TimecodeRate } from "#core/time/timecode.ts";
import { LtcDecoder, type LtcFrame } from "./ltc-decoder.ts";
import { framesBetween, type TimecodeReading, timeOfDayS } from "./reading.ts";

const WHOLE_RATES = [24, 25, 30] as const;
/** Further from the speed of play than this, the sender is winding. */
const SPEED_TOLERANCE = 0.1;
/** A paused generator may repeat its frame. Fewer repeats than this are a stumble. */
const PARKED_REPEATS = 3;

/**
 * Turns LTC audio into readings, timed in milliseconds from its first sample. A frame is believed only if it follows
 * from the one before, so a damaged one is dropped, and a jump is taken at its second frame.
 */
export class LtcReader {
  readonly #sampleRateHz: number;
  readonly #decoder: LtcDecoder;
  #previous: LtcFrame | undefined;
  /** From the last label of a second. Unlike a frame's length, that holds at any speed. */
  #countedRate: TimecodeRate | undefined;
  #repeats = 0;

  constructor(sampleRateHz: number) {
    this.#sampleRateHz = sampleRateHz;
    this.#decoder = new LtcDecoder(sampleRateHz);
  }

  push(samples: Float32Array): TimecodeReading[] {
    return this.#decoder.push(samples).flatMap((frame) => this.#read(frame) ?? []);
  }

  #read(frame: LtcFrame): TimecodeReading | undefined {
    const previous = this.#previous;
    this.#previous = frame;
    if (!previous) return undefined;
    const lengthS = (frame.endSample - frame.startSample) / this.#sampleRateHz;
    const [earlier, later] = frame.isReverse ? [frame, previous] : [previous, frame];
    const isNewSecond = later.label.frames === 0 && later.label.seconds === (earlier.label.seconds + 1) % 60;
    const isAdjacent = Math.abs(frame.startSample - previous.endSample) / this.#sampleRateHz < lengthS / 10;
    if (isAdjacent && isNewSecond) this.#countedRate = WHOLE_RATES.find((rate) => rate === earlier.label.frames + 1);
    const rate = frame.isDropFrame ? 29.97 : (this.#countedRate ?? rateNearest(1 / lengthS));

    const labelS = secondsOf({ ...frame.label, rate });
    const step = framesBetween(secondsOf({ ...previous.label, rate }), labelS, rate);
    const isComparable =
      isAdjacent && frame.isDropFrame === previous.isDropFrame && isInRange({ ...frame.label, rate });
    const atMs = (frame.endSample / this.#sampleRateHz) * 1000;
    this.#repeats = isComparable && step === 0 ? this.#repeats + 1 : 0;
    if (this.#repeats >= PARKED_REPEATS) return { timeS: labelS, rate, motion: "parked", atMs };
    if (!isComparable || step !== (frame.isReverse ? -1 : 1)) {
      this.#countedRate = undefined;
      return undefined;
    }
    const isAtSpeed = Math.abs(frameLengthS(rate) / lengthS - 1) < SPEED_TOLERANCE;
    // A label names the instant of its bit 0, which is a frame ago, or backwards has just passed.
    const timeS = frame.isReverse ? labelS : timeOfDayS(labelS + frameLengthS(rate), rate);
    return { timeS, rate, motion: isAtSpeed && !frame.isReverse ? "running" : "winding", atMs };
  }
}

function rateNearest(framesPerS: number): TimecodeRate {
  return WHOLE_RATES.reduce((best, rate) => (Math.abs(rate - framesPerS) < Math.abs(best - framesPerS) ? rate : best));
}
