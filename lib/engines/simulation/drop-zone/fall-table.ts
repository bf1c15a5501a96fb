import type { Conditions } from "#contract/limits/simulation-conditions.ts";
import { GRAVITY_MPS2 } from "#core/geo/units.ts";
import { AIRFRAMES, dragPerM } from "../airframes.ts";
import { downwindOf, VEER_SHARE, windShareAt } from "../weather.ts";

export type Box = [south: number, north: number, west: number, east: number];
export const emptyBox = (): Box => [Infinity, -Infinity, Infinity, -Infinity];

export function widen(box: Box, south: number, north: number, west: number, east: number): void {
  box[0] = Math.min(box[0], south);
  box[1] = Math.max(box[1], north);
  box[2] = Math.min(box[2], west);
  box[3] = Math.max(box[3], east);
}

const STEP_S = 0.04;
/** Level n is (n / this)² metres up, so that the levels are about evenly spaced in falling time. */
const LEVELS_PER_ROOT_M = 3;
/** Velocities are in steps of 1 m/s, up to this either way. */
const MOST_MPS = 63;
const SPAN = 2 * MOST_MPS + 2;
/** Along and across the wind, as shares of the peak: the corners of a box around every gust. */
const GUSTS = [0, 1].flatMap((along) => [-VEER_SHARE, 0, VEER_SHARE].map((across) => [along, across]));

const binOf = (mps: number): number => Math.floor(Math.max(-MOST_MPS, Math.min(MOST_MPS, mps))) + MOST_MPS;

/** How far falls drift, by height and velocity. Entries are computed lazily. */
export class FallTable {
  readonly #conditions: Conditions;
  readonly #reliefM: number;
  readonly #falls = new Map<number, Box>();
  readonly #bins = new Map<number, Box>();

  /** The ground is anywhere from height 0 up to `reliefM`. */
  constructor(conditions: Conditions, reliefM: number) {
    this.#conditions = conditions;
    this.#reliefM = reliefM;
  }

  /** The box around the landings from all corners of the bin, relative to the point of failure. */
  driftM(heightM: number, northMps: number, eastMps: number, upMps: number): Readonly<Box> {
    const level = Math.floor(Math.sqrt(heightM) * LEVELS_PER_ROOT_M);
    const key = ((level * SPAN + binOf(northMps)) * SPAN + binOf(eastMps)) * SPAN + binOf(upMps);
    let box = this.#bins.get(key);
    if (box) return box;
    box = emptyBox();
    for (let corner = 0; corner < 16; corner++) {
      const node = [3, 2, 1, 0].reduce((sum, axis) => sum + ((corner >> axis) & 1) * SPAN ** axis, key);
      const fall = this.#falls.get(node) ?? this.#fall(node);
      this.#falls.set(node, fall);
      widen(box, ...fall);
    }
    this.#bins.set(key, box);
    return box;
  }

  #fall(node: number): Box {
    const { airframe, windMps, gustMps } = this.#conditions;
    const drag = dragPerM(AIRFRAMES[airframe]);
    const [toNorth, toEast] = downwindOf(this.#conditions);
    const box = emptyBox();
    for (const [along, across] of gustMps > 0 ? GUSTS : GUSTS.slice(0, this.#reliefM > 0 ? 4 : 1)) {
      let [vx, vy, vz] = [2, 1, 0].map((axis) => (Math.floor(node / SPAN ** axis) % SPAN) - MOST_MPS);
      let [x, y, z] = [0, 0, (Math.floor(node / SPAN ** 3) / LEVELS_PER_ROOT_M) ** 2];
      do {
        if (z <= this.#reliefM) widen(box, x, x, y, y);
        // The wind is weakest over the highest ground, and strongest over the lowest.
        const share = windShareAt(along ? z : z - this.#reliefM);
        const peakMps = gustMps * Math.min(1, windShareAt(z));
        const alongMps = windMps * share + along * peakMps;
        const airX = vx - (alongMps * toNorth - across * peakMps * toEast);
        const airY = vy - (alongMps * toEast + across * peakMps * toNorth);
        const loss = drag * Math.sqrt(airX * airX + airY * airY + vz * vz) * STEP_S;
        const [dx, dy, dz] = [airX * loss, airY * loss, vz * loss + GRAVITY_MPS2 * STEP_S];
        x += (vx - dx / 2) * STEP_S;
        y += (vy - dy / 2) * STEP_S;
        z += (vz - dz / 2) * STEP_S;
        vx -= dx;
        vy -= dy;
        vz -= dz;
      } while (z > 0);
      widen(box, x, x, y, y);
    }
    return box;
  }
}
