import { CURVES, SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { importMessages } from "#contract/messages/show-import.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { ImportError } from "#formats/files/import-error.ts";
import { CURVE_LIMITS } from "#model/curves/limits.ts";
import type { PackBuilder } from "#model/curves/pack-builder.ts";
import { FIRST_ANGLE, FIRST_LED, LED_MAX, LINEAR, STEP } from "#model/curves/segment.ts";

/** A pack's times ascend strictly, so the key before a jump is moved this much earlier. */
export const JUMP_S = 1e-6;
/** A reader's arithmetic may leave a colour this far out of its range. */
const LED_SLACK = 0.5;
const NONE = -1;

/** Validates one drone's keys and adds them to a pack. It buffers one key, since the next may have the same time. */
export class CheckedKeys {
  readonly #builder: PackBuilder;
  readonly #maxKeys: number;
  readonly #entry: string;
  readonly #drone: string | number;
  #writtenS = -1;
  #curve = NONE;
  #timeS = 0;
  #value = 0;
  #interpolation = LINEAR;
  #inSlope = Number.NaN;
  #outSlope = Number.NaN;

  /** `maxKeys` limits the builder's total. `entry` and `drone` name the file and the drone in refusals. */
  constructor(builder: PackBuilder, maxKeys: number, { entry, drone }: { entry: string; drone: string | number }) {
    this.#builder = builder;
    this.#maxKeys = maxKeys;
    this.#entry = entry;
    this.#drone = drone;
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
      throw this.#refuse(importMessages.droneChangesTooFast({ drone: this.#drone, curve: CURVES[curve], timeS }));
    }
    let arriving = inSlope;
    if (curve !== this.#curve) this.end();
    else if (timeS > this.#timeS) this.#write(this.#timeS, this.#interpolation);
    else if (timeS < this.#timeS) {
      throw this.#refuse(importMessages.droneGoesBackInTime({ drone: this.#drone, fromS: this.#timeS, timeS }));
    } else if (value === this.#value) arriving = this.#inSlope;
    else if (timeS - JUMP_S > Math.max(this.#writtenS, 0)) this.#write(timeS - JUMP_S, STEP);
    this.#curve = curve;
    // Adding 0 turns −0, which a change of axes makes and JSON cannot hold, into 0.
    this.#timeS = timeS + 0;
    this.#value = value + 0;
    this.#interpolation = interpolation;
    this.#inSlope = arriving + 0;
    this.#outSlope = outSlope + 0;
  }

  /** Writes the buffered key. */
  end(): void {
    if (this.#curve !== NONE) this.#write(this.#timeS, this.#interpolation);
    this.#curve = NONE;
    this.#writtenS = -1;
  }

  #write(timeS: number, interpolation: number): void {
    if (this.#builder.keyCount >= this.#maxKeys) {
      throw this.#refuse(importMessages.droneExceedsKeyLimit({ drone: this.#drone, most: CURVE_LIMITS.keys }), 413);
    }
    this.#builder.addKey(this.#curve, timeS, this.#value, interpolation, this.#inSlope, this.#outSlope);
    this.#writtenS = timeS;
  }

  #checkedValue(curve: number, timeS: number, value: number): number {
    if (curve >= FIRST_LED) {
      if (value > -LED_SLACK && value < LED_MAX + LED_SLACK) return Math.min(Math.max(value, 0), LED_MAX);
      throw this.#refuse(
        importMessages.droneColorOutOfRange({ drone: this.#drone, curve: CURVES[curve], value, timeS, most: LED_MAX }),
      );
    }
    const limit = curve < FIRST_ANGLE ? CURVE_LIMITS.positionCm : CURVE_LIMITS.angleDeg;
    if (Math.abs(value) <= limit) return value;
    const message = curve < FIRST_ANGLE ? importMessages.dronePositionOutOfRange : importMessages.droneAngleOutOfRange;
    throw this.#refuse(message({ drone: this.#drone, curve: CURVES[curve], value, timeS, most: limit }));
  }

  #badTime(timeS: number): Error {
    const message = importMessages.droneTimeOutOfRange({ drone: this.#drone, timeS, mostS: SHOW_LIMITS.durationS });
    return this.#refuse(message, timeS > 0 ? 413 : 400);
  }

  #refuse(message: CodedMessage, status?: number): Error {
    return new ImportError(this.#entry, message, status);
  }
}
