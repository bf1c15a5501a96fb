import { expect, test } from "vitest";
import { AircraftActivity } from "./aircraft-activity.ts";

const DOUBT_S = 900;
const [armed, disarmed] = [{ isArmed: true }, { isArmed: false, saysAirborne: false }];

/** Each step is `[timeS, what is seen, whether it counts as flying]`. */
// biome-ignore format: a table of flights
const FLIGHTS = {
  "flies from arming until it is back on the ground": [
    [0, disarmed, false], [1, armed, true], [300, armed, true], [310, { ...armed, upM: 20 }, true], [400, disarmed, false]],
  "that is left armed after landing has landed": [
    [0, armed, true], [9, { ...armed, upM: 20 }, true], [20, { ...armed, upM: 2 }, true], [21, armed, false], [99, armed, false]],
  "that is left armed and never flies stops counting, until it takes off": [
    [0, armed, true], [899, armed, true], [900, armed, false], [950, { ...armed, upM: 5 }, true]],
  "that is armed after a long wait counts afresh": [[0, disarmed, false], [2000, armed, true], [2899, armed, true]],
  "that says it has landed on higher ground has": [
    [0, { ...armed, saysAirborne: true, upM: 30 }, true], [9, { ...armed, saysAirborne: false, upM: 6 }, false]],
  "that says it is in the air flies however still it is": [
    [0, { ...armed, saysAirborne: true }, true], [5000, { ...armed, saysAirborne: true }, true]],
  "that is carried up a slope disarmed does not fly": [[0, disarmed, false], [30, { ...disarmed, northM: 40, upM: 9 }, false]],
  "that is lost in the air counts for a limited time": [
    [0, { ...armed, upM: 40 }, true], [899, { isLost: true, heardAtMs: 0 }, true], [900, { isLost: true, heardAtMs: 0 }, false]],
  "that is switched off on the ground does not count": [[0, disarmed, false], [9, { isLost: true }, false]],
  "with no flags flies by its height": [[0, {}, false], [1, { upM: 1 }, false], [2, { upM: 2 }, true], [9, {}, false]],
  "with no flags that is first seen high up flies": [[0, { upM: 50 }, true], [60, {}, false]],
  "with no flags that stands in a hollow takes off from there": [[0, { upM: -20 }, false], [9, { upM: -15 }, true]],
  "with no flags that is set down on a slope settles there": [
    [0, {}, false], [9, { upM: 6 }, true], [908, { upM: 6 }, true], [909, { upM: 6 }, false], [920, { upM: 9 }, true]],
  "that a new origin lifts does not fly": [[0, {}, false], [1, { upM: 30, isCut: true }, false], [2, { upM: 30 }, false]],
  "that has no position flies once armed": [[0, { ...armed, upM: Number.NaN }, true], [9, { ...disarmed, upM: Number.NaN }, false]],
};

test.each(Object.entries(FLIGHTS))("an aircraft %s", (_, steps) => {
  const activity = new AircraftActivity(DOUBT_S * 1000);
  const counted = steps.map(([timeS, seen]) =>
    activity.observe({ northM: 0, eastM: 0, upM: 0, heardAtMs: timeS * 1000, ...seen }, timeS * 1000),
  );
  expect(counted).toEqual(steps.map(([, , isFlying]) => isFlying));
});
