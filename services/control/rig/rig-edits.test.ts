import { expect, test } from "vitest";
import { newFixtures } from "#contract/api/rig-schemas.ts";
import { PLAIN_PAR } from "#model/lighting/built-in-profiles.ts";
import { RigEvaluator } from "#model/lighting/rig-evaluator.ts";
import { addFixtures, changeFixture, checkRigSize, deleteFixtures, patchRun, replaceProfile } from "./rig-edits.ts";
import { fixtureNotes, summariseRig } from "./rig-summary.ts";

const placement = { positionCm: { x: 1000, y: 0, z: 200 }, bearingDeg: 90 };
const profileOf = (name, modes, isStub = false) => ({
  ...{ name, isStub, manufacturer: "" },
  modes: Object.entries(modes).map(([name, footprints]) => ({ name, footprints, parts: [], channels: [] })),
});
const profiles = [profileOf("Bar", { Split: [4, 6], Wide: [300] }), profileOf("Stub", { Five: [5] }, true)];
const rigOf = (fixtures) => ({ profiles, fixtures, scenery: [], notes: [] });
const row = (options, rig = rigOf([])) => rigOf(addFixtures(rig, placement, newFixtures.parse(options)));
const changed = (rig, index, change) => rigOf(changeFixture(rig, placement, rig.fixtures[index].id, change));
const summary = (rig) => summariseRig({ id: "id", rig, placement });
const patchOf = (rig) =>
  summary(rig).fixtures.map(({ breaks }) => breaks.map((one) => `${one.universe}.${one.address}`).join());
const pars = { profile: PLAIN_PAR.name, mode: "RGB", count: 3 };

test("a row is placed and aimed in the stage frame, however the rig is turned", () => {
  const aim = { bearingDeg: 0, pitchDeg: 30 };
  const rig = row({ ...pars, positionCm: { x: 0, y: 0, z: 0 }, stepCm: { x: 0, y: 150, z: 0 }, aim });
  expect(summary(rig).fixtures[2]).toMatchObject({ name: "Plain PAR 3", positionCm: { x: 0, y: 300, z: 0 }, aim });
  // The rig's y axis points east, so north is its -x.
  const direction = new RigEvaluator(rig).evaluate(new Map(), null).beams.direction.slice(0, 3);
  expect([...direction]).toEqual([-Math.sqrt(0.75), 0, 0.5].map((value) => expect.closeTo(value)));
  for (const pitchDeg of [-90, -20, 90]) {
    const aim = { bearingDeg: 215, pitchDeg };
    expect(summary(changed(rig, 1, { aim })).fixtures[1]).toMatchObject({ aim, positionCm: { y: 150 } });
  }
});

test("a run goes on in the next universe where a fixture would not fit", () => {
  const rig = row({ ...pars, universe: 1, address: 507 });
  expect(patchOf(rig)).toEqual(["1.507", "1.510", "2.1"]);
  const ids = rig.fixtures.map(({ id }) => id.toUpperCase()).reverse();
  expect(patchOf(rigOf(patchRun(rig, ids, { universe: 4, address: 1 })))).toEqual(["4.7", "4.4", "4.1"]);
  expect(() => patchRun(rig, ids, { universe: 63_999, address: 507 })).toThrow("last universe");
  expect(() => deleteFixtures(rig, [ids[0], "gone"])).toThrow("no fixture gone");
});

test("an address past the end is refused, and shared slots are named", () => {
  const rig = row({ ...pars, universe: 1, address: 504 });
  expect(summary(rig).notes).toEqual([]);
  expect(() => changed(rig, 0, { address: 511 })).toThrow("up to 510");
  const wider = summary(changed(changed(rig, 2, { mode: "RGBW" }), 0, { address: 505 }));
  expect(wider.fixtures.map(({ faults }) => faults)).toEqual([["overlap"], ["overlap"], ["pastEnd"]]);
  expect(fixtureNotes(wider, wider.fixtures[0])[0].detail).toContain("Plain PAR 1 (1.505), Plain PAR 2 (1.507)");
  const unpatched = changed(rig, 0, { universe: null });
  expect(summary(unpatched).fixtures[0]).toMatchObject({ universe: null, address: null, faults: ["unpatched"] });
  expect(() => changed(unpatched, 0, { address: 1 })).toThrow("both");
});

test("further breaks follow the first, unless they were patched apart", () => {
  const rig = changed(row({ profile: "Bar" }), 0, { universe: 1, address: 1 });
  expect(patchOf(changed(rig, 0, { address: 11 }))).toEqual(["1.11,1.15"]);
  const apart = changed(rig, 0, { dmxBreak: 2, universe: 3 });
  expect(patchOf(changed(apart, 0, { address: 11 }))).toEqual(["1.11,3.5"]);
});

test("a replaced profile keeps the patch, in the mode of the same footprint", () => {
  const rig = row({ profile: "Stub", count: 2, universe: 1, address: 1 }, row({ profile: "Bar" }));
  expect(summary(rig).notes.map(({ code }) => code)).toEqual(["fixturesUnpatched", "fixturesWithoutProfile"]);
  expect(summary(rigOf(replaceProfile(rig, "Stub", PLAIN_PAR.name))).fixtures).toMatchObject([
    { profile: "Bar" },
    { mode: "Dimmer RGBW", address: 1, faults: [] },
    { mode: "Dimmer RGBW", address: 6, faults: [] },
  ]);
  expect(() => replaceProfile(rig, "Stub", "Bar", "RGB")).toThrow("Choose one of Split, Wide");
});

test("a rig cannot be edited past the limits of a file", () => {
  const [fixture] = row(pars).fixtures;
  checkRigSize(rigOf(Array(10_000).fill(fixture)));
  expect(() => checkRigSize(rigOf(Array(10_001).fill(fixture)))).toThrow("10,000 fixtures");
});
