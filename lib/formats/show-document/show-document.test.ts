import fc from "fast-check";
import { expect, test } from "vitest";
import { anySections, keysFrom, showOf } from "#kit/curves.ts";
import { keysOf, sectionDocumentOf } from "#model/curves/keys.ts";
import { SectionPacker } from "#model/curves/section-packer.ts";
import { memorySource, plainEntry } from "../files/byte-source.ts";
import { utf8Stream } from "../files/entry-text.ts";
import { readShowDocument, writeShowDocument } from "./show-document.ts";

async function* chunksOf(text, size = 7) {
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}
const read = (text, size?) => readShowDocument(chunksOf(text, size));
const plain = (show) => ({
  ...show,
  tracks: show.tracks.map((t) => ({ ...t, sections: t.sections.map(sectionDocumentOf) })),
});
const withSections = (...sections) => JSON.stringify({ name: "S", tracks: [{ name: "Main", sections }] });
const withKey = (curve, key) => withSections({ droneId: 7, curves: { [curve]: [{ timeS: 1, value: 0 }, key] } });

test("a written show reads back the same, however its bytes are cut up", async () => {
  const name = fc.string({ unit: fc.constantFrom(...'a"\\{}[],:\n夜🎆') }).map((text) => `<${text}>`);
  await fc.assert(
    fc.asyncProperty(
      fc.array(anySections, { maxLength: 3 }),
      name,
      fc.integer({ min: 1, max: 500 }),
      async (tracks, name, size) => {
        const show = { ...showOf(...tracks), name, cues: [{ timeS: 1.5, name }] };
        for (const track of show.tracks) track.name = name;
        expect(plain(await read(Buffer.concat([...writeShowDocument(show)]), size))).toEqual(plain(show));
      },
    ),
    { numRuns: 40 },
  );
});

test("members come in any order, after a byte-order mark, with any line ends", async () => {
  const tracks = [
    { sections: [{ curves: { z: keysFrom([0, 1]), x: [] }, droneId: 3 }], name: "Late" },
    { sections: [] },
  ];
  const cues = [2, 1].map((timeS) => ({ name: "c", timeS }));
  const text = `\uFEFF${JSON.stringify({ tracks, cues, name: "S" }, null, "\t").replaceAll("\n", "\r\n")}`;
  expect(plain(await read(text, 1))).toEqual({
    name: "S",
    cues: cues.toReversed(),
    tracks: [
      { name: "Late", sections: [{ droneId: 3, isRecording: false, curves: { z: keysFrom([0, 1]) } }] },
      { name: "", sections: [] },
    ],
  });
});

test.each([
  [withKey("z", { timeS: 1, value: 0 }), 'Track 0 ("Main"), drone 7, curve z, key 1: timeS is 1. Times must ascend'],
  [withKey("z", { timeS: -1, value: 0 }), "key 1: timeS is -1. Give a number from 0 to 86400."],
  [withKey("g", { timeS: 2, value: 256 }), "curve g, key 1: value is 256. Give a number from 0 to 255."],
  [withKey("x", { timeS: 2, value: 1e7 + 1 }), "value is 10000001"],
  [withKey("x", { timeS: 2, value: 77 }).replace("77", "1e999"), "value is Infinity"],
  [withKey("x", { timeS: 2, value: "3" }), 'value is "3"'],
  [withKey("x", { timeS: 2 }), "value is missing"],
  [withKey("x", { timeS: 2, value: 0, interpolation: "cubic" }), 'is "cubic". Give one of linear, smooth, step.'],
  [withKey("x", { timeS: 2, value: 0, inSlope: null }), "inSlope is null"],
  [withKey("x", { timeS: 2, value: 0, ease: 1 }), 'key 1 has no field "ease"'],
  [withKey("height", {}), 'drone 7: there is no curve "height". Give one of x, y, z'],
  [withSections({ droneId: 1 }, { droneId: 1 }), "drone 1: it is in the track twice, as sections 0 and 1"],
  [
    withSections({ droneId: 1 }, { droneId: 65_536 }),
    "section 1: droneId is 65536. Give a whole number from 0 to 65535.",
  ],
  [withSections(5), "section 0: the section is 5"],
  ['{"tracks":[]}', "name is missing"],
  ['{"name":"S"}', "tracks is missing"],
  ['{"name":"S","tracks":{}}', "tracks is not a list (line 1, byte 21)"],
  ['{"name":"S","tracks":[],"tracks":[]}', '"tracks" twice'],
  ['{"name":"S","tracks":[],"cues":[{"timeS":-1,"name":"c"}]}', "cues[0].timeS is -1"],
  ['{"name":"S",\n"tracks":[{"sections":[{\n"droneId":1 "curves":{}}]}]}', "not valid JSON at line 3, byte 50"],
  ['{"name":"S","tracks":[]} x', 'at line 1, byte 25: it has "x" where the end belongs'],
  [Buffer.from('{"name":"\xd2\xb9\xbf\xd5"}', "latin1"), "not UTF-8"],
  ["", "it ends where { belongs"],
])("a refusal says what is wrong and where: %#", async (text, message) => {
  await expect(read(text)).rejects.toMatchObject({ status: 400, message: expect.stringContaining(message) });
});

test("a document that is cut short anywhere is refused", async () => {
  const text = withKey("z", { timeS: 2, value: 0 });
  for (let end = 0; end < text.length; end++)
    await expect(read(text.slice(0, end))).rejects.toMatchObject({ status: 400 });
});

test("too many tracks are a 413", async () => {
  const text = JSON.stringify({ name: "S", tracks: Array(1001).fill({ sections: [] }) });
  await expect(read(text, 4096)).rejects.toMatchObject({ status: 413 });
});

test("reading a file reports its progress", async () => {
  const entry = plainEntry("a.json", memorySource(Buffer.from(`{"name":"S",${" ".repeat(2 ** 19 - 24)}"tracks":[]}`)));
  const shares = [];
  await readShowDocument(utf8Stream(entry, (share) => shares.push(share)));
  expect(shares).toEqual([0.5, 1]);
});

test("a large show is spread over several packs, each section whole", () => {
  const packer = new SectionPacker();
  for (let droneId = 0; droneId < 1200; droneId++) {
    const builder = packer.beginSection(droneId);
    for (let timeS = 0; timeS < 1000; timeS++) builder.addKey(0, timeS, droneId);
  }
  const sections = packer.finish();
  expect(new Set(sections.map(({ pack }) => pack)).size).toBe(2);
  expect(sections.map((section) => keysOf(section, "x")[999].value)).toEqual(sections.map((_, i) => i));
});
