// An audience area, or water, is drawn and edited as a fence without heights.
import type { AudienceArea, Fence } from "#client/index.ts";
import type { Link } from "#session/link/link.ts";
import { type FenceDraft, isSameFence } from "./fence-draft.ts";

/** The venue's lists of areas, with what each holds. A list's name is the owner of its drafts. */
export const AREA_KINDS = { audienceAreas: "audience", waterAreas: "water" } as const;
export type AreaList = keyof typeof AREA_KINDS;
export const AREA_LISTS = Object.keys(AREA_KINDS) as AreaList[];

export function isAreaList(owner: string): owner is AreaList {
  return Object.hasOwn(AREA_KINDS, owner);
}

export function fenceOfArea({ id: _id, ...area }: AudienceArea): Fence {
  return { ...area, kind: "keepOut", floorM: null, ceilingM: null };
}

/** `edit` gets the latest list. A change that comes between is refused, not overwritten. */
export async function changeAreas(
  { stage }: Link,
  list: AreaList,
  edit: (areas: AudienceArea[]) => AudienceArea[],
): Promise<void> {
  const venue = await stage.getVenue();
  await stage.patchVenue({ [list]: edit(venue[list]) }, { revision: venue.revision });
}

/** Replaces the draft's original. If someone has changed or deleted that meanwhile, it is appended instead. */
export function placeAmongAreas(draft: FenceDraft, areas: AudienceArea[]): AudienceArea[] {
  const { name, pointsCm, pointsGeo } = draft.fence.value;
  const at = areas.findIndex((area) => isSameFence(fenceOfArea(area), draft.original));
  const area = { id: at < 0 ? "" : areas[at].id, name, pointsCm, ...(pointsGeo && { pointsGeo }) };
  return at < 0 ? [...areas, area] : areas.with(at, area);
}
