import { isDeepStrictEqual } from "node:util";
import { coordinateCm } from "#contract/api/field-schemas.ts";
import { issueFailure } from "#contract/api/validation-issues.ts";
import type { Venue, VenueAsset } from "#contract/api/venue-schemas.ts";
import { DEFAULT_HAZE } from "#contract/limits/picture.ts";
import { FIRST_SITE_ID, FIRST_SITE_NAME } from "#contract/limits/sites.ts";
import { mapMessages } from "#contract/messages/maps.ts";
import { venueMessages } from "#contract/messages/venue.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { ASSET_LIMITS } from "#model/site/asset-limits.ts";
import { tilesetOriginOf } from "#model/site/tileset-origin.ts";
import { PLACED_PARTS, type PlacedParts, placesOf } from "./georeference.ts";

export const EMPTY_VENUE: Venue = {
  timeOfDay: "night",
  models: [],
  groundImage: null,
  terrain: null,
  tileset: null,
  maps: [],
  points: [],
  seats: [],
  audienceAreas: [],
  waterAreas: [],
  haze: DEFAULT_HAZE,
  droneModelId: null,
  rig: null,
  siteId: FIRST_SITE_ID,
  siteName: FIRST_SITE_NAME,
  assets: [],
  revision: 0,
};

interface Use {
  field: string;
  kind: VenueAsset["kind"];
  id: string | null | undefined;
}

export function usesOf({ models, groundImage, terrain, tileset, maps, seats, droneModelId }: Venue): Use[] {
  const uses: Use[] = [
    ...models.map(({ assetId }, at): Use => ({ field: `models[${at}].assetId`, kind: "model", id: assetId })),
    { field: "groundImage.assetId", kind: "image", id: groundImage?.assetId },
    { field: "terrain.assetId", kind: "heightMap", id: terrain?.assetId },
    { field: "tileset.assetId", kind: "tileset", id: tileset?.assetId },
    ...maps.map(({ assetId }, at): Use => ({ field: `maps[${at}].assetId`, kind: "map", id: assetId })),
    ...seats.map(
      ({ backdrop }, at): Use => ({ field: `seats[${at}].backdrop.assetId`, kind: "image", id: backdrop?.assetId }),
    ),
    { field: "droneModelId", kind: "model", id: droneModelId },
  ];
  return uses.filter(({ id }) => id);
}

/** Throws a 400 for faults that span several fields, which the schema cannot check. */
export function checkVenue(venue: Venue): void {
  const refusal = (field: string, message: CodedMessage): RequestFailure => new RequestFailure(400, message, { field });
  for (const { field, kind, id } of usesOf(venue)) {
    const asset = venue.assets.find((one) => one.id === id);
    if (!asset) throw refusal(field, venueMessages.venueNamesNoAsset({ field }));
    if (asset.kind === kind) continue;
    const [given, wanted] = [ASSET_LIMITS[asset.kind].noun, ASSET_LIMITS[kind].noun];
    throw refusal(field, venueMessages.wrongAssetKind({ field, filename: asset.filename, given, wanted }));
  }
  for (const [at, { id, name, assetId, address, minZoom, maxZoom, bounds }] of venue.maps.entries()) {
    const field = `maps[${at}]`;
    if (!assetId && !address) throw refusal(field, mapMessages.mapNeedsOneSource());
    if (minZoom > maxZoom || bounds.south > bounds.north) throw refusal(field, mapMessages.mapRangeReversed({ name }));
    if (venue.maps.findIndex((one) => one.id === id) < at) throw refusal(field, mapMessages.mapIdTwice({ id }));
  }
  const { tileset } = venue;
  if (tileset && (tileset.assetId === null) === (tileset.url === null)) {
    throw refusal("tileset", venueMessages.tilesetNeedsOneSource());
  }
  if (tileset && tileset.url !== null && !tilesetOriginOf(tileset.url)) {
    throw refusal("tileset.url", venueMessages.tilesetAddressUnusable());
  }
}

/**
 * Throws a 400 for a position out of range. An unchanged one passes, since a moved anchor may have put it out of range.
 */
export function checkNewPlaces(change: PlacedParts, current: Venue): void {
  for (const part of PLACED_PARTS) {
    const existing = placesOf(current, part);
    for (const { path, placeCm } of placesOf(change, part)) {
      if (existing.some((other) => isDeepStrictEqual(other.placeCm, placeCm))) continue;
      for (const [axis, value] of Object.entries(placeCm)) {
        const issue = coordinateCm.safeParse(value).error?.issues[0];
        if (issue) throw issueFailure({ ...issue, path: [...path, axis] }, change);
      }
    }
  }
}
