import type { StageSettings } from "#contract/api/stage-settings-schemas.ts";

type Axes = StageSettings["localAxes"];

/** For north, east and up: which of the sender's axes it is, and its sign. */
const AXES: Record<Axes, { from: number[]; sign: number[] }> = {
  neu: { from: [0, 1, 2], sign: [1, 1, 1] },
  nwu: { from: [0, 1, 2], sign: [1, -1, 1] },
  enu: { from: [1, 0, 2], sign: [1, 1, 1] },
  ned: { from: [0, 1, 2], sign: [1, 1, -1] },
};

/** How a sender's own coordinates lie on the stage. */
export class LocalFrame {
  readonly originM: number[];
  readonly #axes: Axes;

  constructor({ localAxes, localOriginCm: { x, y, z } }: Pick<StageSettings, "localAxes" | "localOriginCm">) {
    this.#axes = localAxes;
    this.originM = [x / 100, y / 100, z / 100];
  }

  equals(other: LocalFrame): boolean {
    return this.#axes === other.#axes && this.originM.every((metres, axis) => metres === other.originM[axis]);
  }

  /** A column of positions in the stage frame: the same array if nothing changes. */
  stageFromLocal(localM: Float32Array): Float32Array {
    const { originM } = this;
    if (this.#axes === "neu" && originM.every((metres) => metres === 0)) return localM;
    const { from, sign } = AXES[this.#axes];
    const stageM = new Float32Array(localM.length);
    for (let at = 0; at < localM.length; at += 3) {
      for (let axis = 0; axis < 3; axis++) stageM[at + axis] = originM[axis] + sign[axis] * localM[at + from[axis]];
    }
    return stageM;
  }

  localFromStage(stageM: ArrayLike<number>): Float32Array {
    const { from, sign } = AXES[this.#axes];
    const localM = new Float32Array(3);
    for (let axis = 0; axis < 3; axis++) localM[from[axis]] = sign[axis] * (stageM[axis] - this.originM[axis]);
    return localM;
  }
}
