import type { ShowSummary } from "#client/index.ts";

export function newestFirst(a: ShowSummary, b: ShowSummary): number {
  return b.createdAt.localeCompare(a.createdAt);
}
