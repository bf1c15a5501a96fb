import { bytesOf, MAX_DRONES } from "#core/drones/columns.ts";
import { nowMs } from "#core/time/clock.ts";
import type { Poses } from "#model/swarm/player.ts";
import { PlanSchema, ProgrammeSchema, ProgrammeSource } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";

/** Throttles a plan that is neither compared with nor shown to every third frame. */
const DRIVE_INTERVAL_MS = 90;

export interface PlannedFrame {
  showId: string;
  ids: Uint16Array;
  poses: Poses;
  timeS: number;
  /** 0 while paused. */
  rate: number;
  isCut: boolean;
  isCompared: boolean;
  /** The target of the cut, if that is before `timeS`. */
  cutToS?: number;
  canBeSampled?: boolean;
}

/** Publishes the plan, with velocities by finite difference between frames. */
export class PlanPublisher {
  cuts = 0;
  readonly #bus: Bus;
  readonly #beforeCm = new Float32Array(MAX_DRONES * 3);
  readonly #velocities = new Float32Array(MAX_DRONES * 3);
  #beforeS = 0;
  #wasCompared = false;
  #isOnProgramme = false;
  #cutToS = 0;
  #publishedAtMs = 0;

  constructor(bus: Bus) {
    this.#bus = bus;
    bus.subscribeLatest(ProgrammeSchema, ({ source }) => {
      this.#isOnProgramme = source === ProgrammeSource.PLAN;
    });
  }

  frame({ showId, ids, poses: { positionsCm, colors }, timeS, rate, isCompared, ...frame }: PlannedFrame): void {
    const isCut = frame.isCut || isCompared !== this.#wasCompared;
    this.#wasCompared = isCompared;
    if (isCut) {
      this.cuts++;
      this.#cutToS = Math.min(frame.cutToS ?? timeS, timeS);
    }
    if (isCut || isCompared || this.#isOnProgramme || nowMs() - this.#publishedAtMs >= DRIVE_INTERVAL_MS) {
      const perSecond = isCut || rate === 0 || timeS <= this.#beforeS ? 0 : 1 / (timeS - this.#beforeS);
      const velocities = this.#velocities.subarray(0, positionsCm.length);
      const beforeCm = this.#beforeCm;
      for (let i = 0; i < velocities.length; i++) velocities[i] = (positionsCm[i] - beforeCm[i]) * perSecond || 0;
      this.#publishedAtMs = nowMs();
      this.#bus.publish(PlanSchema, {
        ...{ showId, timeS, rate, cuts: this.cuts, sentAtMs: this.#publishedAtMs, colors, isCompared },
        ...{ cutToS: this.#cutToS, canBeSampled: frame.canBeSampled },
        ...{ ids: bytesOf(ids), positionsCm: bytesOf(positionsCm), velocitiesCmPerS: bytesOf(velocities) },
      });
    }
    this.#beforeCm.set(positionsCm);
    this.#beforeS = timeS;
  }
}
