import { expect, test } from "vitest";
import { DEFAULT_RULES } from "#contract/api/default-director-rules.ts";
import { DEFAULT_SHOT_SETTINGS } from "#contract/limits/shot-settings.ts";
import { eight, film, northAt } from "#kit/filming.ts";
import { readRules } from "../read-rules.ts";
import { scaleAt } from "./settings.ts";

const faultsOf = (shotSettings: object) => readRules(JSON.stringify({ shotSettings })).faults;

/** Changes to `shot` after half a second. */
function filmed(shot: string, settings: object, path = eight, forS = 5) {
  const before = (timeS, director) => {
    if (timeS === 0) director.rules = { ...DEFAULT_RULES, shotSettings: { [shot]: settings } };
    if (timeS === 0) director.choose(shot === "wing" ? "follow" : "wing");
    if (timeS >= 0.5 && director.shot !== shot) director.choose(shot);
  };
  return film({ path, forS, mode: "manual", before });
}

test("follow stands where its distance, height and speed curve put it, at once if its blend is a cut", () => {
  const speedCurve = [
    { speedMps: 0, scale: 1 },
    { speedMps: 20, scale: 3 },
  ];
  const { positionM, subjectM } = filmed(
    "follow",
    { distanceM: 10, heightM: 7, speedCurve, blendS: 0 },
    northAt(10),
    1,
  )[17];
  expect([...positionM.sub(subjectM)]).toEqual([0, 7, 20].map((lengthM) => expect.closeTo(lengthM, 1)));
  expect([-1, 5, 99].map((speedMps) => scaleAt(speedCurve, speedMps))).toEqual([1, 1.5, 3]);
});

test.each(Object.entries(DEFAULT_SHOT_SETTINGS))("every setting of %s changes its picture", (shot, defaults) => {
  expect(faultsOf({ [shot]: defaults })).toEqual([]);
  const base = shot === "cockpit" ? { distanceM: 1 } : {};
  const last = (settings: object) => filmed(shot, { ...base, ...settings }, eight, 3).at(-1);
  const usual = last({});
  for (const [name, value] of Object.entries(defaults)) {
    const { positionM, quaternion } = last({ [name]: name === "speedCurve" ? [{ speedMps: 0, scale: 9 }] : value + 9 });
    expect(positionM.distanceTo(usual.positionM) + quaternion.angleTo(usual.quaternion), name).toBeGreaterThan(0.01);
  }
});

test.each([
  [{ follow: { distanceM: -1 } }, "follow.distanceM: Give a number from 0 to 1000"],
  [{ overhead: { heightM: 0 } }, "overhead.heightM: Give a number from 1 to 1000"],
  [{ cockpit: { heightM: 1 } }, "cockpit.heightM: There is no such field"],
  [{ selfie: {} }, "selfie: There is no such field"],
  [{ wing: { speedCurve: [] } }, "wing.speedCurve: List at least one point"],
  [{ wing: { speedCurve: Array(2).fill({ speedMps: 1, scale: 1 }) } }, "wing.speedCurve: List at least one point"],
  [{ wing: { speedCurve: [{ speedMps: 1, scale: 0 }] } }, "wing.speedCurve[0].scale: Give a number from 0.1"],
])("a bad setting is named: %j", (settings, message) => {
  expect(faultsOf(settings)).toEqual([expect.stringContaining(`shotSettings.${message}`)]);
});
