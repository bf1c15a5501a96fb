// The results of the pre-flight checks, which a server gives only when it is asked.
import { codesOf } from "#contract/telemetry/field.ts";
import { TELEMETRY } from "#contract/telemetry/fields.ts";
import type { Drone } from "./drone.ts";
import { type Fields, fieldsOf, listOf, textOf } from "./json-values.ts";
import { MOST_AGE_MS } from "./server-clock.ts";

const ASK_EVERY_MS = 2000;
/** So that we are never much of a server's load. At one request a second, 20,000 drones are asked within the expiry. */
const MOST_NAMES = 500;
const EXPIRY_MS = 60_000;

const PRE_ARM = codesOf(TELEMETRY.preArm);
const RESULTS = new Map<unknown, number>([
  ["off", PRE_ARM.off],
  ["pass", PRE_ARM.passed],
  ["warning", PRE_ARM.warning],
  ["running", PRE_ARM.running],
  ["softFailure", PRE_ARM.failing],
  ["failure", PRE_ARM.failing],
  ["error", PRE_ARM.failing],
]);

/** The names to ask about now, those that have waited longest first. They count as asked. */
export function takeDueNames(drones: Iterable<Drone>, nowMs: number): string[] {
  const due = [...drones].filter(
    ({ heardAtMs, preflightAskedAtMs }) =>
      nowMs - heardAtMs <= MOST_AGE_MS && nowMs - preflightAskedAtMs >= ASK_EVERY_MS,
  );
  due.sort((a, b) => a.preflightAskedAtMs - b.preflightAskedAtMs || 0);
  due.length = Math.min(due.length, MOST_NAMES);
  for (const drone of due) drone.preflightAskedAtMs = nowMs;
  return due.map(({ name }) => name);
}

/** Returns why its checks have not passed, or an empty text. */
export function hearPreflight(drone: Drone, { result, message, items }: Fields, nowMs: number): string {
  drone.preflight = RESULTS.get(result) ?? Number.NaN;
  drone.preflightAtMs = nowMs;
  if (isSettled(result)) return "";
  const open = listOf(items)
    .map(fieldsOf)
    .filter((item) => !isSettled(item.result))
    .map((item) => [textOf(item.label) || textOf(item.id), textOf(item.message)].filter(Boolean).join(": "));
  return textOf(message) || open.join("; ");
}

/** A value of the `preArm` row. The error codes are newer than any answer, so they come first. */
export function preArmOf({ hasPreArmCode, preflight, preflightAtMs }: Drone, nowMs: number): number {
  if (hasPreArmCode) return PRE_ARM.failing;
  return nowMs - preflightAtMs <= EXPIRY_MS ? preflight : Number.NaN;
}

function isSettled(result: unknown): boolean {
  return result === "pass" || result === "off";
}
