import type { Limits } from "#contract/limits/safety-limits.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { STANDING_CM } from "../ground.ts";
import { LegTraits, Moving } from "./encounters.ts";
import type { Leeway } from "./leeway.ts";
import type { Movement } from "./movement.ts";
import { PairSweep } from "./pair-sweep.ts";
import type { PlaceCheck } from "./place-check.ts";
import type { Tally } from "./tally.ts";
import { TrailPoint, type Trails } from "./trails.ts";

export interface LegParts {
  tally: Tally;
  trails: Trails;
  movement: Movement;
  places: PlaceCheck;
  /** Unset where the time between samples casts no doubt. */
  leeway: Leeway | undefined;
}

/** Cuts the same span of time out of each drone's trail, for the pairs to be swept. */
export class Legs {
  /** By id, as the latest frame gave them. */
  readonly jittersS = new Float32Array(MAX_DRONES);
  readonly slipsCm = new Float32Array(MAX_DRONES);
  readonly rhythms = new Float64Array(MAX_DRONES);
  readonly #parts: LegParts;
  readonly #pairs: PairSweep;
  readonly #from = new TrailPoint();
  readonly #to = new TrailPoint();
  readonly #traits = new LegTraits();
  #navCm = 0;

  constructor(parts: LegParts) {
    this.#parts = parts;
    this.#pairs = new PairSweep(parts.tally, this.rhythms);
  }

  begin(limits: Limits, fromS: number, toS: number): void {
    this.#from.timeS = fromS;
    this.#to.timeS = toS;
    this.#navCm = limits.minNavAltitudeM * 100;
    this.#pairs.begin(limits, fromS, toS);
  }

  add(id: number, speedCmps: number): void {
    const { trails, movement, tally } = this.#parts;
    const from = this.#from;
    const to = this.#to;
    const traits = this.#traits;
    trails.read(id, from);
    trails.read(id, to);
    if (from.gapS === Number.POSITIVE_INFINITY) {
      tally.sink.unchecked("notHeard", id, from.timeS, to.timeS);
      return;
    }
    traits.groundCm = movement.ground.heightCm(to.x, to.y);
    const heightCm = to.z - traits.groundCm;
    const isGrounded = movement.isGrounded(id, heightCm);
    traits.nearCm = isGrounded ? Number.POSITIVE_INFINITY : this.#navCm;
    traits.moving = isGrounded ? Moving.not : heightCm > movement.aloftCm ? Moving.sideways : this.#movingOf(id);
    const isStanding = isGrounded || (traits.moving === Moving.not && Math.abs(heightCm) < STANDING_CM);
    traits.jitterCm = isStanding ? 0 : speedCmps * this.jittersS[id];
    traits.slipCm = isStanding ? 0 : this.slipsCm[id];
    traits.leewayCm = isStanding ? 0 : this.#leewayOf(id);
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

  #leewayOf(id: number): number {
    const { leeway, places, tally } = this.#parts;
    if (!leeway) return 0;
    const to = this.#to;
    const leewayCm = Math.max(leeway.cmAt(id, this.#from), leeway.cmAt(id, to));
    if (leewayCm > 0 && places.isNearBoundary(to, leewayCm))
      tally.sink.unchecked("boundaryUncertain", id, this.#from.timeS, to.timeS);
    return leewayCm;
  }
}
