import { SHOW_LIMITS } from "../limits/show-limits.ts";

/** Trimmed, and cut to the longest name between two characters. Unset if nothing is left. */
export function fittedName(name: string | undefined): string | undefined {
  const cut = name?.trim().slice(0, SHOW_LIMITS.nameLength);
  return cut?.replace(/[\ud800-\udbff]$/, "") || undefined;
}
