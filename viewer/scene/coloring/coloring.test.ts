import { expect, test } from "vitest";
import type { HealthGroup, HealthState } from "#client/index.ts";
import { ownersOf } from "#session/link/owners.ts";
import { pictureHealthOf } from "#session/link/picture-health.ts";
import { type CodedScheme, TONES } from "./bands.ts";
import { Coloring } from "./coloring.ts";

function toneFor(scheme: CodedScheme, groups: HealthGroup[], percent: number): string | undefined {
  const ids = Uint16Array.of(7);
  const coloring = new Coloring();
  const roster = { aircraftIds: ids, batteryPercents: Uint8Array.of(percent), gpsFixes: Uint8Array.of(6) };
  const readings = { roster, health: pictureHealthOf(groups, ownersOf([])), deviations: undefined, nowMs: 0 };
  coloring.paint(scheme, { count: 1, ids, marks: new Uint8Array(1), placedAtMs: () => 0 }, readings);
  return Object.entries(TONES).find(([, { rgb }]) => rgb.join() === coloring.tints.subarray(0, 3).join())?.[0];
}

test.each<[HealthState, string[], number, string, string]>([
  ["ready", [], 90, "best", "best"],
  ["ready", [], 255, "best", "best"],
  ["ready", [], 25, "best", "good"],
  ["warning", ["batteryLow", "cellsUnknown"], 100, "warning", "warning"],
  ["fault", ["batteryCritical"], 100, "error", "error"],
  ["fault", ["compassFault"], 90, "error", "best"],
  ["unknown", ["batteryUnknown"], 100, "unknown", "unknown"],
  ["unknown", ["silent"], 40, "unknown", "unknown"],
])("%s for %j at %d percent is %s by health, and %s by battery", (state, reasons, percent, byHealth, byBattery) => {
  const groups = [{ state, reasons, ids: Uint16Array.of(7) }];
  expect([toneFor("health", groups, percent), toneFor("battery", groups, percent)]).toEqual([byHealth, byBattery]);
});

test.each(["health", "battery", "fix"] as const)("in an outage, %s is grey whatever the roster last said", (scheme) => {
  expect(toneFor(scheme, [], 90)).toBe("unknown");
});
