import { pino } from "pino";
import { expect, test } from "vitest";
import { type Finding, ProblemBoard } from "./board.ts";
import type { ProblemCode } from "./catalog.ts";

/** Acknowledges the first finding, reports the others, and says whether the problem is still acknowledged. */
function staysAcknowledged<Code extends ProblemCode>(code: Code, first: Finding<Code>, ...later: Finding<Code>[]) {
  const board = new ProblemBoard(pino({ level: "silent" }));
  board.report(code, first);
  board.acknowledge(code);
  for (const finding of later) board.report(code, finding);
  return board.list()[0].acknowledged;
}

const lost = (...droneIds: number[]) => ({ count: droneIds.length, droneIds, params: { timeoutS: "5" } });
const down = (...names: string[]) => ({ count: names.length, params: { services: names.join(", ") } });

test("a problem that stays or shrinks stays acknowledged", () => {
  expect(staysAcknowledged("dronesLost", lost(1, 2), lost(1, 2), lost(2))).toBe(true);
  expect(staysAcknowledged("serviceDown", down("ingest", "safety"), down("safety"))).toBe(true);
});

test("another drone or service raises it again, even in the place of one that has left", () => {
  expect(staysAcknowledged("dronesLost", lost(1), lost(2))).toBe(false);
  expect(staysAcknowledged("serviceDown", down("ingest"), down("safety"))).toBe(false);
});

test("a drone beyond those that the problem lists raises it again", () => {
  const many = Array.from({ length: 1500 }, (_, id) => id);
  expect(staysAcknowledged("dronesLost", lost(...many), lost(...many.with(-1, 2000)))).toBe(false);
});

test("a problem or a drone that recovers and fails again is new", () => {
  expect(staysAcknowledged("dronesLost", lost(1), lost(), lost(1))).toBe(false);
  expect(staysAcknowledged("dronesLost", lost(1, 2), lost(1), lost(1, 2))).toBe(false);
});

test("a running total of packets and a changing measurement do not raise it again", () => {
  const loss = (count: number) => ({ count, params: { sender: "10.0.0.2:4000" } });
  const space = (freeMb: string) => ({ count: 1, params: { folder: "data", freeMb } });
  expect(staysAcknowledged("packetLoss", loss(3), loss(900))).toBe(true);
  expect(staysAcknowledged("diskSpaceLow", space("400"), space("390"))).toBe(true);
});
