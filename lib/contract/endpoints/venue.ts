import { defineEndpoints, SETTING } from "./define-endpoints.ts";

export const venueEndpoints = defineEndpoints("Venue", {
  getVenue: {
    route: "GET /venue",
    summary: "The venue's scenery",
    details:
      "All parts, with `assets` and `revision`, which is also the `ETag`. The stream's `venue` event has the same",
    role: "viewer",
    schemas: (s) => ({ output: s.venue }),
  },
  patchVenue: {
    route: "PATCH /venue",
    summary: "Replace some of its parts",
    details: "With `If-Match`, 412 if the parts have changed since",
    ...SETTING,
    ifMatch: "venue",
    schemas: (s) => ({ body: s.venueChange, output: s.venue }),
    audit: { changeScenery: { en: "change|changed the scenery[, with {assets}]", zh: "更改布景[，使用 {assets}]" } },
  },
  addAsset: {
    route: "POST /venue/assets",
    summary: "Upload an asset",
    details:
      "The body is the file. The id is its hash, so uploading it again repairs the stored copy. It leaves `revision` as it is",
    ...SETTING,
    bodyMode: "file",
    status: 201,
    schemas: (s) => ({ query: s.assetOptions, output: s.venueAsset }),
    audit: { uploadAsset: { en: "upload|uploaded {asset}", zh: "上传{asset}" } },
  },
  deleteAsset: {
    route: "DELETE /venue/assets/:id",
    summary: "Delete an asset that is not in use",
    details: "409 while the venue uses it",
    ...SETTING,
    bodyMode: "ignored",
    schemas: (s) => ({ output: s.venueAsset }),
    audit: { deleteAsset: { en: "delete|deleted {asset}", zh: "删除{asset}" } },
  },
  getAssetFile: {
    route: "GET /venue/assets/:id/*",
    summary: "One file of an asset",
    details:
      "The asset's `path` names the main one, whose address the client's `assetUrl` gives. Browsers may keep it for a year",
    role: "viewer",
    hasRawAnswer: true,
  },
  getHeightField: {
    route: "GET /venue/heights/:id",
    summary: "A height map's levels",
    details:
      "Its columns, rows and levels from the top left, each as 16 bits, little-endian. If it has gaps, a byte for each pixel follows, which is 1 in a gap",
    role: "viewer",
    hasRawAnswer: true,
  },
  makeTerrain: {
    route: "POST /venue/terrain",
    summary: "Take the terrain from a map, or from a grid of heights",
    details: "It becomes a `heightMap` asset and the venue's `terrain`. Answers with the venue",
    ...SETTING,
    ifMatch: "venue",
    schemas: (s) => ({ body: s.terrainSource, output: s.venue }),
    audit: { makeTerrain: { en: "replace|replaced the terrain", zh: "替换地形" } },
  },
  getGeoid: {
    route: "GET /venue/geoid",
    summary: "The geoid offset at a place, by EGM96",
    role: "viewer",
    schemas: (s) => ({ query: s.geoidQuery, output: s.geoid }),
  },
});
