// The JSON of `/sites`.

import { z } from "zod";
import { geoPoint } from "./geo-schemas.ts";
import { name } from "./show-schemas.ts";

export const site = z.object({
  id: z.string(),
  name: z.string(),
  isActive: z.boolean().describe("`/anchor`, `/venue` and `/safety/limits` are this site's"),
  anchor: geoPoint.nullable(),
  onlineMaps: z.array(z.string()).describe("The names of its maps that are only an address, which its file leaves out"),
});
export type Site = z.infer<typeof site>;

export const siteList = z.object({ activeId: z.string(), sites: z.array(site) });
export type SiteList = z.infer<typeof siteList>;

export const siteName = z.strictObject({ name });

export const newSite = siteName.extend({
  anchor: geoPoint.optional(),
  copyOf: z.string({ error: "Give the id of a site" }).optional().describe("The id of a site to copy whole"),
});
export type NewSite = z.infer<typeof newSite>;

export const siteImportOptions = z.object({
  filename: z.string({ error: "Give one name" }).optional().describe("What messages call it"),
  name: name.optional().describe("In place of the name in the file"),
});
