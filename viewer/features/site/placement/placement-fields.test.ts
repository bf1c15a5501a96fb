import { expect, test } from "vitest";
import { type Draft, Invalid } from "#ui/forms/use-form.ts";
import { changeFrom, originTexts, placementFields } from "./placement-fields.ts";

const origin = { latitude: 47.5, longitude: -19, altitudeM: 120 };
const show = { firstId: 0, placement: { offsetCm: { x: 150, y: 0, z: 0 }, bearingDeg: 0, origin } };

function wrongFields(draft: Draft): string[] {
  return Object.entries(placementFields(show, draft))
    .filter(([name, { saved = "", parse }]) => parse?.(draft[name] ?? saved) instanceof Invalid)
    .map(([name]) => name);
}

test("metres are sent as centimetres, and only what was typed is sent", () => {
  expect(changeFrom(show, { east: "−2.5", firstId: "100" })).toEqual({
    placement: { offsetCm: { x: 150, y: -250, z: 0 } },
    firstId: 100,
  });
  expect(changeFrom(show, { altitude: "5" }).placement).toEqual({ origin: { ...origin, altitudeM: 5 } });
  expect(changeFrom(show, { place: " " }).placement).toEqual({ origin: null });
});

test("an empty number is not 0", () => {
  expect(wrongFields({})).toEqual([]);
  expect(wrongFields({ up: "", place: "Budapest" })).toEqual(["up", "place"]);
});

test("a GPS origin needs its height, also when the file's location gives none", () => {
  expect(wrongFields({ altitude: "" })).toEqual(["altitude"]);
  expect(wrongFields(originTexts({ latitude: 1, longitude: 2 }))).toEqual(["altitude"]);
  expect(wrongFields(originTexts(null))).toEqual([]);
});
