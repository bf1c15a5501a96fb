import { expect, test } from "vitest";
import { isFlownByAircraft } from "./observed.ts";

const PLAYBACK = { showsPlan: false, isRecorded: false, isCompared: false, modes: ["playback"] };

test.each([
  ["playback, with aircraft on the field", { modes: ["playback", "live"] }, false],
  ["a rehearsal", { isCompared: true, modes: ["simulated"] }, false],
  ["the programme's plan during a flight", { isCompared: true, showsPlan: true, modes: ["live"] }, false],
  ["a flight", { isCompared: true, modes: ["live"] }, true],
  ["a flight beside simulated drones", { isCompared: true, modes: ["simulated", "live"] }, true],
  ["a fleet that is not heard", { isCompared: true, modes: [] }, true],
  ["a replayed flight", { isRecorded: true }, true],
])("pyro is only the plan, or else in colour: %s", (_name, circumstances, isOnlyPlanned) => {
  expect(isFlownByAircraft({ ...PLAYBACK, ...circumstances })).toBe(isOnlyPlanned);
});
