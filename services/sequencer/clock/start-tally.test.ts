import { expect, test } from "vitest";
import { TELEMETRY } from "#contract/telemetry/fields.ts";
import { StartTally } from "./start-tally.ts";

/** Each row's values, for aircraft 1, 2 and so on. */
function samplesOf(rows) {
  const columns = (values) => ({ ids: Uint16Array.from(values, (_, i) => i + 1), values: Float64Array.from(values) });
  return Object.fromEntries(Object.entries(rows).map(([name, values]) => [name, columns(values)]));
}

test("an aircraft that does not say, or has fallen silent, is not counted as authorised", () => {
  const tally = new StartTally();
  expect(tally.count(null, 0)).toBeUndefined();
  tally.hear([6], samplesOf({ authorisation: [1, 1, 0, 2, 3] }), 0);
  expect(tally.count(null, 100).authorisation).toEqual({ live: 2, rehearsal: 1, lights: 1, none: 1, unknown: 1 });
  tally.hear([], samplesOf({ authorisation: [1] }), 6000);
  expect(tally.count(null, 6000)).toMatchObject({ aircraft: 6, authorisation: { live: 1, unknown: 5 } });
  expect(tally.count(null, 37_000)).toBeUndefined();
});

test("it names those with another start time or clock, and not those that only round differently", () => {
  const tally = new StartTally();
  const showClockS = [-60, -61, -59, -61, -90, TELEMETRY.showClockS.unknown, -60];
  const showStartGpsMs = [5000, 5000, 5020, 6000, 5000, 0, TELEMETRY.showStartGpsMs.unknown];
  tally.hear([], samplesOf({ showClockS, showStartGpsMs }), 0);
  expect(tally.count(-58, 2000)).toMatchObject({ withoutStart: 1, differing: 2, differingIds: [4, 5] });
});
