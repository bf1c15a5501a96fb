import { expect, test } from "vitest";
import { TIMEOUTS_MS } from "#runtime/service/timeouts.ts";
import { oldestToRemove } from "./disk-space.ts";
import { FlightRule } from "./flight-rule.ts";

/** `run` gives a report each second, or none for null, and lists what the rule decides. */
function recorder({ isRecording = false } = {}) {
  const rule = new FlightRule(TIMEOUTS_MS);
  let timeS = 0;
  const run = (forS, report, hasRoom = true) => {
    const decisions = [];
    for (const endS = timeS + forS; timeS < endS; timeS++) {
      const usual = { epoch: "a", isRecorderOn: true, aircraft: 5, flying: 0, departures: 1 };
      if (report) rule.hear({ ...usual, ...report }, timeS * 1000);
      const decision = rule.decide(timeS * 1000, { isRecording, hasRoom });
      if (decision) decisions.push(`${decision} ${timeS}`);
      if (decision) isRecording = decision === "start";
    }
    return decisions;
  };
  const end = () => {
    isRecording = false;
  };
  const fail = () => {
    end();
    rule.onFailure(timeS * 1000);
  };
  return { rule, run, end, fail };
}
const [flying, landed] = [{ flying: 5 }, {}];

test("it records from arming until a minute after the last landing, through a re-arm", () => {
  const { run } = recorder();
  const all = [run(10, landed), run(10, flying), run(59, landed), run(1, flying), run(100, landed), run(1, flying)];
  expect(all.flat()).toEqual(["start 10", "stop 140", "start 180"]);
});

test("the setting ends a recording and starts one in flight", () => {
  const { run } = recorder();
  const off = { ...flying, isRecorderOn: false };
  expect([run(5, off), run(5, flying), run(5, off)].flat()).toEqual(["start 5", "stop 10"]);
});

test.each([
  ["is silent", null],
  ["has restarted and hears nothing", { epoch: "b", aircraft: 0 }],
])("while state %s, it goes on for a limited time", (_, report) => {
  const { run } = recorder();
  expect([run(1, flying), run(2000, report)].flat()).toEqual(["start 0", "stop 960"]);
});

test("a restarted state that hears the fleet on the ground ends it as usual", () => {
  const { run } = recorder();
  expect([run(1, flying), run(99, { epoch: "b" })].flat()).toEqual(["start 0", "stop 61"]);
});

test("a resumed recording ends by itself", () => {
  const { rule, run } = recorder({ isRecording: true });
  rule.onResumed(0);
  expect([run(100, null), run(100, landed)].flat()).toEqual(["stop 160"]);
});

test("one that reaches the greatest length is followed by another", () => {
  const { run, end } = recorder();
  run(5, flying);
  end();
  expect(run(5, flying)).toEqual(["start 5"]);
});

test("one that a person stops stays stopped until another aircraft arms or takes off", () => {
  const { rule, run, end } = recorder();
  run(5, flying);
  rule.onStoppedByPerson();
  end();
  expect([run(95, flying), run(5, { ...flying, departures: 2 })].flat()).toEqual(["start 100"]);
});

test("after a failure it waits for room, and gives up on the flight after three", () => {
  const { run, fail } = recorder();
  run(1, flying);
  fail();
  expect([run(99, flying, false), run(1, flying)].flat()).toEqual(["start 100"]);
  fail();
  expect(run(20, flying)).toEqual(["start 111"]);
  fail();
  expect([run(179, flying), run(100, landed), run(1, flying)].flat()).toEqual(["start 400"]);
});

test("only as many of the oldest finished automatic recordings are offered as make room, with their indexes", () => {
  const shows = [5, 1, 4, 2, 3].map((day) => ({
    ...{ id: `${day}`, startedAtMs: day, sizeBytes: 10 },
    ...{ isAutomatic: day !== 1, isRecording: day === 5 },
  }));
  expect([0, 17, 18, 99].map((bytes) => oldestToRemove(shows, bytes).join())).toEqual(["", "2", "2,3", "2,3,4"]);
});
