import { isDeepStrictEqual } from "node:util";
import type { ShowExtras } from "#contract/api/import-schemas.ts";
import type { Limits } from "#contract/limits/safety-limits.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";

/**
 * A recording's limits as those of its bake. The keys are in the stage frame of the flight's anchor, so under any other
 * anchor the fences stay with the keys rather than on Earth.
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
