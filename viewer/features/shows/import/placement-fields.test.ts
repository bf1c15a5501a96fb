import { expect, test } from "vitest";
import { changeFrom, fieldsOf } from "./placement-fields.ts";

const origin = { latitude: 47.5, longitude: -19, altitudeM: 120 };
const opened = fieldsOf({ firstId: 0, placement: { offsetCm: { x: 150, y: 0, z: 0 }, bearingDeg: 0, origin } });

test("metres are sent as centimetres, and only what was changed is sent", () => {
  expect(changeFrom(opened, { ...opened, east: "−2.5", firstId: "100" })).toEqual({
    placement: { offsetCm: { x: 150, y: -250, z: 0 } },
    firstId: 100,
  });
  expect(changeFrom(opened, { ...opened, altitude: "5" }).placement).toEqual({ origin: { ...origin, altitudeM: 5 } });
  expect(changeFrom(opened, { ...opened, place: " " }).placement).toEqual({ origin: null });
});
