import { MAX_DRONES } from "../../columns/columns.ts";

/** No drone flies this fast, so a step that would need it was not flown. */
const TELEPORT_CMPS = 8000;
/** Packets that arrive together have nearly the same time, so a step is taken to have lasted at least this long. */
const SHORTEST_STEP_S = 0.05;
/** A step that ends nearer than this to where the one before pointed is no jump. */
const SMALLEST_JUMP_CM = 30;

/** Each drone's latest sample and the velocity that led to it, by id. */
export class LatestSamples {
  /** When it was last sampled, and when that last gave something new. A repeated position is not new. */
  readonly heardAtS = new Float64Array(MAX_DRONES);
  readonly takenAtS = new Float64Array(MAX_DRONES);
  readonly positionsCm = new Float64Array(MAX_DRONES * 3);
  /** NaN until there have been two samples. */
  readonly speedsCmps = new Float32Array(MAX_DRONES);
  readonly #velocitiesCmps = new Float32Array(MAX_DRONES * 3);

  start(id: number, timeS: number, positionsCm: ArrayLike<number>, row: number): void {
    this.heardAtS[id] = this.takenAtS[id] = timeS;
    this.speedsCmps[id] = Number.NaN;
    this.#velocitiesCmps.fill(0, id * 3, id * 3 + 3);
    for (let axis = 0; axis < 3; axis++) this.positionsCm[id * 3 + axis] = positionsCm[row * 3 + axis];
  }

  /** Writes the way from the latest sample to this row, and returns its length. */
  stepTo(id: number, positionsCm: ArrayLike<number>, row: number, intoCm: Float64Array): number {
    const x = positionsCm[row * 3] - this.positionsCm[id * 3];
    const y = positionsCm[row * 3 + 1] - this.positionsCm[id * 3 + 1];
    const z = positionsCm[row * 3 + 2] - this.positionsCm[id * 3 + 2];
    intoCm[0] = x;
    intoCm[1] = y;
    intoCm[2] = z;
    return Math.sqrt(x * x + y * y + z * z);
  }

  take(
    id: number,
    timeS: number,
    positionsCm: ArrayLike<number>,
    row: number,
    stepCm: Float64Array,
    lengthCm: number,
  ): void {
    const stepS = Math.max(timeS - this.takenAtS[id], 0.001);
    this.takenAtS[id] = timeS;
    this.speedsCmps[id] = lengthCm / stepS;
    for (let axis = 0; axis < 3; axis++) {
      this.positionsCm[id * 3 + axis] = positionsCm[row * 3 + axis];
      this.#velocitiesCmps[id * 3 + axis] = stepCm[axis] / stepS;
    }
  }

  /** Whether the step breaks with the flight so far. Steady flight does not, even if it is far too fast. */
  isJump(
    id: number,
    stepCm: Float64Array,
    lengthCm: number,
    stepS: number,
    jitterS: number,
    hardestCmps2: number,
  ): boolean {
    if (isTeleport(lengthCm, stepS + jitterS)) return true;
    const speedCmps = this.speedsCmps[id];
    const isUnknown = Number.isNaN(speedCmps) && this.heardAtS[id] === this.takenAtS[id];
    if (lengthCm < SMALLEST_JUMP_CM || isUnknown) return false;
    let missSquared = 0;
    for (let axis = 0; axis < 3; axis++)
      missSquared += (stepCm[axis] - this.#velocitiesCmps[id * 3 + axis] * stepS) ** 2;
    return (
      Math.sqrt(missSquared) >
      SMALLEST_JUMP_CM + hardestCmps2 * stepS * Math.min(stepS, 0.4) + 2 * (speedCmps || 0) * jitterS
    );
  }
}

function isTeleport(lengthCm: number, stepS: number): boolean {
  return lengthCm > TELEPORT_CMPS * Math.max(stepS, SHORTEST_STEP_S);
}
