import { MCAP_MAGIC } from "@mcap/core";
import { describe, expect, test } from "vitest";
import { zipOf } from "#kit/import.ts";
import { readFenceFile } from "../fences/fence-file.ts";
import { memoryFileSet } from "../files/open-file-set.ts";
import { readGpsLog } from "../gps-logs/read-gps-log.ts";
import { readSlotCsv } from "../slots/slot-csv.ts";
import { recognise } from "./detect-format.ts";
import { namingMisplacedShow } from "./misplaced-show.ts";

const CSV = "Time [msec],x [m],y [m],z [m],Red,Green,Blue\n0,1,2,3,255,0,0\n250,1,2,4,255,0,0\n";
const READERS = {
  "a GPS track": (bytes: Uint8Array) => readGpsLog(bytes),
  fences: (bytes: Uint8Array) => readFenceFile(bytes, { latitude: 47, longitude: 8, altitudeM: 0 }),
  slots: (bytes: Uint8Array) => readSlotCsv(bytes, Uint16Array.of(1)),
};

function refusalOf(read: (bytes: Uint8Array) => unknown, file: string | Uint8Array) {
  const bytes = Buffer.from(file);
  return namingMisplacedShow(bytes, "flights/given", () => read(bytes)).catch((error) => error.reason);
}

describe.each(Object.entries(READERS))("given as %s", (_, read) => {
  test.each([
    ["fileIsRecording", async () => Uint8Array.of(...MCAP_MAGIC, 1, 0, 0)],
    ["fileIsShow", async () => '{"tracks":[]}'],
    ["fileIsShow", async () => CSV],
    ["fileIsShow", () => zipOf({ "1.csv": CSV, "2.csv": CSV })],
  ])("a show or a recording is named, with the way to import it (%#)", async (code, file) => {
    const detail = expect.stringMatching(/^given: .*swarmstage import/);
    expect(await refusalOf(read, await file())).toMatchObject({ code, detail });
  });
});

test("a broken file of the right kind keeps its own refusal", async () => {
  expect((await refusalOf(READERS["a GPS track"], "lat,lon\n147,8\n147,9\n")).detail).toMatch(/not on Earth/);
  expect((await refusalOf(READERS.fences, "<kml></kml>")).code).toBe("fenceFileNoPolygon");
});

test.each([
  ["foreignMusic", async () => "ID3\x04\0\0"],
  ["foreignPicture", async () => Buffer.from("\x89PNG\r\n", "latin1")],
  ["foreignGltf", async () => "glTF\x02\0\0\0"],
  ["gpsLogIsNoShow", () => zipOf({ "wpmz/template.kml": "<kml/>", "wpmz/waylines.wpml": "<kml/>" })],
])("a file given as a show is sent where it belongs: %s", async (code, file) => {
  await expect(recognise(await memoryFileSet({ given: await file() }))).rejects.toMatchObject({ reason: { code } });
});
