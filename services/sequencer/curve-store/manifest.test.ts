import { expect, test } from "vitest";
import { manifestText, parseManifest } from "./manifest.ts";

const stored = (more) =>
  JSON.stringify({
    format: 1,
    value: {
      ...{ name: "A", cues: [], droneCount: 1, durationS: 1, revision: 1, createdAtMs: 0 },
      ...{ log: { generation: 1, bytes: 9, changes: 1 }, ...more },
    },
  });
const YAW_WARNING = "The show's limit on the yaw rate is left out.";

test("the warnings of a show from before omissions were stored become omissions, where they bear on safety", () => {
  const warnings = [
    "The show's cameras are left out.",
    "The show's geofence is left out. Draw it in the show's limits, or read it from GeoJSON or KML.",
    "The show's minDistanceM of -1 is out of range, and is left out.",
    YAW_WARNING,
    "Files with no rows of positions were left out: readme.txt, more.skyc and 2 more.",
    "Left out, since they are no drone's file: music.mp3.",
  ];
  const manifest = parseManifest(stored({ warnings }));
  expect(manifest.warnings).toEqual(warnings);
  expect(manifest.omissions).toEqual([
    { code: "geofenceLeftOut", params: {} },
    { code: "limitsNotApplied", params: { names: "minDistanceM" } },
    { code: "yawRateLeftOut", params: {} },
    { code: "filesLeftOut", params: { names: "more.skyc" } },
  ]);
  expect(JSON.parse(manifestText(manifest)).format).toBe(3);
  expect(parseManifest(manifestText(manifest))).toEqual(manifest);
});

test("a show that was found to have no omission keeps none", () => {
  const manifest = parseManifest(stored({ warnings: [YAW_WARNING], omissions: [] }));
  expect(manifest.omissions).toEqual([]);
});
