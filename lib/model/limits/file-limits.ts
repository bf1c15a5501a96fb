import type { ShowExtras } from "#contract/api/import-schemas.ts";
import { limits as limitsSchema } from "#contract/api/limit-schemas.ts";
import {
  changeLimits,
  DEFAULT_LIMITS,
  type Fence,
  type Limits,
  type NumericLimits,
  PRESETS,
} from "#contract/limits/safety-limits.ts";
import { listParams } from "#contract/messages/define-messages.ts";
import type { Omission, StoredOmission } from "#contract/unchecked/omissions.ts";
import { inverseOf, type Motion, moveFence } from "../shows/placement.ts";

export type FileLimits = Pick<ShowExtras, "limits" | "fences">;

/**
 * The outdoor preset, overridden by the valid limits in a show's file. Give `motion` if the fences are still in the
 * show's own frame.
 */
export function limitsOfFile({ limits = {}, fences = [] }: FileLimits, motion?: Motion): Limits {
  const numbers = Object.fromEntries(Object.entries(limits).filter(isUsable));
  return changeLimits(DEFAULT_LIMITS, { ...numbers, fences: stageFencesFromShow(fences, motion) });
}

/** Those of a file's valid limits that allow less than `inForce` does. */
export function stricterLimits(limits: FileLimits["limits"] = {}, inForce: Limits): Record<string, number> {
  const isStricter = ([name, value]: [string, number]): boolean => {
    const other = inForce[name as keyof NumericLimits];
    return other === null || (name === "minDistanceM" || name === "minAltitudeM" ? value > other : value < other);
  };
  return Object.fromEntries(Object.entries(limits).filter(isUsable).filter(isStricter));
}

/** A fence that moves with its show is stored in the show's own frame. The others are left as they are. */
export function stageFencesFromShow(fences: Fence[], motion: Motion | undefined): Fence[] {
  if (!motion) return fences;
  return fences.map((fence) => (fence.movesWithShow && fence.pointsCm.length > 0 ? moveFence(fence, motion) : fence));
}

export function showFencesFromStage(fences: Fence[], motion: Motion | undefined): Fence[] {
  return stageFencesFromShow(fences, motion && inverseOf(motion));
}

/** What the show's import left out, and the limits of its file that cannot be applied. */
export function omissionsOfFile(extras: Pick<ShowExtras, "limits" | "omissions">): StoredOmission[] {
  const { limits = {}, omissions = [] } = extras;
  const names = Object.entries(limits).flatMap((entry) => (isUsable(entry) ? [] : entry[0].slice(0, 40)));
  if (names.length === 0) return omissions;
  return [...omissions, { code: "limitsNotApplied", params: listParams("names", names) } satisfies Omission];
}

export function omissionsOfFences(fences: Fence[]): Omission[] {
  return fences.flatMap(({ name, notUnderstood = [] }, index): Omission[] => {
    if (notUnderstood.length === 0) return [];
    return [{ code: "fenceNotUnderstood", params: { name: name || `${index + 1}`, parts: notUnderstood.join("; ") } }];
  });
}

function isUsable([name, value]: [string, number]): boolean {
  return Object.hasOwn(PRESETS.outdoor, name) && limitsSchema.shape[name as keyof Limits].safeParse(value).success;
}
