import type { ShowExtras } from "../api/import-schemas.ts";
import { limits as limitsSchema } from "../api/limit-schemas.ts";
import { changeLimits, DEFAULT_LIMITS, type Limits, PRESETS } from "./limits.ts";

export type FileLimits = Pick<ShowExtras, "limits" | "fences">;

/** The outdoor preset under what a show's file gives. A file may hold any name and any number. */
export function limitsOfFile({ limits = {}, fences }: FileLimits): Limits {
  return changeLimits(DEFAULT_LIMITS, { ...Object.fromEntries(Object.entries(limits).filter(isUsable)), fences });
}

export function fileLimitWarnings({ limits = {} }: FileLimits): string[] {
  const names = Object.entries(limits).flatMap((entry) => (isUsable(entry) ? [] : entry[0].slice(0, 40)));
  if (names.length === 0) return [];
  return [
    `Limits of the show's file that are unknown or out of range were not applied: ${names.slice(0, 10).join(", ")}.`,
  ];
}

function isUsable([name, value]: [string, number]): boolean {
  return Object.hasOwn(PRESETS.outdoor, name) && limitsSchema.shape[name as keyof Limits].safeParse(value).success;
}
