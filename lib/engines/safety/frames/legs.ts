import type { Limits } from "#contract/limits/safety-limits.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { STANDING_CM } from "../ground.ts";
import { LegTraits, Moving } from "./encounters.ts";
import type { FrameReporter } from "./frame-reporter.ts";
import type { GapUncertainty } from "./gap-uncertainty.ts";
import type { Movement } from "./movement.ts";
import { PairSweep } from "./pair-sweep.ts";
import type { PlaceCheck } from "./place-check.ts";
import { HistoryPoint, type SampleHistory } from "./sample-history.ts";

export interface LegParts {
  reporter: FrameReporter;
  history: SampleHistory;
  movement: Movement;
  places: PlaceCheck;
  /** Unset where gaps between samples are not treated as uncertainty. */
  gapUncertainty: GapUncertainty | undefined;
}

/** Builds each drone's leg: its straight-line motion over one common interval, interpolated from its history. */
export class Legs {
  /** By id, as the latest frame gave them. */
  readonly jittersS = new Float32Array(MAX_DRONES);
  readonly lagsCm = new Float32Array(MAX_DRONES);
  readonly syncKeys = new Float64Array(MAX_DRONES);
  readonly #parts: LegParts;
  readonly #pairs: PairSweep;
  readonly #from = new HistoryPoint();
  readonly #to = new HistoryPoint();
  readonly #traits = new LegTraits();
  #navCm = 0;

  constructor(parts: LegParts) {
    this.#parts = parts;
    this.#pairs = new PairSweep(parts.reporter, this.syncKeys);
  }

  begin(limits: Limits, fromS: number, toS: number): void {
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
    const { gapUncertainty, places, reporter } = this.#parts;
    if (!gapUncertainty) return 0;
    const to = this.#to;
    const uncertaintyCm = Math.max(gapUncertainty.cmAt(id, this.#from), gapUncertainty.cmAt(id, to));
    if (uncertaintyCm > 0 && places.isNearBoundary(to, uncertaintyCm))
      reporter.sink.unchecked("boundaryUncertain", id, this.#from.timeS, to.timeS);
    return uncertaintyCm;
  }
}
