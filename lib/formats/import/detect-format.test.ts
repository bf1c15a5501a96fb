import { readFileSync } from "node:fs";
import { MCAP_MAGIC } from "@mcap/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { corpusPath, describeWithCorpus } from "#kit/corpus.ts";
import { damaged, detailsOf, type Files, farthest, importWith, zipOf } from "#kit/import.ts";
import { danceOf, drotekFile, path3File, pathFile } from "#kit/import-samples.ts";
import { stemOf } from "../files/entry-names.ts";
import { ImportError } from "../files/import-error.ts";
import { memoryFileSet, openFileSet } from "../files/open-file-set.ts";
import { csv } from "./csv/csv.ts";
import { recognise } from "./detect-format.ts";
import { drotek } from "./drotek/drotek.ts";
import { dssPath } from "./dss-path/path.ts";
import { dssPath3 } from "./dss-path/path3.ts";
import { readShow } from "./read-show.ts";
import { skyc } from "./skyc/skyc.ts";
import { vimdrones } from "./vimdrones/vimdrones.ts";
import { vviz } from "./vviz/vviz.ts";

const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, "utf16le");
const formatOf = async (files: Files) => recognise(await memoryFileSet(files));
const expectedOf = (name: string) => JSON.parse(readFileSync(corpusPath(`${name}.expected.json`), "utf8"));

const DOCUMENT = JSON.stringify({
  tracks: [{ name: "T", sections: [5, 7].map((droneId) => ({ droneId, curves: { x: [{ timeS: 0, value: 1 }] } })) }],
  name: "终曲",
});
const CSV = "Time [msec],x [m],y [m],z [m],Red,Green,Blue\n0,1,2,3,255,0,0\n250,1,2,4,255,0,0\n";
const BARE_CSV = CSV.slice(CSV.indexOf("\n") + 1);
const SAMPLES = [
  { format: dssPath, content: pathFile([1, 2, 3, 255, 0, 0], [4, 5, 6, 0, 0, 255]) },
  { format: dssPath3, content: path3File([{ kind: 1, rateHz: 4, body: pathFile([1, 2, 3], [4, 5, 6]) }]) },
  { format: vimdrones, content: "1 1.5 2 0 255 0 0\n2 2.5 -2 4 55 0 100\n" },
  { format: drotek, content: drotekFile(danceOf(3, [[0, 1, 2, 3]], [[0, 255, 0, 0, 0]])) },
];

test.each(SAMPLES)("$format.name is told by content, bare or zipped", async ({ format, content }) => {
  expect(await formatOf({ "wrong.mcap": content })).toBe(format);
  expect(await formatOf({ "wrong.csv": await zipOf({ "show/1": content, "Read me.txt": "Enjoy" }) })).toBe(format);
});

test.each(SAMPLES)("damaged $format.name gives a show or an ImportError", async ({ format, content }) => {
  const property = fc.asyncProperty(damaged(Buffer.from(content)), async (bytes) => {
    await importWith(format, { 1: bytes }).catch((error) => expect(error).toBeInstanceOf(ImportError));
  });
  await fc.assert(property, { numRuns: 300 });
});

test("a damaged Drotek dance gives a show or an ImportError", async () => {
  const dance = Uint8Array.from(danceOf(3, [[0, 1, 2, 3]], [[0, 255, 0, 0, 0]]));
  const property = fc.asyncProperty(damaged(dance), async (bytes) => {
    const files = { 1: drotekFile([...bytes]) };
    await importWith(drotek, files).catch((error) => expect(error).toBeInstanceOf(ImportError));
  });
  await fc.assert(property, { numRuns: 300 });
});

test("a CSV is not taken for PATH in UTF-16, nor for Vimdrones with tabs", async () => {
  for (const text of [CSV, BARE_CSV, CSV.replaceAll(",", "\t"), BARE_CSV.replaceAll(",", "\t")]) {
    expect(await formatOf({ "1.txt": text })).toBe(csv);
    expect(await formatOf({ "1.txt": utf16(text) })).toBe(csv);
  }
});

test("a table with tabs whose first column counts drones is not taken for Vimdrones", async () => {
  const text = "drone,frame,x,y,z,r,g,b\n1,1,0,0,0,9,9,9\n2,1,5,0,0,9,9,9\n".replaceAll(",", "\t");
  expect(await formatOf({ "show.txt": text })).toBe(csv);
});

test("our own document is read in any order, after a byte-order mark and in UTF-16", async () => {
  for (const content of [DOCUMENT, `\ufeff\n ${DOCUMENT}`, utf16(DOCUMENT), await zipOf({ a: DOCUMENT })]) {
    const { show } = await readShow(await memoryFileSet({ upload: content }), { firstId: 100 });
    expect([show.name, ...show.tracks[0].sections.map(({ droneId }) => droneId)]).toEqual(["终曲", 100, 102]);
  }
});

test("our own document is told even when its tracks come after thousands of cues", async () => {
  const cues = Array.from({ length: 5000 }, (_, timeS) => ({ timeS, name: '"show": {' }));
  expect(await formatOf({ upload: JSON.stringify({ cues, name: "Long", tracks: [] }) })).toBe("json");
});

test("MCAP is told by its magic, and is not read as curves", async () => {
  const fileSet = await memoryFileSet({ upload: Uint8Array.from(MCAP_MAGIC) });
  expect(await recognise(fileSet)).toBe("mcap");
  await expect(readShow(fileSet)).rejects.toThrow("It is a recording");
});

test.each(["Dear all, the show is off.", '{"other":{"tracks":[]}}', "\x89PNG\r\n\x1a\n and the rest of a picture"])(
  "%j is refused with the list of formats",
  async (content) => {
    const message = expect.stringMatching(/^upload: It is in no format.*VVIZ.*PATH3.*MCAP/);
    await expect(formatOf({ upload: content })).rejects.toMatchObject({ status: 400, message });
  },
);

describeWithCorpus("real show files", () => {
  test.each([
    ["skyc/test-show.skyc", skyc],
    ["skyc/test-show-with-assets.skyc", skyc],
    ["vviz/GENERATED-by-drotek-exporter.vviz", vviz],
    ["drotek/iostar_json_gcs_valid.json", drotek],
    ["dss-path/vimdrones-ugcs-dss.zip", dssPath],
    ["vimdrones/vimdrones-raw-format.zip", vimdrones],
    ["tlog/vtol.tlog", "tlog"],
    ["tlog/battery_status.tlog", "tlog"],
    ["tlog/ardusub-qgc-bad-crc.tlog", "tlog"],
  ])("%s is recognised", async (name, format) => {
    expect(await recognise(await openFileSet([corpusPath(name)], "upload"))).toBe(format);
  });

  test.each([
    ["dss-path/vimdrones-ugcs-dss.zip", dssPath],
    ["vimdrones/vimdrones-raw-format.zip", vimdrones],
  ])("%s plays within 1 cm and 2/255", { timeout: 60_000 }, async (name, format) => {
    const { at, names, player } = await importWith(format, corpusPath(name));
    const { droneCount, duration, samples } = expectedOf(name);
    expect(names).toHaveLength(droneCount);
    expect(player.durationS).toBeCloseTo(duration, 5);
    expect(samples.length).toBeGreaterThan(0);
    for (const { entry, t, pos, rgb } of samples) {
      const drone = at(names.indexOf(stemOf(entry)), t);
      expect(farthest(drone.positionCm, [pos[0] * 100, -pos[1] * 100, pos[2] * 100])).toBeLessThanOrEqual(1);
      expect(farthest(drone.rgb, rgb)).toBeLessThanOrEqual(2);
    }
  });

  test("the Drotek show plays within 1 cm and 2/255", async () => {
    const name = "drotek/iostar_json_gcs_valid.json";
    const { at, names, header, warnings } = await importWith(drotek, corpusPath(name));
    const { drones } = expectedOf(name);
    expect(names).toHaveLength(drones.length);
    for (const { index, position_events, color_events, yaw_events } of drones) {
      for (const { frame, xyz } of position_events) {
        const [east, north, up] = xyz.map((metres: number) => metres * 100);
        expect(farthest(at(index, frame / 24).positionCm, [north, east, up])).toBeLessThanOrEqual(1);
      }
      for (const { frame, rgbw } of color_events) {
        const rgb = rgbw.slice(0, 3).map((share: number) => share * 255);
        expect(farthest(at(index, frame / 24).rgb, rgb)).toBeLessThanOrEqual(2);
      }
      for (const { frame, angle } of yaw_events) expect(at(index, frame / 24).yawDeg).toBe(angle);
    }
    expect(header.limits).toMatchObject({ minDistanceM: 1.5, maxClimbMps: 3.5 });
    expect(detailsOf(warnings).join()).toContain("Pyro");
  });
});
