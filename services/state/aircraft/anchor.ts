import { type GeoPoint, StageProjection } from "../../../lib/geo/stage-projection.ts";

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
  /** The drone that gave the anchor but has not yet said how high it flies, which GPS_RAW_INT does not. */
  #awaitedId: number | undefined;

  /** `droneId` is the drone that the record was taken from, if any. */
  set(record: AnchorRecord | undefined, droneId?: number): void {
    this.record = record;
    this.projection = record && new StageProjection(record);
    this.#awaitedId = record?.heightAboveGroundM === undefined ? droneId : undefined;
    this.revision++;
  }

  wantsFixOf(id: number): boolean {
    return this.record === undefined || id === this.#awaitedId;
  }

  hearFix(id: number, fix: Fix): void {
    if (this.record === undefined) {
      if (fix.latitude === 0 || fix.longitude === 0) return;
      this.set(recordOfFix(fix), id);
    } else {
      if (Number.isNaN(fix.relativeAltitudeM)) return;
      this.record.heightAboveGroundM = this.record.altitudeM - (fix.altitudeM - fix.relativeAltitudeM);
      this.#awaitedId = undefined;
    }
    this.onLearned();
  }
}

export function recordOfFix({ latitude, longitude, altitudeM, relativeAltitudeM }: Fix): AnchorRecord {
  const heightAboveGroundM = Number.isNaN(relativeAltitudeM) ? undefined : relativeAltitudeM;
  return { latitude, longitude, altitudeM, heightAboveGroundM };
}
