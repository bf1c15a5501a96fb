// State, safety and control each store their part of every site. Only state stores which site is active, and publishes
// that with the anchor. So a switch is one write, and no service can pair one site's anchor with another's fences.
import { z } from "zod";
import { FIRST_SITE_ID } from "#contract/limits/sites.ts";

/** One service's part of each site, by the site's id. */
export type BySite<Part> = Partial<Record<string, Part>>;

export function bySite<Part>(part: z.ZodType<Part>): z.ZodType<BySite<Part>> {
  return z.record(z.string(), part);
}

/** What was stored before there were several sites. */
export function ofFirstSite<Part>(part: Part): BySite<Part> {
  return { [FIRST_SITE_ID]: part };
}

/** Without `part`, the site is forgotten. */
export function withSite<Part>(parts: BySite<Part>, siteId: string, part: Part | undefined): BySite<Part> {
  const changed = { ...parts, [siteId]: part };
  if (part === undefined) delete changed[siteId];
  return changed;
}
