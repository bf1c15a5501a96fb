import { CURVES } from "#contract/limits/show-limits.ts";
import { KeyCollector } from "./key-collector.ts";
import { FIRST_ANGLE, FIRST_LED, isAngle, LINEAR, LONGEST_TURN_DEG, restingValue, STEP, shortTurn } from "./segment.ts";

/** How far a curve may stray from a sample: in space, about each axis, and in each of the LED's levels. */
export interface Tolerances {
  toleranceCm: number;
  toleranceDeg: number;
  toleranceColor: number;
}

/** The player rounds LED levels, so an error below half a level is invisible. */
const ROUNDED_AWAY = 0.49;

// A run is a curve's samples since its last key (the run's anchor). Offsets of a run's fields in `#runs`:
const ANCHOR_S = 0;
const ANCHOR_VALUE = 1;
const LAST_S = 2;
const LAST_VALUE = 3;
/** From the anchor to the last sample, counting whole turns. */
const RISE = 4;
/** Between these slopes, a line from the anchor passes within tolerance of every sample. */
const LOWEST_SLOPE = 5;
const HIGHEST_SLOPE = 6;
const SAMPLES = 7;
const RUN_SIZE = 8;

/**
 * Fits keys to a stream of samples without storing them (the swinging-door algorithm). A run grows while the line to
 * its newest sample stays within tolerance of the others, so every key is a real sample.
 */
export class CurveFitter {
  readonly keys: KeyCollector;
  readonly #tolerances: Float64Array;
  readonly #runs: Float64Array;

  constructor(sections: number, { toleranceCm, toleranceDeg, toleranceColor }: Tolerances) {
    this.keys = new KeyCollector(sections);
    this.#runs = new Float64Array(sections * CURVES.length * RUN_SIZE);
    this.#tolerances = new Float64Array(CURVES.length)
      .fill(toleranceCm / Math.sqrt(3))
      .fill(toleranceDeg, FIRST_ANGLE)
      .fill(Math.floor(toleranceColor) + ROUNDED_AWAY, FIRST_LED);
  }

  /** A curve's times must ascend. */
  add(section: number, curve: number, timeS: number, value: number): void {
    const runs = this.#runs;
    const slot = section * CURVES.length + curve;
    const at = slot * RUN_SIZE;
    const isLed = curve >= FIRST_LED;
    if (runs[at + SAMPLES] === 0) {
      this.#begin(at, timeS, value);
      return;
    }

    const change = isAngle(curve) ? shortTurn(value - runs[at + LAST_VALUE]) : value - runs[at + LAST_VALUE];
    let rise = runs[at + RISE] + change;
    const slope = rise / (timeS - runs[at + ANCHOR_S]);
    const turnsTooFar = isAngle(curve) && Math.abs(rise) > LONGEST_TURN_DEG && runs[at + SAMPLES] > 1;
    if (slope < runs[at + LOWEST_SLOPE] || slope > runs[at + HIGHEST_SLOPE] || turnsTooFar) {
      if (isLed && this.#isLevel(at)) {
        this.#keepAnchor(slot, STEP);
        this.#begin(at, timeS, value);
        return;
      }
      this.#keepAnchor(slot, this.#shapeOf(at, curve));
      this.#begin(at, runs[at + LAST_S], runs[at + LAST_VALUE]);
      rise = change;
    }

    // No tolerance for an LED that is off: even a faint glow shows in a dark sky.
    const tolerance = isLed && value === 0 ? ROUNDED_AWAY : this.#tolerances[curve];
    const perS = 1 / (timeS - runs[at + ANCHOR_S]);
    runs[at + LOWEST_SLOPE] = Math.max(runs[at + LOWEST_SLOPE], (rise - tolerance) * perS);
    runs[at + HIGHEST_SLOPE] = Math.min(runs[at + HIGHEST_SLOPE], (rise + tolerance) * perS);
    runs[at + LAST_S] = timeS;
    runs[at + LAST_VALUE] = value;
    runs[at + RISE] = rise;
    runs[at + SAMPLES]++;
  }

  /** Ends the run with a key at its last sample, which `interpolation` joins to whatever follows. */
  end(section: number, curve: number, interpolation: number): void {
    const runs = this.#runs;
    const slot = section * CURVES.length + curve;
    const at = slot * RUN_SIZE;
    if (runs[at + SAMPLES] > 1) this.#keepAnchor(slot, this.#shapeOf(at, curve));
    if (runs[at + SAMPLES] > 0) this.keys.add(slot, runs[at + LAST_S], runs[at + LAST_VALUE], interpolation);
    runs[at + SAMPLES] = 0;
  }

  /** Like `end`, but a constant curve gets one key, or none if it has the default value. */
  finish(section: number, curve: number): void {
    const slot = section * CURVES.length + curve;
    const at = slot * RUN_SIZE;
    if (this.keys.has(slot) || this.#runs[at + SAMPLES] === 0 || !this.#isLevel(at)) this.end(section, curve, LINEAR);
    else if (this.#runs[at + ANCHOR_VALUE] !== restingValue(curve)) this.#keepAnchor(slot, LINEAR);
    this.#runs[at + SAMPLES] = 0;
  }

  /** After `end`, begins a new run at the sample with which the last one ended. */
  resume(section: number, curve: number): void {
    const at = (section * CURVES.length + curve) * RUN_SIZE;
    this.#begin(at, this.#runs[at + LAST_S], this.#runs[at + LAST_VALUE]);
  }

  #begin(at: number, timeS: number, value: number): void {
    const runs = this.#runs;
    runs[at + ANCHOR_S] = timeS;
    runs[at + ANCHOR_VALUE] = value;
    runs[at + LAST_S] = timeS;
    runs[at + LAST_VALUE] = value;
    runs[at + RISE] = 0;
    runs[at + LOWEST_SLOPE] = Number.NEGATIVE_INFINITY;
    runs[at + HIGHEST_SLOPE] = Number.POSITIVE_INFINITY;
    runs[at + SAMPLES] = 1;
  }

  /** Whether the anchor's value is within tolerance of the whole run. */
  #isLevel(at: number): boolean {
    return this.#runs[at + LOWEST_SLOPE] <= 0 && this.#runs[at + HIGHEST_SLOPE] >= 0;
  }

  /** An LED change between two adjacent samples is a step, not a fade. */
  #shapeOf(at: number, curve: number): number {
    return curve >= FIRST_LED && this.#runs[at + SAMPLES] === 2 && this.#runs[at + RISE] !== 0 ? STEP : LINEAR;
  }

  #keepAnchor(slot: number, interpolation: number): void {
    const at = slot * RUN_SIZE;
    this.keys.add(slot, this.#runs[at + ANCHOR_S], this.#runs[at + ANCHOR_VALUE], interpolation);
  }
}
