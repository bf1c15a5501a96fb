// Wind and GPS error as pure functions of the seed, the place and the simulation's time.
import type { Conditions } from "#contract/limits/simulation-conditions.ts";

const REFERENCE_HEIGHT_M = 10;
/** The power law's exponent over open, level ground. */
const SHEAR_EXPONENT = 1 / 7;
/** Gusts are eddies of about this size, which the wind carries along and which change as they go. */
const EDDY = { sizeM: 60, lifeS: 4 };
/** The most that a gust blows across the wind, as a share of what it adds along it. */
export const VEER_SHARE = 0.4;
/** A receiver's error wanders, and does not jump from one fix to the next. */
const GPS_WANDER_S = 10;
export const GPS_VERTICAL_FACTOR = 1.5;

/** The steady wind at a height above the ground, as a share of that at 10 m. */
export function windShareAt(heightM: number): number {
  return heightM > 0 ? (heightM / REFERENCE_HEIGHT_M) ** SHEAR_EXPONENT : 0;
}

/** The unit vector that the wind blows along. */
export function downwindOf({ windFromDeg }: Pick<Conditions, "windFromDeg">): [north: number, east: number] {
  const fromRad = (windFromDeg * Math.PI) / 180;
  return [-Math.cos(fromRad), -Math.sin(fromRad)];
}

/** A hash of the integers, from 0 up to 1. */
export function seededShare(seed: number, a: number, b: number, c: number): number {
  let bits = Math.imul(seed ^ 0x5bd1e995, 0x9e3779b1) ^ Math.imul(a, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d) ^ Math.imul(b, 0xc2b2ae35);
  bits = Math.imul(bits ^ (bits >>> 13), 0x297a2d39) ^ Math.imul(c, 0x27d4eb2f);
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return ((bits ^ (bits >>> 16)) >>> 8) / 2 ** 24;
}

export class Weather {
  readonly conditions: Conditions;
  readonly #north: number;
  readonly #east: number;

  constructor(conditions: Conditions) {
    this.conditions = conditions;
    [this.#north, this.#east] = downwindOf(conditions);
  }

  /** Writes the air's velocity north and east to `toMps`, from `at` on. It has no vertical part. */
  windAt(northM: number, eastM: number, heightM: number, timeS: number, toMps: Float64Array, at = 0): void {
    const { windMps, gustMps, seed } = this.conditions;
    const share = windShareAt(heightM);
    let alongMps = windMps * share;
    let acrossMps = 0;
    if (gustMps > 0) {
      const along = (northM * this.#north + eastM * this.#east - windMps * timeS) / EDDY.sizeM;
      const across = (eastM * this.#north - northM * this.#east) / EDDY.sizeM;
      const age = timeS / EDDY.lifeS;
      const gustingMps = gustMps * Math.min(1, share) * smoothNoise(seed, along, across, age);
      const veer = VEER_SHARE * (2 * smoothNoise(~seed, along, across, age) - 1);
      alongMps += gustingMps * Math.sqrt(1 - veer * veer);
      acrossMps = gustingMps * veer;
    }
    toMps[at] = alongMps * this.#north - acrossMps * this.#east;
    toMps[at + 1] = alongMps * this.#east + acrossMps * this.#north;
  }

  /** Axes are 0 for north, 1 for east and 2 for up. */
  gpsErrorM(droneId: number, axis: number, timeS: number): number {
    const { gpsNoiseM, seed } = this.conditions;
    if (gpsNoiseM === 0) return 0;
    const channel = droneId * 3 + axis;
    const phase = timeS / GPS_WANDER_S + seededShare(seed, channel, 0, -1);
    const knot = Math.floor(phase);
    const next = eased(phase - knot);
    const mixed = bell(seed, channel, knot) * (1 - next) + bell(seed, channel, knot + 1) * next;
    // Blending two random values lowers their variance, which this restores.
    const error = mixed / Math.sqrt(next * next + (1 - next) * (1 - next));
    return error * gpsNoiseM * (axis === 2 ? GPS_VERTICAL_FACTOR : 1);
  }
}

/** Nearly normal, with a standard deviation of 1, and never beyond 3. */
function bell(seed: number, a: number, b: number): number {
  return 2 * (seededShare(seed, a, b, 1) + seededShare(seed, a, b, 2) + seededShare(seed, a, b, 3)) - 3;
}

function eased(share: number): number {
  return share * share * (3 - 2 * share);
}

/** Value noise from 0 to 1, with a wavelength of about one unit of each coordinate. */
function smoothNoise(seed: number, x: number, y: number, z: number): number {
  const i = Math.floor(x);
  const j = Math.floor(y);
  const k = Math.floor(z);
  const u = eased(x - i);
  const v = eased(y - j);
  const w = eased(z - k);
  let sum = 0;
  for (let corner = 0; corner < 8; corner++) {
    const weight = (corner & 1 ? u : 1 - u) * (corner & 2 ? v : 1 - v) * (corner & 4 ? w : 1 - w);
    sum += weight * seededShare(seed, i + (corner & 1), j + ((corner >> 1) & 1), k + (corner >> 2));
  }
  return sum;
}
