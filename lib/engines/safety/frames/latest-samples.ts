import { MAX_DRONES } from "#core/drones/columns.ts";
import type { Step } from "./step.ts";

/** No drone flies this fast, so a step that would need it was not flown. */
const TELEPORT_CMPS = 8000;
/** Packets that arrive together have nearly the same time, so a step is taken to have lasted at least this long. */
const SHORTEST_STEP_S = 0.05;
/** A step that ends this close to the position extrapolated from the previous step is not a jump. */
const SMALLEST_JUMP_CM = 30;

/** Each drone's latest sample and the velocity that led to it, by id. */
export class LatestSamples {
  /** When it was last sampled, and when that last gave something new. A repeated position is not new. */
  readonly heardAtS = new Float64Array(MAX_DRONES);
  readonly takenAtS = new Float64Array(MAX_DRONES);
  readonly #positionsCm = new Float64Array(MAX_DRONES * 3);
  /** NaN until there have been two samples. */
  readonly speedsCmps = new Float32Array(MAX_DRONES);
  /** The time from the sample before; and the shorter of the last two such, since a lost packet doubles one. */
  readonly spansS = new Float32Array(MAX_DRONES);
  readonly intervalsS = new Float32Array(MAX_DRONES);
  readonly #velocitiesCmps = new Float32Array(MAX_DRONES * 3);

  start(step: Step): void {
    const { id } = step;
    this.heardAtS[id] = this.takenAtS[id] = step.timeS;
    this.speedsCmps[id] = Number.NaN;
    this.spansS[id] = this.intervalsS[id] = 0;
    this.#velocitiesCmps.fill(0, id * 3, id * 3 + 3);
    this.#moveTo(step);
  }

  /** Given where and when the step ends, fills in the way there from the latest sample. */
  measure(step: Step): void {
    const positionsCm = this.#positionsCm;
    const { id } = step;
    const northCm = step.x - positionsCm[id * 3];
    const eastCm = step.y - positionsCm[id * 3 + 1];
    const upCm = step.z - positionsCm[id * 3 + 2];
    step.northCm = northCm;
    step.eastCm = eastCm;
    step.upCm = upCm;
    step.lengthCm = Math.sqrt(northCm * northCm + eastCm * eastCm + upCm * upCm);
    step.spanS = step.timeS - this.takenAtS[id];
  }

  take(step: Step): void {
    const velocitiesCmps = this.#velocitiesCmps;
    const { id } = step;
    const perS = 1 / Math.max(step.spanS, 0.001);
    this.takenAtS[id] = step.timeS;
    this.intervalsS[id] = Math.min(step.spanS, this.spansS[id] || step.spanS);
    this.spansS[id] = step.spanS;
    this.speedsCmps[id] = step.lengthCm * perS;
    velocitiesCmps[id * 3] = step.northCm * perS;
    velocitiesCmps[id * 3 + 1] = step.eastCm * perS;
    velocitiesCmps[id * 3 + 2] = step.upCm * perS;
    this.#moveTo(step);
  }

  /** Whether the step is a discontinuity. Steady flight is not, even if it is far too fast. */
  isJump({ id, northCm, eastCm, upCm, lengthCm, spanS, jitterS }: Step, hardestCmps2: number): boolean {
    if (isTeleport(lengthCm, spanS + jitterS)) return true;
    const speedCmps = this.speedsCmps[id];
    const isUnknown = Number.isNaN(speedCmps) && this.heardAtS[id] === this.takenAtS[id];
    if (lengthCm < SMALLEST_JUMP_CM || isUnknown) return false;
    const velocitiesCmps = this.#velocitiesCmps;
    const missSquared =
      (northCm - velocitiesCmps[id * 3] * spanS) ** 2 +
      (eastCm - velocitiesCmps[id * 3 + 1] * spanS) ** 2 +
      (upCm - velocitiesCmps[id * 3 + 2] * spanS) ** 2;
    // If the step before came late, it was flown faster than it seemed.
    const beforeS = this.spansS[id];
    const mostCmps = (speedCmps * beforeS) / Math.max(beforeS - jitterS, this.intervalsS[id]) || 0;
    return (
      Math.sqrt(missSquared) > SMALLEST_JUMP_CM + hardestCmps2 * spanS * Math.min(spanS, 0.4) + 2 * mostCmps * jitterS
    );
  }

  #moveTo({ id, x, y, z }: Step): void {
    const positionsCm = this.#positionsCm;
    positionsCm[id * 3] = x;
    positionsCm[id * 3 + 1] = y;
    positionsCm[id * 3 + 2] = z;
  }
}

function isTeleport(lengthCm: number, stepS: number): boolean {
  return lengthCm > TELEPORT_CMPS * Math.max(stepS, SHORTEST_STEP_S);
}
