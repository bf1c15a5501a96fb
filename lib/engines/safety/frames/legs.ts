import type { Limits } from "#contract/limits/safety-limits.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { STANDING_CM } from "../ground.ts";
import { LegTraits, Moving } from "./encounters.ts";
import type { FrameReporter } from "./frame-reporter.ts";
import type { Movement } from "./movement.ts";
import { PairSweep } from "./pair-sweep.ts";
import type { PlaceCheck } from "./place-check.ts";
import { HistoryPoint, type SampleHistory } from "./sample-history.ts";

/** The uncertainty at the usual 2 Hz. It is the resolution of every sampled check, and so is not counted. */
const RESOLUTION = { gapS: 0.5, cm: 12.5 };
/** The velocities on either side of a gap are taken over this time. */
const BASELINE_S = 0.5;

interface LegParts {
  reporter: FrameReporter;
  history: SampleHistory;
  movement: Movement;
  places: PlaceCheck;
  /** Only then do gaps between samples count as uncertainty. */
  isStored: boolean;
}

/** Builds each drone's leg: its straight-line motion over one common interval, interpolated from its history. */
export class Legs {
  /** By id, as the latest frame gave them. */
  readonly jittersS = new Float32Array(MAX_DRONES);
  readonly lagsCm = new Float32Array(MAX_DRONES);
  readonly syncKeys = new Float64Array(MAX_DRONES);
  /** The hardest that a drone is taken to accelerate between two samples. */
  accelerationCmps2 = 0;
  /** Limits that have been replaced, and until when they held. The legs are behind the frames. */
  readonly earlierLimits: Array<{ limits: Limits; untilS: number }> = [];
  readonly #parts: LegParts;
  readonly #pairs: PairSweep;
  readonly #from = new HistoryPoint();
  readonly #to = new HistoryPoint();
  readonly #traits = new LegTraits();
  /** Before a gap, at its ends, and after it. */
  readonly #gapPoints = Array.from({ length: 4 }, () => new HistoryPoint());
  #navCm = 0;

  constructor(parts: LegParts) {
    this.#parts = parts;
    this.#pairs = new PairSweep(parts.reporter, this.syncKeys);
  }

  begin(latestLimits: Limits, fromS: number, toS: number): void {
    while (this.earlierLimits.length > 0 && this.earlierLimits[0].untilS <= fromS) this.earlierLimits.shift();
    const limits = this.earlierLimits.at(0)?.limits ?? latestLimits;
    this.#from.timeS = fromS;
    this.#to.timeS = toS;
    this.#navCm = limits.minNavAltitudeM * 100;
    this.#pairs.begin(limits, fromS, toS);
  }

  add(id: number, speedCmps: number): void {
    const { history, movement, reporter } = this.#parts;
    const from = this.#from;
    const to = this.#to;
    const traits = this.#traits;
    history.read(id, from);
    history.read(id, to);
    if (from.gapS === Number.POSITIVE_INFINITY) {
      reporter.sink.unchecked("notHeard", id, from.timeS, to.timeS);
      return;
    }
    traits.groundCm = movement.ground.heightCm(to.x, to.y);
    const heightCm = to.z - traits.groundCm;
    const isGrounded = movement.isGrounded(id, heightCm);
    traits.nearCm = isGrounded ? Number.POSITIVE_INFINITY : this.#navCm;
    traits.moving = isGrounded ? Moving.not : heightCm > movement.aloftCm ? Moving.sideways : this.#movingOf(id);
    const isStanding = isGrounded || (traits.moving === Moving.not && Math.abs(heightCm) < STANDING_CM);
    traits.jitterCm = isStanding ? 0 : speedCmps * this.jittersS[id];
    traits.slipCm = isStanding ? 0 : this.lagsCm[id];
    traits.uncertaintyCm = isStanding ? 0 : this.#uncertaintyOf(id);
    this.#pairs.add(id, from, to, traits);
  }

  finish(): void {
    this.#pairs.finish();
  }

  #movingOf(id: number): number {
    const { sideways, vertical } = this.#parts.movement;
    const from = this.#from;
    const to = this.#to;
    if ((from.x !== to.x || from.y !== to.y) && sideways.isMoving(id, from.timeS, to.timeS)) return Moving.sideways;
    return from.z !== to.z && vertical.isMoving(id, from.timeS, to.timeS) ? Moving.vertically : Moving.not;
  }

  #uncertaintyOf(id: number): number {
    const { isStored, places, reporter } = this.#parts;
    if (!isStored) return 0;
    const to = this.#to;
    const uncertaintyCm = Math.max(this.#gapUncertaintyCm(id, this.#from), this.#gapUncertaintyCm(id, to));
    if (uncertaintyCm > 0 && places.isNearBoundary(to, uncertaintyCm))
      reporter.sink.unchecked("boundaryUncertain", id, this.#from.timeS, to.timeS);
    return uncertaintyCm;
  }

  /** How far a drone may have been from the straight line between two samples, at a point just read from its history. */
  #gapUncertaintyCm(id: number, { timeS, earlyS, gapS }: HistoryPoint): number {
    if (gapS <= RESOLUTION.gapS) return 0;
    const [before, start, end, after] = this.#gapPoints;
    before.timeS = earlyS - BASELINE_S;
    start.timeS = earlyS;
    end.timeS = earlyS + gapS;
    after.timeS = end.timeS + BASELINE_S;
    for (const point of this.#gapPoints) this.#parts.history.read(id, point);
    const turnCm = Math.hypot(
      after.x - end.x - start.x + before.x,
      after.y - end.y - start.y + before.y,
      after.z - end.z - start.z + before.z,
    );
    // With equal velocities on both sides of the gap, it had to swerve out and back, which halves the deviation.
    const turningCmps2 = turnCm / BASELINE_S / (gapS + BASELINE_S);
    const usableCmps2 = (this.accelerationCmps2 + Math.min(turningCmps2, this.accelerationCmps2)) / 2;
    return Math.max((usableCmps2 * (timeS - earlyS) * (end.timeS - timeS)) / 2 - RESOLUTION.cm, 0);
  }
}
