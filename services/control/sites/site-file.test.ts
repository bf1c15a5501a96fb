import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { DEFAULT_LIMITS } from "#contract/limits/safety-limits.ts";
import { memorySource } from "#formats/files/byte-source.ts";
import { georeferenceVenue } from "../venue/georeference.ts";
import { EMPTY_VENUE } from "../venue/venue-rules.ts";
import { readSiteFile, writeSiteFile } from "./site-file.ts";

test("a site whose fences are only on Earth needs an anchor", async () => {
  const pointsGeo = [0, 1, 4].map((at, index) => ({ latitude: 47 + at / 1000, longitude: 8 + index / 1000 }));
  const fences = [{ name: "Crowd", kind: "keepOut", floorM: null, ceilingM: null, pointsCm: [], pointsGeo }];
  const site = {
    name: "Lake",
    limits: { ...DEFAULT_LIMITS, fences },
    scenery: georeferenceVenue(EMPTY_VENUE, undefined),
  };
  const carried = async (anchor) =>
    readSiteFile("lake.zip", memorySource(await buffer(writeSiteFile({ ...site, anchor }, String))), "");
  expect(await carried({ latitude: 47, longitude: 8, altitudeM: 400 })).toMatchObject({ limits: { fences } });
  await expect(carried(null)).rejects.toThrow("damaged at anchor");
});
