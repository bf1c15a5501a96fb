import { expect, test } from "vitest";
import { changeLimits, DEFAULT_LIMITS } from "#contract/limits/safety-limits.ts";
import { checkAltitudeOrder } from "./altitude-order.ts";

const change = (minAltitudeM, given) => () =>
  checkAltitudeOrder(changeLimits({ ...DEFAULT_LIMITS, minAltitudeM }, given), given);

test.each([
  [null, { minAltitudeM: 151 }, "minAltitudeM"],
  [20, { maxAltitudeM: 19 }, "maxAltitudeM"],
  [null, { preset: "indoor", minAltitudeM: 7 }, "minAltitudeM"],
])("from a lowest altitude of %j, %j is refused at %s", (lowestM, given, field) => {
  expect(change(lowestM, given)).toThrow(expect.objectContaining({ status: 400, fields: { field } }));
});

test("limits that were stored the wrong way round can still be changed, and put right", () => {
  for (const given of [{ minDistanceM: 1 }, { minAltitudeM: null }, { maxAltitudeM: 200 }, { preset: "indoor" }]) {
    expect(change(200, given)).not.toThrow();
  }
});
