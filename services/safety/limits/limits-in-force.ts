import type { Fence, Limits } from "#contract/limits/safety-limits.ts";

/** While a show is compared or rehearsed: its numbers, and the site's fences together with its own. */
export function limitsWithShow(live: Limits, show: Limits): Limits {
  const marked = ({ fences }: Limits, origin: Fence["origin"]): Fence[] =>
    fences.map((fence) => ({ ...fence, origin }));
  return { ...show, fences: [...marked(live, "site"), ...marked(show, "show")] };
}
