// Audience areas and water keep their place on Earth by the rules of fences.
import { randomUUID } from "node:crypto";
import type { AudienceArea } from "#contract/api/venue-schemas.ts";
import type { Fence } from "#contract/limits/safety-limits.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import { FenceGeoreferencer, placeFences } from "#model/fences/georeference.ts";
import type { SiteAnchor } from "#model/site/site-anchor.ts";

export const AREA_PARTS = ["audienceAreas", "waterAreas"] as const;

export function placeAreas(areas: AudienceArea[], anchor: GeoPoint | undefined): AudienceArea[] {
  return withOutlines(areas, placeFences(areas.map(fenceOf), anchor));
}

export class AreaGeoreferencer {
  readonly #fences = new FenceGeoreferencer();

  /** An area without an id, or with that of one before it, gets a new one. */
  accept(given: AudienceArea[], held: AudienceArea[], { current, history }: SiteAnchor): AudienceArea[] {
    const identified = given.map((area, index) => {
      const isOwn = area.id !== "" && given.findIndex(({ id }) => id === area.id) === index;
      return isOwn ? area : { ...area, id: randomUUID() };
    });
    return withOutlines(identified, this.#fences.accept(given.map(fenceOf), held.map(fenceOf), current, history));
  }
}

function fenceOf({ id: _id, ...area }: AudienceArea): Fence {
  return { ...area, kind: "keepOut", floorM: null, ceilingM: null };
}

function withOutlines(areas: AudienceArea[], fences: Fence[]): AudienceArea[] {
  return areas.map(({ id, name }, index) => {
    const { pointsCm, pointsGeo } = fences[index];
    return { id, name, pointsCm, ...(pointsGeo && { pointsGeo }) };
  });
}
