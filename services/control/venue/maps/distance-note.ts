import type { VenueAsset } from "#contract/api/venue-schemas.ts";
import { mapMessages } from "#contract/messages/maps.ts";
import { warningFields } from "#contract/messages/warnings.ts";
import { type GeoPoint, StageProjection } from "#core/geo/stage-projection.ts";
import { nearestIn } from "#core/geo/web-mercator.ts";

/** More than the shift of GCJ-02, which a file does not declare. */
const FAR_KM = 1;

/** The note is added to answers and never stored, so that it follows the anchor. */
export function withDistanceNote(asset: VenueAsset, anchor: GeoPoint | undefined): VenueAsset {
  if (!asset.bounds || !anchor) return asset;
  const { latitude, longitude } = nearestIn(asset.bounds, anchor);
  const km = new StageProjection(anchor).distanceM(latitude, longitude) / 1000;
  if (km <= FAR_KM) return asset;
  const note = mapMessages.mapFarFromAnchor({ distanceKm: Number(km.toFixed(km < 10 ? 1 : 0)) });
  return { ...asset, ...warningFields([...asset.notes, note]) };
}
