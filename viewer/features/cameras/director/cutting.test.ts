import fc from "fast-check";
import { Vector3 } from "three";
import { expect, test } from "vitest";
import { DEFAULT_RULES } from "#contract/api/default-director-rules.ts";
import type { Rule } from "#contract/api/director-rules.ts";
import { cutsOf, film, northAt } from "#kit/filming.ts";
import type { Director } from "./director.ts";
import { createSubject, type Situation } from "./motion/situation.ts";

const cutList = (frames: ReturnType<typeof film>) => cutsOf(frames).map(({ shot, timeS }) => [shot, +timeS.toFixed(1)]);
const tower = { name: "tower", positionM: new Vector3(0, 40, -200) };

function bankFrom(startS: number, bankDeg = 35) {
  return (timeS: number, _: Director, { subject }: Situation) => {
    subject.attitude = { headingRad: 0, pitchRad: 0, rollRad: timeS >= startS ? (bankDeg * Math.PI) / 180 : 0 };
  };
}

function withRule(rule: Rule) {
  return (timeS: number, director: Director) => {
    if (timeS === 0) director.rules = { ...DEFAULT_RULES, rules: [rule] };
  };
}

const wobble = (sizeMps: number, radPerS: number) => (timeS: number) =>
  new Vector3(timeS + (sizeMps / radPerS) * Math.sin(radPerS * timeS), 20, 0);
const slow = (until?: number, debounceS?: number): Rule => ({
  name: "slow",
  when: [{ reading: "speedMps", below: 1, until }],
  debounceS,
  shots: [{ shot: "orbit" }],
});

test("speed wobbling around a threshold gives at most one cut in 2 s, even with no hysteresis or debounce", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 20 }), (tenths, radPerS) => {
      const cuts = cutsOf(film({ path: wobble(tenths / 10, radPerS), forS: 15, before: withRule(slow()) }));
      expect(cuts.length).toBeGreaterThan(2);
      for (let at = 1; at < cuts.length; at++) expect(cuts[at].timeS - cuts[at - 1].timeS).toBeGreaterThan(1.999);
    }),
    { numRuns: 8 },
  );
});

test("hysteresis holds a shot through a wobble, and debounce ignores one", () => {
  const cutsWith = (rule: Rule) => cutsOf(film({ path: wobble(0.3, 4), forS: 15, before: withRule(rule) })).length;
  expect([cutsWith(slow(1.5)), cutsWith(slow(undefined, 1))]).toEqual([1, 0]);
});

test.each(["manual", "automatic"] as const)("in %s mode, a lock on a place that is gone ends for good", (mode) => {
  const before = (timeS: number, director: Director) => {
    if (timeS === 0) director.mode = mode;
    if (timeS === 0) director.lockOn(tower);
    if (timeS === 1) director.release("another");
    if (timeS === 3) director.release(tower.name);
  };
  expect(cutList(film({ path: northAt(2), forS: 20, before }))).toEqual([["follow", 3]]);
});

test("a bank over 30° gives 2 s of the wing shot, and then the shot before", () => {
  const cutsAt = (bankDeg: number) => cutList(film({ path: northAt(2), forS: 12, before: bankFrom(3, bankDeg) }));
  expect(cutsAt(-35)).toEqual([
    ["wing", 3.2],
    ["follow", 5.2],
  ]);
  expect(cutsAt(29)).toEqual([]);
});

test("with no attitude in the data, the bank is that of the turn", () => {
  const circle = (radiusM: number) => (timeS: number) =>
    new Vector3(radiusM, 30, 0).applyAxisAngle(new Vector3(0, 1, 0), (15 * timeS) / radiusM);
  // At 15 m/s, 30° is a radius of 39.7 m.
  expect([38, 42].map((radiusM) => cutsOf(film({ path: circle(radiusM), forS: 3 }))[0]?.shot)).toEqual([
    "wing",
    undefined,
  ]);
});

test("a cue plays overhead for 3 s, target lock for 5 s, and then follows", () => {
  const frames = film({
    path: northAt(2),
    forS: 25,
    before: (timeS, _, situation) => (situation.cues = timeS === 4 ? ["finale"] : []),
  });
  expect(cutList(frames)).toEqual([
    ["overhead", 4],
    ["targetLock", 7],
    ["follow", 12],
  ]);
});

test("a named cue's untimed shot stays, and other cues are ignored", () => {
  const frames = film({
    path: northAt(2),
    forS: 15,
    before(timeS, director, situation) {
      withRule({ name: "finale", cue: "finale", shots: [{ shot: "orbit" }] })(timeS, director);
      situation.cues = { 3: ["opening"], 6: ["finale"] }[timeS] ?? [];
    },
  });
  expect(cutList(frames)).toEqual([["orbit", 6]]);
});

test.each(["waypoints", "pointsOfInterest"])("one of the %s is locked from 50 m before it to 65 m after", (kind) => {
  const frames = film({ path: northAt(40), forS: 7.9, situation: { [kind]: [tower] } });
  expect(cutList(frames)).toEqual([
    ["targetLock", 4],
    ["follow", 6.6],
  ]);
});

test("a hover, a long straight and a swarm each have their shots", () => {
  const shotsOf = (speedMps: number, isGroup = false) =>
    cutsOf(
      film({
        path: northAt(speedMps),
        forS: 30,
        fps: 5,
        situation: { subject: { ...createSubject(), isGroup } },
      }),
    ).map(({ shot }) => shot);
  expect(shotsOf(0.5)).toEqual(["cockpit", "follow"]);
  expect(shotsOf(10)).toEqual(["overhead", "follow", "cockpit", "follow"]);
  expect(shotsOf(0, true)).toEqual(["orbit", "audience"]);
});

test("a person's choice is taken inside the minimum stay, holds off the rules, and is returned to", () => {
  const frames = film({
    path: northAt(2),
    forS: 26,
    before(timeS, director, situation) {
      bankFrom(timeS < 10 ? 3 : 20)(timeS, director, situation);
      if (timeS === 4) director.choose("overhead");
      situation.cues = timeS === 8 ? ["ignored"] : [];
    },
  });
  expect(cutList(frames)).toEqual([
    ["wing", 3.2],
    ["overhead", 4],
    ["wing", 20.2],
    ["overhead", 22.2],
  ]);
});

test("manual mode never cuts, and suggest mode only when the suggestion is accepted", () => {
  const manual = film({ path: northAt(2), forS: 6, mode: "manual", before: bankFrom(3) });
  expect(manual.filter(({ shot, suggestion }) => shot !== "follow" || suggestion)).toEqual([]);
  const frames = film({
    path: northAt(2),
    forS: 8,
    mode: "suggest",
    before(timeS, director, situation) {
      bankFrom(3)(timeS, director, situation);
      if (timeS === 1 || timeS === 4) director.accept();
    },
  });
  expect(frames[3.5 * 30].suggestion).toEqual({ shot: "wing", rule: "bank" });
  expect(cutList(frames)).toEqual([["wing", 4]]);
  expect(frames.at(-1)?.suggestion?.shot).toBe("follow");
});
