import { defineEndpoints, SETTING } from "./define-endpoints.ts";

export const mapEndpoints = defineEndpoints("Venue", {
  addMap: {
    route: "POST /venue/maps",
    summary: "Add a map, from an asset or a tile address",
    details: "It goes on top of the venue's `maps`, which `PATCH /venue` edits. See [Maps](reference/maps.md)",
    ...SETTING,
    status: 201,
    schemas: (s) => ({ body: s.newMap, output: s.venueMap }),
    audit: { addMap: { en: "add|added a map", zh: "添加地图" } },
  },
  getMapTile: {
    route: "GET /venue/tiles/:id/:z/:x/:y",
    summary: "One Web Mercator tile of a map",
    details: "`id` is that of a map's asset or address. A PNG, JPEG or WebP; 204 where the map has no tile",
    role: "viewer",
    schemas: (s) => ({ params: s.tileParams }),
    hasRawAnswer: true,
  },
  keepMapOffline: {
    route: "POST /venue/maps/:id/offline",
    summary: "Store an address's tiles around the anchor",
    details: "They become the map's asset. Closing the request cancels it",
    ...SETTING,
    schemas: (s) => ({ body: s.offlineRequest, output: s.venueAsset }),
    audit: { keepMapOffline: { en: "keep|kept a map offline", zh: "离线保存地图" } },
  },
  getOfflineProgress: {
    route: "GET /venue/maps/offline",
    summary: "The maps that are being stored",
    role: "viewer",
    schemas: (s) => ({ output: s.offlineProgress }),
  },
});
