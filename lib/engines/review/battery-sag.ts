import { MAX_DRONES } from "#core/drones/columns.ts";
import { percentiles } from "./percentiles.ts";
import type { Columns } from "./steps.ts";
import type { Track } from "./track.ts";

/** A hard manoeuvre pulls the voltage down for less than this. */
const LASTS_S = 3;
/** In a fleet that differs, a drone must be this many interquartile ranges behind the median. */
const RANGES = 3;
const FEWEST_PEERS = 3;

/** A loss is the share of its voltage at take-off, or of a full charge. */
const MEASURES = {
  voltageSag: { column: "batteryV", start: "startV", end: "endV", allowedLoss: 0.04 },
  chargeSag: { column: "batteryPercent", start: "startPercent", end: "endPercent", allowedLoss: 0.15 },
} as const;

/** Compares what each battery has lost since take-off with the others in the air, whatever their cells and charge. */
export class SagFinder {
  readonly #name: keyof typeof MEASURES;
  /** By row: its last reading on the ground, and since when it has been behind. */
  readonly #onGround = new Float32Array(MAX_DRONES).fill(Number.NaN);
  readonly #behindSinceS = new Float32Array(MAX_DRONES).fill(Number.NaN);

  constructor(name: keyof typeof MEASURES) {
    this.#name = name;
  }

  endStep(endS: number, columns: Columns, tracks: readonly Track[]): void {
    const { column, start, end, allowedLoss } = MEASURES[this.#name];
    const values = columns[column];
    const [losses, flying] = [0, 1].map(() => new Float32Array(values.length).fill(Number.NaN));
    for (let row = 0; row < values.length; row++) {
      const value = values[row];
      if (Number.isNaN(value)) continue;
      const { flight, record } = tracks[row];
      record.hasBattery = true;
      if (!flight) {
        this.#onGround[row] = value;
        continue;
      }
      if (Number.isNaN(flight[start])) flight[start] = this.#onGround[row] || value;
      flight[end] = flying[row] = value;
      losses[row] = (flight[start] - value) / (column === "batteryV" ? flight[start] : 100);
    }
    const [low, median, high] = percentiles(losses, [0.25, 0.5, 0.75], FEWEST_PEERS);
    // Of three drones, the one that sags is itself the upper quartile.
    const allowed = Math.max(allowedLoss, RANGES * 2 * Math.min(median - low, high - median));
    const [fleet] = percentiles(flying, [0.5]);
    for (let row = 0; row < values.length; row++) {
      const excess = (losses[row] - median) / allowed;
      if (!(excess > 1)) this.#behindSinceS[row] = Number.NaN;
      else if (Number.isNaN(this.#behindSinceS[row])) this.#behindSinceS[row] = endS;
      if (!(endS - this.#behindSinceS[row] >= LASTS_S)) continue;
      const { record } = tracks[row];
      const known = record[this.#name];
      if (known && known.excess >= excess) continue;
      record[this.#name] = { fromS: known?.fromS ?? this.#behindSinceS[row], excess, value: values[row], fleet };
    }
  }
}
