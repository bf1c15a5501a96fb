import { expect, test } from "vitest";
import type { HealthGroup } from "#client/index.ts";
import { ownersOf } from "./owners.ts";
import { countUnknown, pictureHealthOf } from "./picture-health.ts";

const PRESENT: HealthGroup[] = [
  { state: "ready", reasons: [], ids: Uint16Array.of(1, 2) },
  { state: "fault", reasons: ["noShow"], ids: Uint16Array.of(3, 4) },
  { state: "unknown", reasons: ["silent"], ids: Uint16Array.of(5) },
];

test("a replayed drone does not get the health of the aircraft that has its id today", () => {
  const health = pictureHealthOf(PRESENT, ownersOf([{ backend: "sequencer", droneIds: [2, 3], status: "bound" }]));
  expect([1, 2, 3, 4].map((id) => health.of(id)?.state)).toEqual(["ready", undefined, undefined, "fault"]);
  expect(health.faultIds).toEqual([Uint16Array.of(4)]);
});

test("aircraft that report no health count as unknown, and so do all while none is told", () => {
  expect([countUnknown(PRESENT, 5), countUnknown(PRESENT, 7), countUnknown([], 5)]).toEqual([1, 3, 5]);
});
