import { create } from "@bufbuild/protobuf";
import { describe, expect, test } from "vitest";
import { describeReadinessReason, READINESS_ORDER, readinessReasonOf } from "#contract/health/readiness-reasons.ts";
import { CrewCommandSchema, DronePresence } from "#proto";
import { applyCommand } from "./crew-commands.ts";
import { crewRecord, currentRecord, EMPTY_RECORD } from "./crew-record.ts";
import { withGrounding, withoutGrounding } from "./groundings.ts";
import { judgeReadiness } from "./judge-readiness.ts";

const { ON_GROUND, AIRBORNE, UNPLACED, LOST } = DronePresence;
const STATES = { error: "fault", warning: "warning", info: "unknown" };
const ANA = { name: "Ana", time: "2026-07-01T21:00:00.000Z" };
const RECORDER = { isOn: true, isFailing: false, freeBytes: 9e9, neededBytes: 1.85e9, isSpaceLow: false };
const range = (count) => Array.from({ length: count }, (_, id) => id);

/** Drone N is healthy, and stands on its slot, 3 N metres north, unless `changes[N]` says otherwise. */
function factsOf(ids, changes = {}, { launch = null, downServices = [], ...fleet } = {}) {
  const usual = { presence: ON_GROUND, eastM: 0, headingDeg: 350, reasons: [] };
  const drones = ids.map((id) => ({ id, ...usual, ...changes[id] }));
  const health = drones.flatMap(({ id, reasons }) => {
    const state = reasons?.length ? STATES[readinessReasonOf(reasons[0]).severity] : "ready";
    return reasons ? [{ state, reasons, ids: Uint16Array.of(id) }] : [];
  });
  const columns = {
    ids: Uint16Array.from(ids),
    presences: Uint8Array.from(drones, ({ presence }) => presence),
    positionsCm: Float32Array.from(drones.flatMap(({ id, eastM }) => [id * 300, eastM * 100, 250])),
    headingsDeg: Float32Array.from(drones, ({ headingDeg }) => headingDeg),
  };
  return {
    fleet: { ...columns, health, unheardIds: new Uint16Array(), simulatedIds: [], names: new Map(), ...fleet },
    launch,
    recorder: RECORDER,
    groundings: [],
    downServices,
  };
}

function showOf(ids, { verdict = "passed", headingDeg = 350, ...more } = {}) {
  const launch = {
    ...{ show: { id: "s", name: "Finale", slotCount: ids.length, verdict }, fingerprint: "a", unassignedSlots: [] },
    aircraftIds: Uint16Array.from(ids),
    positionsCm: Float32Array.from(ids.flatMap((id) => [id * 300, 0, 0])),
    headingsDeg: new Float32Array(ids.length).fill(headingDeg),
  };
  return { launch: { ...launch, ...more } };
}

const judge = (facts, record = EMPTY_RECORD) => judgeReadiness(facts, record);
const listed = (reasons) => reasons.map(({ code, droneIds }) => `${code} ${droneIds}`.trim());
const run = (record, facts, action, value = {}, by = ANA) =>
  applyCommand(create(CrewCommandSchema, { action: { case: action, value } }).action, { record, facts, by });
const override = (facts, code, droneIds, record = EMPTY_RECORD) =>
  run(record, facts, "override", { code, droneIds, note: "Seen" });
const sign = (facts, record = EMPTY_RECORD) => {
  const { verdict, counts } = judge(facts, record);
  return run(record, facts, "signOff", { verdict, counts });
};
const refusal = (code) => expect.objectContaining({ reason: expect.objectContaining({ code }) });
const low = { reasons: ["batteryLow"] };

describe("the verdict", () => {
  test("ten faulty aircraft of 500 are no go, with their reasons grouped, the worst first", () => {
    const codes = ["noGeofence", "noShow", "batteryCritical", "compassFault", "errorStage"];
    const faults = Object.fromEntries(range(10).map((id) => [id, { reasons: [codes[id % 5]] }]));
    const { verdict, counts, reasons } = judge(factsOf(range(500), faults));
    expect([verdict, counts]).toEqual(["noGo", { ready: 490, notReady: 10, unknown: 0 }]);
    expect(listed(reasons).join("; ")).toBe(
      "batteryCritical 2,7; errorStage 4,9; compassFault 3,8; noShow 1,6; noGeofence 0,5",
    );
  });

  test.each([
    [{ isSpaceLow: true }, "noGo", ["diskSpaceLow"], []],
    [{ isFailing: true }, "noGo", ["recorderFailing"], []],
    [{ freeBytes: null }, "go", [], ["diskSpaceUnknown"]],
    [{ isOn: false, isSpaceLow: true, isFailing: true }, "go", [], ["recorderOff"]],
  ])("a flight recorder with %o gives %s", (change, verdict, reasons, notChecked) => {
    const judged = judge({ ...factsOf([1], {}, showOf([1])), recorder: { ...RECORDER, ...change } });
    expect([judged.verdict, listed(judged.reasons), listed(judged.notChecked)]).toEqual([verdict, reasons, notChecked]);
  });

  test("a healthy fleet is go, and says that no show was checked", () => {
    expect(judge(factsOf([1, 2]))).toMatchObject({ verdict: "go", notChecked: [{ code: "noShowCompared" }] });
  });

  test.each([
    [["noAircraft"], factsOf([])],
    [["noAircraft", "noHealth 1"], factsOf([1], { 1: { reasons: null } })],
    [["noHealth 2"], factsOf([1, 2], { 2: { reasons: null } })],
    [["batteryUnknown 2"], factsOf([1, 2], { 2: { reasons: ["batteryUnknown"] } })],
    [["lost 2"], factsOf([1, 2], { 2: { presence: LOST } })],
    [["positionUnknown 2"], factsOf([1, 2], { 2: { presence: UNPLACED } })],
    [["neverHeard 7"], factsOf([1], {}, { unheardIds: Uint16Array.of(7) })],
    [["senderConflict"], factsOf([1], {}, { hasSenderConflict: true })],
    [["serviceDown"], factsOf([1], {}, { downServices: ["safety"] })],
    [["serviceDown"], { ...factsOf([1]), launch: undefined }],
    [["showIncomplete"], factsOf([1], {}, showOf([1], { verdict: "incomplete" }))],
    [["showChecking"], factsOf([1], {}, showOf([1], { verdict: "checking" }))],
    [["showUnchecked"], factsOf([1], {}, showOf([1], { verdict: "unchecked" }))],
    [["headingUnknown 1"], factsOf([1], { 1: { headingDeg: Number.NaN } }, showOf([1]))],
    [["takeOffUnknown 1"], factsOf([1], {}, showOf([1], { positionsCm: new Float32Array(3).fill(Number.NaN) }))],
  ])("%j is unknown (%#)", (codes, facts) => {
    const { verdict, reasons } = judge(facts);
    expect([verdict, listed(reasons)]).toEqual(["unknown", codes]);
  });

  test("while state is down, no slot is ready or empty", () => {
    const judged = judge({ fleet: undefined, downServices: [], ...showOf([1, 2]) });
    expect(judged).toMatchObject({ verdict: "unknown", readyIds: [], notReadyIds: [], unknownIds: [1, 2] });
  });

  test.each([
    ["showFailed", { verdict: "failed" }],
    ["slotsUnassigned", { unassignedSlots: [4] }],
  ])("%s is no go with a healthy fleet", (code, show) => {
    expect(judge(factsOf([1], {}, showOf([1], show)))).toMatchObject({ verdict: "noGo", reasons: [{ code }] });
  });

  test.each([
    [undefined, "go"],
    ["current", "go"],
    ["otherVersion", "noGo"],
    ["edited", "noGo"],
    ["moved", "noGo"],
  ])("a show whose approval is %s is %s with a healthy fleet", (status, verdict) => {
    const { launch } = showOf([1]);
    const show = { ...launch.show, approval: status ? { version: 1, status } : null };
    expect(judge(factsOf([1], {}, { launch: { ...launch, show } })).verdict).toBe(verdict);
  });

  test("each slot is checked for presence, place and heading, until its aircraft takes off", () => {
    const changes = {
      ...{ 0: { eastM: 1, headingDeg: 10 }, 1: { eastM: 1.01 }, 2: { eastM: 3.1 }, 3: { headingDeg: 11 } },
      ...{ 4: { headingDeg: -31 }, 5: { eastM: 50, headingDeg: 90, presence: AIRBORNE } },
    };
    const { reasons, readyIds, notChecked } = judge(factsOf(range(6), changes, showOf(range(7))));
    expect(listed(reasons)).toEqual(["slotEmpty 6", "farOffSlot 2", "offSlot 1", "wrongHeading 3,4"]);
    expect([readyIds, listed(notChecked)]).toEqual([[0, 5], ["airborne 5"]]);
  });

  test("a heading is not needed where the show gives none", () => {
    const facts = factsOf([1], { 1: { headingDeg: Number.NaN } }, showOf([1], { headingDeg: Number.NaN }));
    expect(judge(facts)).toMatchObject({ verdict: "go", notChecked: [{ code: "showGivesNoHeading" }] });
  });

  test("spares are listed apart, and decide nothing", () => {
    const judged = judge(factsOf(range(4), { 2: low, 3: { presence: LOST } }, showOf([0])));
    const spares = { readyIds: [1], notReadyIds: [2], unknownIds: [3] };
    expect(judged).toMatchObject({ verdict: "go", readyIds: [0], reasons: [], spares });
  });

  test("every reason has the same parameters in both languages", () => {
    for (const code of READINESS_ORDER) {
      const { en, zh } = readinessReasonOf(code).detail;
      expect(zh.match(/\{\w+\}/g), code).toEqual(en.match(/\{\w+\}/g));
    }
    const [reason] = judge(factsOf([1], { 1: { eastM: 2 } }, showOf([1]))).reasons;
    expect(describeReadinessReason(reason, "zh")).toMatch(/^距起飞点超过 1 米/);
  });
});

describe("an override", () => {
  const facts = factsOf([1, 2], { 1: low });
  const record = override(facts, "batteryLow", [1]);

  test("makes its drones ready, and stays in sight until it is withdrawn", () => {
    const overrides = [{ code: "batteryLow", coveredIds: [1], note: "Seen", by: ANA }];
    expect(judge(facts, record)).toMatchObject({ verdict: "go", readyIds: [1, 2], overriddenIds: [1], overrides });
    expect(judge(facts, run(record, facts, "withdrawOverride", record.overrides[0].id)).verdict).toBe("noGo");
  });

  test("covers no other drone, no worse reason, and nothing unknown", () => {
    const reasonsWith = (changes) => listed(judge(factsOf([1, 2], changes), record).reasons);
    expect(reasonsWith({ 1: low, 2: low })).toEqual(["batteryLow 2"]);
    expect(reasonsWith({ 1: { reasons: ["batteryCritical"] } })).toEqual(["batteryCritical 1"]);
    expect(reasonsWith({ 1: { reasons: ["batteryLow", "fixUnknown"] } })).toEqual(["fixUnknown 1"]);
  });

  test("is refused in advance, a second time, for what is unknown, and for the show", () => {
    expect(() => override(facts, "batteryLow", [1, 2])).toThrow(refusal("reasonNotStanding"));
    expect(() => override(facts, "batteryLow", [1], record)).toThrow(refusal("reasonNotStanding"));
    expect(() => override(factsOf([1], { 1: { presence: LOST } }), "lost", [1])).toThrow(/Only a warning/);
    const failed = factsOf([1], {}, showOf([1], { verdict: "failed" }));
    expect(() => override(failed, "showFailed", [1])).toThrow(refusal("reasonNotOverridable"));
  });

  test("of an empty slot counts no drone as ready, and ends when the show changes", () => {
    const short = factsOf([1], {}, showOf([1, 2]));
    const flownWithout = override(short, "slotEmpty", [2]);
    expect(judge(short, flownWithout)).toMatchObject({ verdict: "go", readyIds: [1], absentIds: [2] });
    expect(judge(factsOf([1], {}, showOf([1, 2], { fingerprint: "b" })), flownWithout).verdict).toBe("noGo");
    expect(judge(factsOf([], {}, showOf([2])), flownWithout).verdict).toBe("unknown");
  });
});

describe("the checklist and the sign-off", () => {
  const facts = factsOf([1, 2], { 1: low });
  const listOf = (...texts) => texts.reduce((record, text) => run(record, facts, "addItem", text), EMPTY_RECORD);
  const ticked = (record) => record.checklist.reduce((last, { id }) => run(last, facts, "tick", id), record);

  test("an item keeps its first tick when it is moved or ticked again, and loses it when it is reworded", () => {
    let record = ticked(listOf("Wind", " Crowd "));
    const { id } = record.checklist[1];
    record = run(run(record, facts, "changeItem", { id, index: 0 }), facts, "tick", id, { ...ANA, name: "Ben" });
    expect(record.checklist).toMatchObject([{ text: "Crowd", ticked: ANA }, { text: "Wind" }]);
    expect(run(record, facts, "changeItem", { id, text: "Gate" }).checklist[0].ticked).toBeNull();
    expect(() => run(record, facts, "changeItem", { id, text: "Wind" })).toThrow(refusal("checklistItemRepeated"));
    expect(() => run(run(record, facts, "removeItem", id), facts, "tick", id)).toThrow(refusal("noSuchChecklistItem"));
  });

  test("an open item holds back go and the sign-off", () => {
    expect(judge(factsOf([1]), listOf("Wind")).verdict).toBe("unknown");
    expect(() => sign(facts, listOf("Wind"))).toThrow(refusal("signOffNeedsTicks"));
  });

  test("a sign-off of what is no longer so is refused", () => {
    const { verdict, counts } = judge(factsOf([1, 2, 3], { 1: low }));
    expect(() => run(EMPTY_RECORD, facts, "signOff", { verdict, counts })).toThrow(refusal("signOffOvertaken"));
  });

  test.each([
    [null, facts],
    [null, factsOf([1, 2])],
    ["worsened", factsOf([1, 2], { 2: low })],
    ["worsened", factsOf([1, 2], { 1: { reasons: ["batteryCritical"] } })],
    ["worsened", factsOf([1], { 1: low })],
    ["worsened", { ...facts, launch: undefined }],
    ["showChanged", factsOf([1, 2], { 1: low }, showOf([1, 2]))],
  ])("a sign-off is outdated as %s (%#)", (outdated, later) => {
    expect(judge(later, sign(facts)).signOff).toMatchObject({ verdict: "noGo", by: ANA, outdated });
  });

  test("a later override does not make a sign-off good again", () => {
    expect(judge(facts, override(facts, "batteryLow", [1], sign(factsOf([1, 2])))).signOff.outdated).toBe("worsened");
  });

  test("nothing counts on the next night, or after clearing, but the items", () => {
    const record = crewRecord.parse(sign(facts, override(facts, "batteryLow", [1], ticked(listOf("Wind")))));
    const laterBy = (hours) => currentRecord(record, Date.parse(ANA.time) + hours * 3_600_000);
    expect(laterBy(11.9)).toEqual(record);
    for (const cleared of [laterBy(12), laterBy(-24), run(record, facts, "reset")]) {
      expect(cleared).toMatchObject({ checklist: [{ text: "Wind", ticked: null }], overrides: [], signOff: null });
    }
  });
});

test("a training fleet's go says so, and its sign-off does not hold for real aircraft", () => {
  const facts = factsOf([1, 2], {}, { simulatedIds: Uint16Array.of(1, 2) });
  const value = { verdict: "go", counts: { ready: 2, notReady: 0, unknown: 0 } };
  const record = applyCommand({ case: "signOff", value }, { record: EMPTY_RECORD, facts, by: ANA });
  expect(judgeReadiness(facts, record)).toMatchObject({
    notChecked: [{ code: "simulated", droneIds: [1, 2] }, { code: "noShowCompared" }],
    signOff: { verdict: "go", outdated: null },
  });
  expect(judgeReadiness(factsOf([1, 2]), record).signOff.outdated).toBe("worsened");
});

describe("grounding", () => {
  const grounding = (id, name = null) => ({ id, name, note: "Cracked arm", by: ANA });
  const grounded = (facts, ...groundings) => ({ ...facts, groundings });

  test("is no go with its note, ends a sign-off, and cannot be overridden", () => {
    const facts = grounded(factsOf([1, 2]), grounding(2), grounding(9));
    expect(judge(facts, sign(factsOf([1, 2])))).toMatchObject({
      verdict: "noGo",
      reasons: [{ droneIds: [2], canOverride: false, detail: expect.stringContaining("(2: Cracked arm)") }],
      signOff: { outdated: "worsened" },
    });
    expect(() => override(facts, "grounded", [2])).toThrow(refusal("groundingNotOverridable"));
  });

  test("follows a name to another id, and spares the aircraft that took its id, unless that has no name", () => {
    const names = new Map([1, 2].map((id) => [id, "AB"[id - 1]]));
    const facts = grounded(factsOf([1, 2, 3], {}, { names }), grounding(1, "B"), grounding(3, "C"));
    expect(listed(judge(facts).reasons)).toEqual(["grounded 2,3"]);
  });

  test("of a spare does not decide the verdict, but a list that cannot be read does", () => {
    const facts = factsOf([1, 2], {}, showOf([1]));
    expect(judge(grounded(facts, grounding(2)))).toMatchObject({ verdict: "go", spares: { notReadyIds: [2] } });
    expect(judge({ ...facts, groundings: undefined }).verdict).toBe("unknown");
  });

  test("is released for one aircraft at a time", () => {
    const all = [grounding(1, "A"), grounding(1, "B"), grounding(2, "A")].reduce(withGrounding, [grounding(1, "C")]);
    expect(withoutGrounding(all, 2, undefined)).toEqual([grounding(1, "C"), grounding(1, "B")]);
    expect(withoutGrounding(all, 1, "B")).toEqual([grounding(1, "C"), grounding(2, "A")]);
    expect(() => withoutGrounding(all, 1, undefined)).toThrow(refusal("groundingNeedsName"));
    expect(() => withoutGrounding(all, 1, "D")).toThrow(refusal("notGrounded"));
  });
});
