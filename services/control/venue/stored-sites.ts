// The content of `venue.json`: each site's name and venue, and the assets and the revision that they share.
import { z } from "zod";
import { venue, venueAsset } from "#contract/api/venue-schemas.ts";
import { FIRST_SITE_ID, FIRST_SITE_NAME } from "#contract/limits/sites.ts";
import type { DataFolder, StoredDocument } from "#runtime/storage/data-folder.ts";
import { georeferenceVenue, hasPlaces, type StoredVenue, storedVenue } from "./georeference.ts";
import { EMPTY_VENUE } from "./venue-rules.ts";

const FORMAT = 3;
const NO_SCENERY = georeferenceVenue(EMPTY_VENUE, undefined);

const site = z.object({ id: z.string(), name: z.string(), scenery: storedVenue });
const storedSites = z.object({ sites: z.array(site), assets: z.array(venueAsset), revision: z.int() });
export type StoredSites = z.infer<typeof storedSites>;

export const NO_SITES_STORED = asFirstSite(NO_SCENERY);

export function openStoredSites(data: DataFolder): Promise<StoredDocument<StoredSites>> {
  return data.open("venue.json", FORMAT, storedSites, {
    // It is in the stage frame, and is georeferenced once state reports the anchor that was stored with it.
    1: venue.transform((old) => asFirstSite({ ...georeferenceVenue(old, undefined), awaitsTie: hasPlaces(old) })),
    2: storedVenue.transform(asFirstSite),
  });
}

/** A site's own venue holds nothing of what the sites share. */
export function storedSite(id: string, name: string, scenery: StoredVenue): z.infer<typeof site> {
  const { siteId, siteName, assets, revision } = EMPTY_VENUE;
  return { id, name, scenery: { ...scenery, venue: { ...scenery.venue, siteId, siteName, assets, revision } } };
}

/** Its revision counts the switches of site too, so that an edit from before one is stale. */
export function venueOfSite({ sites, assets, revision }: StoredSites, siteId: string, switches: number): StoredVenue {
  const { name: siteName = siteId, scenery = NO_SCENERY } = sites.find(({ id }) => id === siteId) ?? {};
  return { ...scenery, venue: { ...scenery.venue, siteId, siteName, assets, revision: revision + switches } };
}

/** Puts back what `venueOfSite` gave. A site that only state knows, after this file was lost, is listed again. */
export function withVenue({ sites }: StoredSites, scenery: StoredVenue, switches: number): StoredSites {
  const { siteId, siteName, assets, revision } = scenery.venue;
  const changed = storedSite(siteId, siteName, scenery);
  const index = sites.findIndex(({ id }) => id === siteId);
  return { sites: index < 0 ? [...sites, changed] : sites.with(index, changed), assets, revision: revision - switches };
}

function asFirstSite(scenery: StoredVenue): StoredSites {
  const { assets, revision } = scenery.venue;
  return { sites: [storedSite(FIRST_SITE_ID, FIRST_SITE_NAME, scenery)], assets, revision };
}
