import type { Limits } from "#contract/limits/safety-limits.ts";
import { columnOf } from "#core/drones/columns.ts";
import { FIX_3D } from "#formats/mavlink/fleet/gps-error.ts";
import { type AircraftRoster, AircraftStates } from "#model/swarm/aircraft-states.ts";
import { LONGEST_UPDATE_S, stoppableCmps } from "../frames/frame.ts";
import { isGrounded } from "../frames/movement.ts";
import { type Ground, STANDING_CM } from "../ground.ts";
import { DroneHistory, type Vector } from "./drone-history.ts";
import { cmBetween, type RowFrame } from "./row-frames.ts";

/** A slower drone may well have stopped. */
const FLYING_CMPS = 50;
/** On the ground, noise does not make a drone faster than this. */
const PARKED_CMPS = { sideways: 100, up: 50 };
/** A drone that is this near to where it was last heard may have been there all along. */
const SAME_PLACE_CM = 100;
/** A drone that may be armed could fly and come back in a longer silence than this. */
const SHORTEST_FLIGHT_S = 30;
/** In updates: how long the last position before a cut or the end may have waited for the next. */
const OVERDUE = 3;
/** The way over a cut is unknown, which matters if it took longer than this. */
const LONGEST_CUT_S = 0.5;

/** A time for which the file does not say where a drone was, though it may repeat where it had been. */
export interface Silence {
  row: number;
  startS: number;
  /** Infinite if it never came back. */
  endS: number;
  /** It lies between the frames of these numbers. */
  afterFrame: number;
  beforeFrame: number;
  /** Why it is unchecked. Unset if the drone was parked, or is no later than its reports often are. */
  cause: "notHeard" | "positionFrozen" | "noSampleTimes" | undefined;
  /**
   * Its assumed position: none; its last one, since it may still be there; or extrapolated by its velocity, for the
   * short wait at a start, a cut or the end.
   */
  place: "none" | "last" | Vector;
  isDropout: boolean;
}

export interface SilenceFinderOptions {
  ids: Uint16Array;
  limits: Limits;
  ground: Ground;
  hasSampleTimes: boolean;
}

/**
 * Scans a whole recording for drones that fall silent or freeze. Only later samples tell which of the two it was, and
 * for how long.
 */
export class SilenceFinder {
  readonly #options: SilenceFinderOptions;
  readonly #drones: DroneHistory[];
  readonly #byId: Map<number, DroneHistory>;
  readonly #aircraft = new AircraftStates();
  readonly #latestCm: Float32Array;
  /** Each is decided at the end, when its drone's usual interval and first velocity are known. */
  readonly #candidates: Array<() => Silence | undefined> = [];
  /** By row, the velocity with which a drone set out, for those that were not in the first frame. */
  readonly #firstVelocities = new Map<number, Vector | undefined>();
  #roster: RowFrame["roster"];
  #frame = -1;
  #timeS = 0;
  #anyHeardS = 0;
  /** The end of the last interval, long enough for a flight, in which no drone at all was heard. */
  #blackoutEndS = Number.NEGATIVE_INFINITY;

  constructor(options: SilenceFinderOptions) {
    this.#options = options;
    this.#drones = Array.from(options.ids, () => new DroneHistory());
    this.#byId = new Map(this.#drones.map((drone, row) => [options.ids[row], drone]));
    this.#latestCm = new Float32Array(options.ids.length * 3).fill(Number.NaN);
  }

  add(frame: RowFrame): void {
    const { timeS, isCut, positionsCm, sampledAtS, roster } = frame;
    if (roster && roster !== this.#roster) this.#hearRoster(roster, timeS);
    this.#roster = roster;
    if (isCut) for (const row of this.#drones.keys()) this.#atCut(row, timeS);
    this.#frame++;
    this.#timeS = timeS;
    for (let row = 0; row < sampledAtS.length; row++) {
      const drone = this.#drones[row];
      const stepCm = cmBetween(positionsCm, this.#latestCm, row);
      if (Number.isNaN(sampledAtS[row]) || (sampledAtS[row] === drone.heardS && stepCm === 0)) continue;
      this.#hear(row, frame, isCut && stepCm > 0 ? Number.NaN : stepCm);
    }
    this.#latestCm.set(positionsCm);
  }

  /** By their first frame. */
  finish(): Silence[] {
    for (const row of this.#drones.keys()) this.#atEnd(row);
    const silences = this.#candidates.flatMap((decide) => decide() ?? []);
    return silences.sort((a, b) => a.afterFrame - b.afterFrame || a.row - b.row);
  }

  #hearRoster(roster: AircraftRoster, timeS: number): void {
    this.#aircraft.hear(roster);
    for (const [place, id] of columnOf(Uint16Array, roster.aircraftIds).entries()) {
      const drone = this.#byId.get(id);
      if (!drone || roster.armed[place] !== 1) continue;
      drone.armedAtS = timeS;
      if (roster.gpsFixes[place] < FIX_3D) drone.unfixedAtS = timeS;
    }
  }

  #hear(row: number, { positionsCm, sampledAtS, isCut }: RowFrame, stepCm: number): void {
    const drone = this.#drones[row];
    const timeS = sampledAtS[row];
    const isFirst = Number.isNaN(drone.heardS);
    if (timeS - this.#anyHeardS > SHORTEST_FLIGHT_S) this.#blackoutEndS = timeS;
    this.#anyHeardS = Math.max(this.#anyHeardS, timeS);
    const isLate = timeS - drone.heardS > LONGEST_UPDATE_S;
    const before = isLate && { startS: drone.heardS, afterFrame: drone.heardIn, ...this.#stateOf(drone) };
    if (stepCm !== 0) {
      if (!isFirst) this.#endRest(row, timeS, this.#frame, stepCm);
      drone.move(positionsCm, row, stepCm, timeS, this.#frame);
      drone.heightCm = drone.atCm[2] - this.#options.ground.heightCm(drone.atCm[0], drone.atCm[1]);
    }
    drone.hear(timeS, this.#frame);
    const { ids, limits } = this.#options;
    drone.isGrounded = isGrounded(this.#aircraft, ids[row], drone.heightCm, limits.minNavAltitudeM * 100);
    drone.hasFlown ||= !drone.isGrounded && Math.abs(drone.heightCm) > 2 * STANDING_CM;
    if (isFirst && this.#frame > 0 && !isCut) this.#atLateStart(row);
    if (this.#firstVelocities.has(row) && drone.hasVelocity && !this.#firstVelocities.get(row))
      this.#firstVelocities.set(row, drone.velocityCmps());
    if (!before) return;

    const { startS, afterFrame } = before;
    const isSamePlace = stepCm <= SAME_PLACE_CM;
    const wasDisarmed = before.isGrounded && drone.isGrounded && Math.max(this.#blackoutEndS, drone.armedAtS) <= startS;
    const wasParked = before.isParked && this.#stateOf(drone).isParked && isSamePlace && drone.unfixedAtS < startS;
    const isTolerated = wasDisarmed || (wasParked && timeS - startS <= SHORTEST_FLIGHT_S);
    this.#addGap({
      ...{ row, startS, endS: timeS, afterFrame, beforeFrame: this.#frame, isDropout: true },
      ...{ cause: isTolerated ? undefined : "notHeard", place: isTolerated || isSamePlace ? "last" : "none" },
    });
  }

  /** It counts only if it is longer than the drone's reports are ever late by chance. */
  #addGap(gap: Silence, otherwise?: () => Silence | undefined): void {
    const lengthS = Math.min(gap.endS, this.#timeS) - gap.startS;
    this.#candidates.push(() => (lengthS > this.#drones[gap.row].silentAfterS ? gap : otherwise?.()));
  }

  #stateOf(drone: DroneHistory): { isGrounded: boolean; isParked: boolean; isStill: boolean } {
    const [northCmps, eastCmps, upCmps] =
      drone.heardS - drone.movedS > LONGEST_UPDATE_S ? [0, 0, 0] : drone.velocityCmps();
    const isSlow = Math.hypot(northCmps, eastCmps) < PARKED_CMPS.sideways && upCmps < PARKED_CMPS.up;
    const { isGrounded } = drone;
    const isParked = isGrounded || (Math.abs(drone.heightCm) < STANDING_CM && isSlow);
    return { isGrounded, isParked, isStill: isParked || Math.hypot(northCmps, eastCmps, upCmps) < FLYING_CMPS };
  }

  /** A position that was repeated for long has frozen if the drone stopped harder than it can, or now leaps ahead. */
  #endRest(row: number, endS: number, beforeFrame: number, stepCm: number): void {
    const drone = this.#drones[row];
    const restS = (Number.isFinite(endS) ? endS : drone.heardS) - drone.movedS;
    if (restS <= LONGEST_UPDATE_S || drone.heardS === drone.movedS || drone.isGrounded) return;
    const speedCmps = Math.hypot(...drone.velocityCmps());
    const isFar = stepCm > Math.max(SAME_PLACE_CM, Math.min(1.5 * drone.stepCm, (speedCmps * restS) / 2));
    const hasLeapt = speedCmps > FLYING_CMPS && isFar;
    const isAloft = Math.abs(drone.heightCm) >= STANDING_CM;
    const isFrozen = hasLeapt || (isAloft && speedCmps > stoppableCmps(this.#options.limits));
    if (!isFrozen && (this.#options.hasSampleTimes || !isAloft)) return;
    const silence: Silence = {
      ...{ row, startS: drone.movedS, endS, afterFrame: drone.movedIn, beforeFrame, isDropout: hasLeapt },
      ...{ cause: isFrozen ? "positionFrozen" : "noSampleTimes", place: hasLeapt ? "none" : "last" },
    };
    this.#candidates.push(() => silence);
  }

  /** Nothing says where it was before its first sample. */
  #atLateStart(row: number): void {
    const drone = this.#drones[row];
    const { heardS: endS, isGrounded } = drone;
    if (isGrounded) return;
    const seemsParked = this.#stateOf(drone).isParked && endS <= SHORTEST_FLIGHT_S;
    const atCm: Vector = [...drone.atCm];
    const time = { row, startS: 0, endS, afterFrame: -1, beforeFrame: this.#frame, isDropout: false };
    this.#firstVelocities.set(row, undefined);
    this.#candidates.push(() => {
      if (endS <= 0 || (seemsParked && !drone.wasUnderWay)) return undefined;
      if (endS > drone.silentAfterS) return { ...time, cause: "notHeard", place: "none" };
      return { ...time, cause: undefined, place: ahead(atCm, this.#firstVelocities.get(row) ?? [0, 0, 0], -endS) };
    });
  }

  #atCut(row: number, cutAtS: number): void {
    const drone = this.#drones[row];
    if (Number.isNaN(drone.heardS) || this.#stateOf(drone).isStill) return;
    const wait = this.#lastWait(row);
    this.#candidates.push(() => wait);
    if (cutAtS - this.#timeS <= LONGEST_CUT_S) return;
    const time = { row, startS: this.#timeS, endS: cutAtS, afterFrame: this.#frame, beforeFrame: this.#frame + 1 };
    this.#candidates.push(() => ({ ...time, cause: "notHeard", place: "last", isDropout: false }));
  }

  #atEnd(row: number): void {
    const drone = this.#drones[row];
    if (Number.isNaN(drone.heardS)) return;
    const never = Number.POSITIVE_INFINITY;
    this.#endRest(row, never, never, 0);
    const { isGrounded, isParked, isStill } = this.#stateOf(drone);
    const isOver = drone.hasFlown || this.#timeS - drone.heardS <= SHORTEST_FLIGHT_S;
    const isTolerated = isGrounded
      ? drone.armedAtS <= drone.heardS
      : isParked && isOver && drone.unfixedAtS < drone.heardS;
    const time = { row, startS: drone.heardS, endS: never, afterFrame: drone.heardIn, beforeFrame: never };
    const wait = isStill ? undefined : this.#lastWait(row);
    this.#addGap(
      { ...time, cause: isTolerated ? undefined : "notHeard", place: isStill ? "last" : "none", isDropout: true },
      () => wait,
    );
  }

  /** For a moving drone that is between two updates in this frame. Unset if it has just had one, or has stopped. */
  #lastWait(row: number): Silence | undefined {
    const drone = this.#drones[row];
    const { movedS, heardS } = drone;
    const waitedS = this.#timeS - movedS;
    if (drone.movedIn === this.#frame && waitedS < 0.01) return undefined;
    if (heardS > movedS && waitedS > Math.min(LONGEST_UPDATE_S, OVERDUE * drone.stepS)) return undefined;
    return {
      ...{ row, startS: movedS, endS: this.#timeS, afterFrame: drone.movedIn, beforeFrame: this.#frame + 1 },
      ...{ cause: undefined, place: ahead(drone.atCm, drone.velocityCmps(), waitedS), isDropout: false },
    };
  }
}

function ahead([north, east, up]: Vector, velocityCmps: Vector, byS: number): Vector {
  return [north + velocityCmps[0] * byS, east + velocityCmps[1] * byS, up + velocityCmps[2] * byS];
}
