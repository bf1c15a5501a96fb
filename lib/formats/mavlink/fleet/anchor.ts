import { geoPoint } from "#contract/api/geo-schemas.ts";
import { type GeoPoint, StageProjection } from "#core/geo/stage-projection.ts";
import { type Fix, GROUND_SLACK_M } from "./height.ts";

/** An anchor that follows the fleet moves only by this much or more. */
const LEAST_MOVE_M = 0.3;
/** Each move is stored and may be a cut, so the wait for the next one grows. */
const MOVE_WAIT_MS = { first: 1000, growth: 1.5, most: 30_000 };

/** The anchor as it is stored. */
export interface AnchorRecord extends GeoPoint {
  /** How far above its own take-off point the drone that gave the anchor was. Unset if no drone did, or none said. */
  heightAboveGroundM?: number | undefined;
  /** It set itself and nothing has taken off since, so its altitude follows the parked fleet. */
  isFollowing?: boolean | undefined;
}

/** The geographic anchor, and how it came about. */
export class AnchorState {
  record: AnchorRecord | undefined;
  projection: StageProjection | undefined;
  /** Grows with every change except those of `follow`. */
  revision = 0;
  /** Called when a fix, and not a person, has changed the record. */
  onLearned: () => void = () => {};
  /** The drone that gave the anchor in this run. */
  #sourceId: number | undefined;
  #moveWaitMs = MOVE_WAIT_MS.first;
  #nextMoveAtMs = Number.NEGATIVE_INFINITY;

  /** `droneId` is the drone that the record was taken from, if any. */
  set(record: AnchorRecord | undefined, droneId?: number): void {
    this.record = record;
    this.projection = record && new StageProjection(record);
    this.#sourceId = droneId;
    this.#moveWaitMs = MOVE_WAIT_MS.first;
    this.#nextMoveAtMs = Number.NEGATIVE_INFINITY;
    this.revision++;
  }

  isDueToFollow(nowMs: number): boolean {
    return this.record?.isFollowing === true && nowMs >= this.#nextMoveAtMs;
  }

  /** Sets its altitude to that of the parked fleet's ground. Returns whether it has moved. */
  follow(groundAltitudeM: number, nowMs: number): boolean {
    if (!this.record || Math.abs(groundAltitudeM - this.record.altitudeM) < LEAST_MOVE_M) return false;
    const record = { ...this.record, altitudeM: Math.round(groundAltitudeM * 1000) / 1000, heightAboveGroundM: 0 };
    if (!geoPoint.safeParse(record).success) return false;
    this.record = record;
    this.projection = new StageProjection(record);
    this.#nextMoveAtMs = nowMs + this.#moveWaitMs;
    this.#moveWaitMs = Math.min(this.#moveWaitMs * MOVE_WAIT_MS.growth, MOVE_WAIT_MS.most);
    this.onLearned();
    return true;
  }

  stopFollowing(): void {
    if (!this.record?.isFollowing) return;
    this.record = { ...this.record, isFollowing: false };
    this.onLearned();
  }

  /**
   * True for any drone while there is no anchor; then for the one that set it, until it reports a height above home.
   */
  wantsFixOf(id: number): boolean {
    return this.record === undefined || (id === this.#sourceId && this.record.heightAboveGroundM === undefined);
  }

  /** This id turned out not to be a drone, so an anchor that it set is cleared. */
  retract(id: number): void {
    if (id !== this.#sourceId) return;
    this.set(undefined);
    this.onLearned();
  }

  /** Another drone may take this id, and its fixes say nothing of the anchor. */
  release(id: number): void {
    if (id === this.#sourceId) this.#sourceId = undefined;
  }

  hearFix(id: number, fix: Fix): void {
    if (this.record === undefined) {
      if (fix.latitude === 0 || fix.longitude === 0 || !geoPoint.safeParse(fix).success) return;
      this.set({ ...recordOfFix(fix), isFollowing: true }, id);
    } else {
      if (Number.isNaN(fix.relativeAltitudeM)) return;
      const groundM = fix.altitudeM - fix.relativeAltitudeM;
      const heightAboveGroundM = this.record.altitudeM - groundM;
      // No drone is far underground: that altitude came with a 2D fix, and meant nothing.
      if (heightAboveGroundM < -GROUND_SLACK_M)
        this.set({ ...this.record, altitudeM: groundM, heightAboveGroundM: 0 }, id);
      else this.record.heightAboveGroundM = heightAboveGroundM;
    }
    this.onLearned();
  }
}

export function recordOfFix({ latitude, longitude, altitudeM, relativeAltitudeM }: Fix): AnchorRecord {
  const heightAboveGroundM = Number.isNaN(relativeAltitudeM) ? undefined : relativeAltitudeM;
  return { latitude, longitude, altitudeM, heightAboveGroundM };
}
