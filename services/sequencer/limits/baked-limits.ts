import { isDeepStrictEqual } from "node:util";
import type { ShowExtras } from "#contract/api/import-schemas.ts";
import type { Limits } from "#contract/limits/safety-limits.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";

/**
 * The limits for a recording's bake. Its keys are relative to the flight's anchor, so if the anchor has moved since,
 * the fences lose their georeference and stay with the keys.
 */
export function bakedLimits(
  { fences, ...numbers }: Limits,
  anchors: { flown: GeoPoint | undefined; present: GeoPoint | undefined },
): Pick<ShowExtras, "limits" | "fences"> {
  const isInPlace = isDeepStrictEqual(anchors.flown, anchors.present);
  const given = Object.entries(numbers).filter((entry): entry is [string, number] => entry[1] !== null);
  return {
    limits: Object.fromEntries(given),
    fences: isInPlace ? fences : fences.map(({ pointsGeo: _pointsGeo, aboveSea: _aboveSea, ...onStage }) => onStage),
  };
}
