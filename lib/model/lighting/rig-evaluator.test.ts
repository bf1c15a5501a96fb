import { expect, test } from "vitest";
import { PLAIN_MOVING_HEAD, PLAIN_PAR } from "./built-in-profiles.ts";
import { packMeshes, unpackMeshes } from "./mesh-pack.ts";
import type { Fixture } from "./rig.ts";
import { RigEvaluator } from "./rig-evaluator.ts";
import { fixtureState } from "./rig-state.ts";
import { rigFromStage, stageFromRig, translation } from "./transform.ts";

const UNKNOWN = { intensity: null, color: null, panDeg: null, tiltDeg: null, beamDeg: null };
const near = (values: number[]) => values.map((value) => expect.closeTo(value, 3));
const heard = (...slots: number[]) => new Map([[1, Uint8Array.from({ length: 512 }, (_, index) => slots[index] ?? 0)]]);
const word = (share: number) => [Math.round(share * 65_535) >> 8, Math.round(share * 65_535) & 255];
const head = (panDeg: number, tiltDeg: number, strobe = 0) =>
  heard(...word(0.5 + panDeg / 540), ...word(0.5 + tiltDeg / 270), 255, strobe, 255, 255, 0, 51);

function evaluatorOf(changes: Partial<Fixture> = {}): RigEvaluator {
  const addresses = [{ universe: 1, address: 1 }];
  const fixture = { id: "a", name: "", number: "", profile: PLAIN_MOVING_HEAD.name, mode: "RGB", addresses };
  return new RigEvaluator({ profiles: [], fixtures: [{ ...fixture, transform: translation(1, 2, 6), ...changes }] });
}

test("a hanging head shines down at rest, and pans and tilts by the right-hand rule", () => {
  const evaluator = evaluatorOf();
  const direction = (panDeg: number, tiltDeg: number) => [
    ...evaluator.evaluate(head(panDeg, tiltDeg), 0).beams.direction,
  ];
  expect(direction(0, 0)).toEqual(near([0, 0, -1]));
  expect(direction(0, 90)).toEqual(near([0, 1, 0]));
  expect(direction(90, 90)).toEqual(near([-1, 0, 0]));
  expect([...evaluator.state.beams.originM]).toEqual(near([1 - 0.18, 2, 6 - 0.37]));
  expect(fixtureState(evaluator.state, 0)).toEqual({
    intensity: 1,
    color: { r: 1, g: 0, b: 0.2 },
    panDeg: expect.closeTo(90, 1),
    tiltDeg: expect.closeTo(90, 1),
    beamDeg: 50,
  });
});

test("inverting pan or tilt reverses that axis alone", () => {
  const angles = (changes: Partial<Fixture>) => {
    const { panDeg, tiltDeg } = evaluatorOf(changes).evaluate(head(90, 45), 0).fixtures;
    return [Math.round(panDeg[0]), Math.round(tiltDeg[0])];
  };
  expect([angles({ invertPan: true }), angles({ invertTilt: true })]).toEqual([
    [-90, 45],
    [90, -45],
  ]);
});

test.each<[string, Partial<Fixture>]>([
  ["unpatched", { addresses: [null] }],
  ["in a universe that is not heard", { addresses: [{ universe: 2, address: 1 }] }],
  ["past the last slot", { addresses: [{ universe: 1, address: 504 }] }],
  ["with no such profile", { profile: "Other" }],
  ["with no such mode", { mode: "Other" }],
])("a fixture that is %s is unknown and dark, but has a body", (_, changes) => {
  const state = evaluatorOf(changes).evaluate(head(10, 10), 0);
  expect(fixtureState(state, 0)).toEqual(UNKNOWN);
  expect([state.beams.intensity.some(Boolean), state.parts.list[0].model !== undefined]).toEqual([false, true]);
});

test("the state owes nothing to earlier calls", () => {
  const evaluator = evaluatorOf();
  evaluator.evaluate(head(100, 50), 3);
  expect(evaluator.evaluate(new Map(), 0)).toEqual(evaluatorOf().state);
});

test("a strobe flashes at its rate, in any order of times, and counts as open with no time", () => {
  const evaluator = evaluatorOf();
  const at = (timeS: number | null) => evaluator.evaluate(head(0, 0, 10), timeS).beams.intensity[0];
  expect([7.01, 0.5, 0.01, -0.99, 7.2, null].map(at)).toEqual([1, 0, 1, 1, 0, 1]);
});

test("a PAR with no dimmer takes its intensity from its colours, and has no pan", () => {
  const evaluator = evaluatorOf({ profile: PLAIN_PAR.name, mode: "RGBW" });
  const at = (...slots: number[]) => fixtureState(evaluator.evaluate(heard(...slots), 0), 0);
  expect(at(0, 51, 0, 0)).toEqual({ ...UNKNOWN, intensity: 0.2, color: { r: 0, g: 1, b: 0 }, beamDeg: 25 });
  expect(at(255, 0, 0, 255)).toMatchObject({ intensity: 1, color: { r: 1, g: 0.5, b: 0.5 } });
  expect(at().intensity).toBe(0);
});

test("the rig's x is east and its y north, until a bearing turns it clockwise", () => {
  const positionCm = { x: 10, y: 20, z: 30 };
  const on = (bearingDeg: number) => stageFromRig(translation(1, 2, 3), { positionCm, bearingDeg });
  expect(on(0)).toEqual({ x: 210, y: 120, z: 330 });
  expect(Object.values(on(90))).toEqual(near([-90, 220, 330]));
  expect(rigFromStage(on(33), { positionCm, bearingDeg: 33 })).toEqual(near([1, 2, 3]));
});

test("meshes come back from a pack, wherever it lies in memory", () => {
  const meshes = new Map([["a", { positions: Float32Array.of(1, 2, 3.5), indices: Uint32Array.of(0, 0, 0) }]]);
  expect(unpackMeshes(Uint8Array.of(0, ...packMeshes(meshes)).subarray(1))).toEqual(meshes);
});

test("whatever was evaluated before, the state is that of the levels and the time alone", () => {
  const fixtures = [1, 11].map((address) => ({
    ...{ id: `${address}`, name: "", number: "", profile: PLAIN_MOVING_HEAD.name, mode: "RGB" },
    ...{ addresses: [{ universe: 1, address }], transform: translation(address, 2, 6) },
  }));
  const used = new RigEvaluator({ profiles: [], fixtures });
  const slots = new Uint8Array(512);
  let seed = 1;
  const random = (below: number): number => {
    seed = (seed * 48_271) % 0x7fffffff;
    return seed % below;
  };
  for (let step = 0; step < 600; step++) {
    slots[random(20)] = random(2) * random(256);
    const levels = new Map(random(10) === 0 ? [] : [[1, slots]]);
    const timeS = random(5) === 0 ? null : step / 7;
    expect(used.evaluate(levels, timeS)).toEqual(new RigEvaluator({ profiles: [], fixtures }).evaluate(levels, timeS));
  }
});
