import { expect, test } from "vitest";
import { memoryFileSet } from "#formats/files/open-file-set.ts";
import { detailsOf, importWith } from "#kit/import.ts";
import { vimdrones } from "./vimdrones.ts";

const CLEAN = "1 1.5 2.0 0.0 255 0 0\n2 2.5 -2.0 4.0 55 0 100\n";

test("frames count from 1 at 24 Hz, in metres with Y to the west", async () => {
  const { at, names, warnings } = await importWith(vimdrones, { "1.txt": CLEAN, "Read me.txt": "Enjoy" });
  expect(at(0, 0)).toMatchObject({ positionCm: [150, -200, 0], rgb: [255, 0, 0] });
  expect(at(0, 1 / 48)).toMatchObject({ positionCm: [200, 0, 200], rgb: [155, 0, 50] });
  expect(names).toEqual(["1"]);
  expect(detailsOf(warnings).join()).toMatch(/24 Hz was assumed.*Read me\.txt/);
});

test.each(
  Object.entries({
    "a byte-order mark": `\ufeff${CLEAN}`,
    CRLF: CLEAN.replaceAll("\n", "\r\n"),
    "UTF-16": Buffer.from(`\ufeff${CLEAN}`, "utf16le"),
    "big-endian UTF-16": Buffer.from(CLEAN, "utf16le").swap16(),
    "tabs and decimal commas": CLEAN.replaceAll(" ", "\t").replaceAll(".", ","),
    "blank rows": `\n \n${CLEAN.replaceAll("\n", "\n\t\t\n")}`,
    "a title and a header": `Drone 1\nframe x y z r g b\n${CLEAN}`,
    "quoted numbers": CLEAN.replace(/\S+/g, '"$&"'),
    "an extra column": CLEAN.replaceAll("\n", " 9\n"),
  }),
)("a file with %s gives the same show", async (_, saved) => {
  const files = { "1.txt": saved };
  expect(await vimdrones.recognises(await memoryFileSet(files))).toBe(true);
  expect((await importWith(vimdrones, files)).show).toEqual((await importWith(vimdrones, { "1.txt": CLEAN })).show);
});

test.each([
  ["3 1 2 3 255 0", "It has 6 of 7 values"],
  ["3\t1\t\t3\t255\t0\t0", 'y is "". Give a number'],
  ["3 1 0x2 3 255 0 0", 'y is "0x2". Give a number'],
  ["3 1 2 3 256 0 0", 'r is "256". Give a colour'],
  ["1 1 2 3 255 0 0", 'frame is "1". Give frames that count up'],
])("the line %j is refused with its entry and number", async (line, cause) => {
  const files = { "1.txt": CLEAN, "2.txt": `${CLEAN}\n${line}` };
  await expect(importWith(vimdrones, files)).rejects.toThrow(`2.txt, line 4: ${cause}`);
});

test("a broken first line is not taken for a title", async () => {
  await expect(importWith(vimdrones, { "1.txt": `x${CLEAN}` })).rejects.toThrow('1.txt, line 1: frame is "x1"');
});
