import { geoPoint } from "../../../lib/api/geo-schemas.ts";
import { type GeoPoint, StageProjection } from "../../../lib/geo/stage-projection.ts";

/** What a barometer may drift while a drone stands on the ground. */
export const GROUND_SLACK_M = 3;

/** The anchor as it is stored. */
export interface AnchorRecord extends GeoPoint {
  /** How far above its own take-off point the drone that gave the anchor was. Unset if no drone did, or none said. */
  heightAboveGroundM?: number | undefined;
}

type Fix = GeoPoint & { relativeAltitudeM: number };

/** The geographic anchor, and how it came about. */
export class AnchorState {
  record: AnchorRecord | undefined;
  projection: StageProjection | undefined;
  /** Grows with every change. */
  revision = 0;
  /** Called when a fix, and not a person, has changed the record. */
  onLearned: () => void = () => {};
  /** The drone that gave the anchor in this run. */
  #giverId: number | undefined;

  /** `droneId` is the drone that the record was taken from, if any. */
  set(record: AnchorRecord | undefined, droneId?: number): void {
    this.record = record;
    this.projection = record && new StageProjection(record);
    this.#giverId = droneId;
    this.revision++;
  }

  /** Any drone's while there is no anchor; then the giver's until it says how high it is, which GPS_RAW_INT does not. */
  wantsFixOf(id: number): boolean {
    return this.record === undefined || (id === this.#giverId && this.record.heightAboveGroundM === undefined);
  }

  /** What was taken for a drone is none, so an anchor that it gave is void. */
  retract(id: number): void {
    if (id !== this.#giverId) return;
    this.set(undefined);
    this.onLearned();
  }

  hearFix(id: number, fix: Fix): void {
    if (this.record === undefined) {
      if (fix.latitude === 0 || fix.longitude === 0 || !geoPoint.safeParse(fix).success) return;
      this.set(recordOfFix(fix), id);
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
