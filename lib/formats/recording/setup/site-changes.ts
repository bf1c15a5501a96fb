// Each change of the anchor, the limits or the terrain during a recording, and what follows from them.
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { limitsInForce } from "#contract/api/limit-schemas.ts";
import type { Omission } from "#contract/unchecked/omissions.ts";
import { placeFences } from "#model/fences/georeference.ts";
import type { Period } from "./flight-setup.ts";

/** A smaller shift of the terrain comes from the anchor following the parked fleet, and is no change. */
const SAME_GROUND = { acrossCm: 100, upM: 0.5 };

export const storedTerrain = z.object({
  /** The attachment with its height map. */
  heights: z.string(),
  centreCm: z.object({ x: z.number(), y: z.number() }),
  widthM: z.number().positive(),
  bearingDeg: z.number(),
  lowM: z.number(),
  highM: z.number(),
  hasTrueHeights: z.boolean().optional(),
});
export type StoredTerrain = z.infer<typeof storedTerrain>;

/** What is unset stays as it was. Null is no anchor, no terrain, or limits that are not known. */
export const siteChanges = z.array(
  z.object({
    fromS: z.number().min(0),
    anchor: z.object({ latitude: z.number(), longitude: z.number(), altitudeM: z.number() }).nullish(),
    limits: limitsInForce.nullish(),
    terrain: storedTerrain.nullish(),
  }),
);
export type SiteChange = z.infer<typeof siteChanges>[number];

/** Sorts by time, stably, so that the last change at one time wins. Drops those after `durationS`. */
function inOrder(changes: readonly SiteChange[], durationS: number): SiteChange[] {
  return changes.filter(({ fromS }) => fromS <= durationS).sort((a, b) => a.fromS - b.fromS);
}

export function periodsOf(changes: readonly SiteChange[], durationS: number): Period[] {
  const periods: Period[] = [{ fromS: 0, anchor: undefined, limits: undefined }];
  for (const { fromS, ...change } of inOrder(changes, durationS)) {
    const last = periods[periods.length - 1];
    const anchor = change.anchor === undefined ? last.anchor : (change.anchor ?? undefined);
    const given = change.limits === undefined ? last.limits : change.limits;
    const limits = given ? { ...given, fences: placeFences(given.fences, anchor) } : undefined;
    if (last.fromS === fromS) periods.pop();
    const before = periods.at(-1);
    const isSame = before && isDeepStrictEqual([before.anchor, before.limits], [anchor, limits]);
    if (!isSame) periods.push({ fromS, anchor, limits });
  }
  return periods;
}

/** Unset if it was not known then, and null if there was none. */
export function terrainAt(changes: readonly SiteChange[], timeS: number): StoredTerrain | null | undefined {
  return inOrder(changes, timeS).findLast(({ terrain }) => terrain !== undefined)?.terrain;
}

/** What a live recording lacks of its limits and terrain. */
export function siteOmissions(changes: readonly SiteChange[], durationS: number): Omission[] {
  const ordered = inOrder(changes, durationS);
  const timesOf = (part: "limits" | "terrain"): Map<number, SiteChange> =>
    new Map(ordered.filter((change) => change[part] !== undefined).map((change) => [change.fromS, change]));
  const [limitsAt, terrainsAt] = [timesOf("limits"), timesOf("terrain")];
  const omissions: Omission[] = [];
  if (!limitsAt.has(0) || [...limitsAt.values()].some((change) => !change.limits)) {
    omissions.push({ code: "limitsUnknown", params: {} });
  }
  const first = terrainsAt.get(0);
  const other = first && [...terrainsAt.values()].find(({ terrain }) => !isSameGround(first.terrain, terrain));
  if (!first) omissions.push({ code: "terrainUnknown", params: {} });
  if (other) omissions.push({ code: "terrainChanged", params: { timeS: other.fromS.toFixed(1) } });
  return omissions;
}

function isSameGround(a: SiteChange["terrain"], b: SiteChange["terrain"]): boolean {
  if (!a || !b) return !a && !b;
  return (
    isDeepStrictEqual([a.heights, a.widthM, a.bearingDeg], [b.heights, b.widthM, b.bearingDeg]) &&
    Math.hypot(a.centreCm.x - b.centreCm.x, a.centreCm.y - b.centreCm.y) <= SAME_GROUND.acrossCm &&
    Math.max(Math.abs(a.lowM - b.lowM), Math.abs(a.highM - b.highM)) <= SAME_GROUND.upM
  );
}
