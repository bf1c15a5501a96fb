import { create, fromBinary } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { FrameDecoder } from "#contract/stream/frame-decoder.ts";
import { bytesOf } from "#core/drones/columns.ts";
import { PlanSchema, ProgrammeSchema, ProgrammeSource, StreamMessageSchema } from "#proto";
import { Broadcast } from "./broadcast.ts";
import { Station } from "./station.ts";

function setUp() {
  let timeMs = 1000;
  const broadcast = new Broadcast(() => timeMs);

  /** Drone 4 is not in the show, and drone 5 is so many centimetres north. */
  function plan(northCm, isCompared = true) {
    timeMs += 25;
    const positionsCm = bytesOf(Float32Array.of(Number.NaN, Number.NaN, Number.NaN, northCm, 0, 0));
    const ids = bytesOf(Uint16Array.of(4, 5));
    broadcast.plan(create(PlanSchema, { sentAtMs: timeMs, isCompared, ids, positionsCm, colors: new Uint8Array(8) }));
  }

  function join(layer) {
    const decoder = new FrameDecoder();
    const screen = { bufferedAmount: 0, shown: [], cases: [] };
    screen.send = (bytes) => {
      const { body, timeMs: atMs } = fromBinary(StreamMessageSchema, bytes);
      if (body.case) screen.cases.push(body.case);
      if (body.case !== "plan") return;
      decoder.decode(body.value, atMs);
      screen.shown.push(decoder.frame.count === 0 ? "none" : decoder.frame.positionsCm[0]);
    };
    broadcast.join(new Station(screen, layer));
    return screen;
  }
  return { broadcast, plan, join };
}

test("each layer gets what it asked for, and is told once when there is no plan", () => {
  const { broadcast, plan, join } = setUp();
  const [bare, all, ghosts] = [join(), join("plan"), join("ghosts")];
  for (const [northCm, isCompared] of [
    [1, false],
    [2, true],
    [3, true],
    [4, false],
    [5, false],
    [6, true],
  ]) {
    plan(northCm, isCompared);
    broadcast.tick();
  }
  broadcast.plan(undefined);
  broadcast.notify({ case: "comparison", value: {} });
  broadcast.tick();
  expect(all.shown).toEqual(["none", 1, 2, 3, 4, 5, 6, "none"]);
  expect(ghosts.shown).toEqual(["none", 2, 3, "none", 6, "none"]);
  expect(ghosts.cases).toContain("comparison");
  expect(bare.cases).toEqual([]);
});

test("a station that joins late, or was congested, gets the present plan and no backlog", () => {
  const { broadcast, plan, join } = setUp();
  plan(1);
  const screen = join("plan");
  plan(2);
  screen.bufferedAmount = 3e6;
  plan(3);
  plan(4);
  screen.bufferedAmount = 0;
  broadcast.tick();
  plan(5);
  expect(screen.shown).toEqual([1, 2, 4, 5]);
});

test("the gateway needs only the plans that some station wants", () => {
  const { broadcast, join } = setUp();
  const needs = [undefined, "ghosts", "plan"].map((layer) => join(layer) && broadcast.planNeed);
  expect(needs).toEqual(["none", "compared", "any"]);
});

test("a screen gets the plan only while the programme shows it, and never the comparison", () => {
  const { broadcast, plan, join } = setUp();
  const screen = join("programme");
  const needs = [ProgrammeSource.FLEET, ProgrammeSource.PLAN, ProgrammeSource.FLEET, ProgrammeSource.PLAN].map(
    (source, step) => {
      broadcast.programme(create(ProgrammeSchema, { source }));
      plan(step + 1, false);
      return broadcast.planNeed;
    },
  );
  broadcast.notify({ case: "comparison", value: {} });
  expect(needs).toEqual(["none", "any", "none", "any"]);
  expect(screen.shown).toEqual(["none", 1, 2, "none", 3, 4]);
  expect(screen.cases).not.toContain("comparison");
});
