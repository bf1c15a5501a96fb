import { expect, test } from "vitest";
import { detailsOf, importWith } from "#kit/import.ts";
import { path3File, pathFile } from "#kit/import-samples.ts";
import { dssPath } from "./path.ts";
import { dssPath3 } from "./path3.ts";

const PATH = pathFile([100, 200, 0, 255, 0, 0], [300, -200, 400, 55, 0, 100]);
const POSITIONS = { kind: 1, rateHz: 8, body: pathFile([10, 20, 0], [30, -20, 40]) };
const COLORS = { kind: 2, rateHz: 2, body: Uint8Array.of(200, 0, 0, 0, 0, 200) };

test("PATH plays at 4 Hz with Y to the west, and says what it assumed and left out", async () => {
  const files = { "APM-10.PATH": PATH, "APM-2.PATH": PATH, "notes.pdf": "%PDF-1.7 and so on" };
  const { at, names, warnings } = await importWith(dssPath, files);
  expect(at(0, 0).positionCm).toEqual([100, -200, 0]);
  expect(at(1, 0.125)).toMatchObject({ positionCm: [200, 0, 200], rgb: [155, 0, 50] });
  expect(names).toEqual(["APM-2", "APM-10"]);
  expect(detailsOf(warnings).join()).toMatch(/4 Hz was assumed.*north.*notes\.pdf/);
});

test("a frame rate that is given is used without a warning", async () => {
  const { player, warnings } = await importWith(dssPath, { "1.PATH": PATH }, { frameRateHz: 2 });
  expect(player.durationS).toBe(0.5);
  expect(detailsOf(warnings).join()).not.toContain("Hz");
});

test.each([
  [PATH.subarray(0, 20), "It has 20 bytes"],
  [new Uint8Array(), "It has 0 bytes"],
  [pathFile([0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 256, 0]), "Record 2 has a colour outside"],
])("a broken PATH file among good ones is refused by name (%#)", async (bytes, cause) => {
  await expect(importWith(dssPath, { "1.PATH": bytes, "2.PATH": PATH })).rejects.toThrow(`1.PATH: ${cause}`);
});

test("PATH3 honours its unit, its sizes and each section's rate, and skips unknown sections", async () => {
  const unknown = { kind: 9, rateHz: 1, body: Uint8Array.of(1, 2, 3, 4, 5) };
  const file = path3File([unknown, POSITIONS, COLORS], { unitMm: 20, padding: 3 });
  const { at, warnings } = await importWith(dssPath3, { "DSS-1.PATH3": file });
  expect(at(0, 0.125)).toMatchObject({ positionCm: [60, 40, 80], rgb: [150, 0, 50] });
  expect(detailsOf(warnings).join()).toContain("unknown type 9");
});

test.each([
  [path3File([POSITIONS, COLORS]).subarray(0, -1), "cut short, at 47 of 48 bytes"],
  [path3File([COLORS]), "no positions"],
  [path3File([{ ...POSITIONS, rateHz: 0 }]), "a rate of 0"],
  [path3File([POSITIONS, POSITIONS]), "two sections"],
  [path3File([POSITIONS], { unitMm: 0 }), "unit of length is 0"],
  [path3File([POSITIONS]).fill(4, 2, 3), "version 4"],
])("a broken PATH3 file is refused with its cause (%#)", async (bytes, cause) => {
  await expect(importWith(dssPath3, { "1.PATH3": bytes })).rejects.toThrow(cause);
});
