import { CM_PER_M } from "#core/geo/units.ts";
import type { ShowBuilder } from "../show-builder/show-format.ts";
import type { Homes } from "./geofence.ts";
import { homeOf, reachCm, type Trajectory } from "./trajectory.ts";
import type { Setpoints } from "./yaw.ts";

/** Exporters round to milliseconds, millimetres and thousandths of a degree. */
const TOLERANCE = { turnDeg: 0.1, reachCm: 1 };

interface Drone {
  name: string;
  trajectory: Trajectory;
  setpoints: Setpoints;
  hasAutoYaw: boolean;
}

/** Checks the two limits that the safety check does not cover: yaw rate and distance from home. A breach is an omission. */
export class DroneLimits {
  readonly #maxYawDegPerS: number | undefined;
  readonly #maxDistanceM: number | undefined;
  readonly #homes: Array<{ x: number; y: number }> = [];
  #turnsTooFast: string | undefined;
  #goesTooFar: string | undefined;

  constructor(maxYawDegPerS: number | undefined, maxDistanceM: number | undefined) {
    this.#maxYawDegPerS = maxYawDegPerS;
    this.#maxDistanceM = maxDistanceM;
  }

  add({ name, trajectory, setpoints, hasAutoYaw }: Drone): void {
    this.#homes.push(homeOf(trajectory));
    const [rate, distanceM] = [this.#maxYawDegPerS, this.#maxDistanceM];
    if (rate !== undefined && (hasAutoYaw || turnsFaster(setpoints, rate))) this.#turnsTooFast ??= name;
    if (distanceM !== undefined && reachCm(trajectory) > distanceM * CM_PER_M + TOLERANCE.reachCm)
      this.#goesTooFar ??= name;
  }

  finish(builder: Pick<ShowBuilder, "omit">): Homes {
    if (this.#turnsTooFast !== undefined) {
      builder.omit({ code: "yawRateNotKept", params: { drone: this.#turnsTooFast, limit: `${this.#maxYawDegPerS}` } });
    }
    const middle = (axis: "x" | "y"): number => {
      const sorted = Float64Array.from(this.#homes, (home) => home[axis]).sort();
      return (sorted[0] + sorted[sorted.length - 1]) / 2;
    };
    const [xCm, yCm] = [middle("x"), middle("y")];
    const radiusCm = this.#homes.reduce((most, { x, y }) => Math.max(most, Math.hypot(x - xCm, y - yCm)), 0);
    // The fence encloses all drones' circles together, so it cannot catch a drone that leaves only its own.
    if (this.#goesTooFar !== undefined) {
      builder.omit({ code: "distanceNotKept", params: { drone: this.#goesTooFar, limit: `${this.#maxDistanceM}` } });
    }
    return { xCm, yCm, radiusCm };
  }
}

function turnsFaster(setpoints: Setpoints, degPerS: number): boolean {
  return setpoints.some(([timeS, yawDeg], index) => {
    const [earlierS, earlierDeg] = setpoints[Math.max(index - 1, 0)];
    return Math.abs(yawDeg - earlierDeg) > degPerS * (timeS - earlierS) + TOLERANCE.turnDeg;
  });
}
