import { CURVES, SHOW_LIMITS } from "#contract/limits/enums.ts";
import { CURVE_LIMITS } from "#model/curves/limits.ts";
import type { PackBuilder } from "#model/curves/pack-builder.ts";
import { FIRST_ANGLE, FIRST_LED, LED_MAX, LINEAR, STEP } from "#model/curves/segment.ts";

/** A pack's times ascend strictly, so the key that a jump leaves from is put this much earlier. */
const JUMP_S = 1e-6;
/** A reader's arithmetic may leave a colour this far out of its range. */
const LED_SLACK = 0.5;
const NONE = -1;

/** Checks one drone's keys on their way into a pack. It holds each back until the next, which may be at the same time. */
export class CheckedKeys {
  readonly #builder: PackBuilder;
  readonly #maxKeys: number;
  readonly #refuse: (cause: string, status?: number) => Error;
  #writtenS = -1;
  #curve = NONE;
  #timeS = 0;
  #value = 0;
  #interpolation = LINEAR;
  #inSlope = Number.NaN;
  #outSlope = Number.NaN;

  /** The builder may come to hold `maxKeys`. `refuse` is given the rest of a sentence about the drone. */
  constructor(builder: PackBuilder, maxKeys: number, refuse: (cause: string, status?: number) => Error) {
    this.#builder = builder;
    this.#maxKeys = maxKeys;
    this.#refuse = refuse;
  }

  addKey(
    curve: number,
    timeS: number,
    given: number,
    interpolation = LINEAR,
    inSlope = Number.NaN,
    outSlope = Number.NaN,
  ): void {
    if (!(timeS >= 0 && timeS <= SHOW_LIMITS.durationS)) throw this.#badTime(timeS);
    const value = this.#checkedValue(curve, timeS, given);
    if (Math.abs(inSlope) > CURVE_LIMITS.slope || Math.abs(outSlope) > CURVE_LIMITS.slope) {
      throw this.#refuse(`changes its ${CURVES[curve]} impossibly fast at ${timeS} s. Check the times there.`);
    }
    let arriving = inSlope;
    if (curve !== this.#curve) this.end();
    else if (timeS > this.#timeS) this.#write(this.#timeS, this.#interpolation);
    else if (timeS < this.#timeS) throw this.#refuse(`goes back from ${this.#timeS} s to ${timeS} s. Sort it by time.`);
    else if (value === this.#value) arriving = this.#inSlope;
    else if (timeS - JUMP_S > Math.max(this.#writtenS, 0)) this.#write(timeS - JUMP_S, STEP);
    this.#curve = curve;
    // Adding 0 turns −0, which a change of axes makes and JSON cannot hold, into 0.
    this.#timeS = timeS + 0;
    this.#value = value + 0;
    this.#interpolation = interpolation;
    this.#inSlope = arriving + 0;
    this.#outSlope = outSlope + 0;
  }

  /** Writes the key that is held back. */
  end(): void {
    if (this.#curve !== NONE) this.#write(this.#timeS, this.#interpolation);
    this.#curve = NONE;
    this.#writtenS = -1;
  }

  #write(timeS: number, interpolation: number): void {
    if (this.#builder.keyCount >= this.#maxKeys) {
      throw this.#refuse(`takes the show past ${CURVE_LIMITS.keys} keys. Export it at a lower rate.`, 413);
    }
    this.#builder.addKey(this.#curve, timeS, this.#value, interpolation, this.#inSlope, this.#outSlope);
    this.#writtenS = timeS;
  }

  #checkedValue(curve: number, timeS: number, value: number): number {
    if (curve >= FIRST_LED) {
      if (value > -LED_SLACK && value < LED_MAX + LED_SLACK) return Math.min(Math.max(value, 0), LED_MAX);
      throw this.#refuse(`has ${CURVES[curve]} = ${value} at ${timeS} s. Give colours from 0 to ${LED_MAX}.`);
    }
    const limit = curve < FIRST_ANGLE ? CURVE_LIMITS.positionCm : CURVE_LIMITS.angleDeg;
    if (Math.abs(value) <= limit) return value;
    const unit = curve < FIRST_ANGLE ? "cm" : "degrees";
    throw this.#refuse(
      `has ${CURVES[curve]} = ${value} ${unit} at ${timeS} s, and the limit is ±${limit}. Check the file's units.`,
    );
  }

  #badTime(timeS: number): Error {
    const cause = `has a key at ${timeS} s, and a show runs from 0 to ${SHOW_LIMITS.durationS} s.`;
    return this.#refuse(`${cause} Check the unit of time and the frame rate.`, timeS > 0 ? 413 : 400);
  }
}
