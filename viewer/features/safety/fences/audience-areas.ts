// An audience area is drawn and edited as a fence without heights.
import type { AudienceArea, Fence } from "#client/index.ts";
import type { Link } from "#session/link/link.ts";
import { type FenceDraft, isSameFence } from "./fence-draft.ts";

/** The owner of a draft that is an audience area. */
export const AUDIENCE = "audience areas";

export function fenceOfArea({ id: _id, ...area }: AudienceArea): Fence {
  return { ...area, kind: "keepOut", floorM: null, ceilingM: null };
}

/** `edit` gets the latest list. A change that comes between is refused, not overwritten. */
export async function changeAreas({ stage }: Link, edit: (areas: AudienceArea[]) => AudienceArea[]): Promise<void> {
  const { audienceAreas, revision } = await stage.getVenue();
  await stage.patchVenue({ audienceAreas: edit(audienceAreas) }, { revision });
}

/** Replaces the draft's original. If someone has changed or deleted that meanwhile, it is appended instead. */
export function placeAmongAreas(draft: FenceDraft, areas: AudienceArea[]): AudienceArea[] {
  const { name, pointsCm, pointsGeo } = draft.fence.value;
  const at = areas.findIndex((area) => isSameFence(fenceOfArea(area), draft.original));
  const area = { id: at < 0 ? "" : areas[at].id, name, pointsCm, ...(pointsGeo && { pointsGeo }) };
  return at < 0 ? [...areas, area] : areas.with(at, area);
}
