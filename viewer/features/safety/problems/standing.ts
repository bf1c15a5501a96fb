import type { Problem } from "#client/index.ts";
import { SEVERITIES } from "#contract/limits/api-enums.ts";

/** Why this station cannot know of every problem. */
export type Unknown = "streamFailed" | "offline" | "safetySilent" | "waiting";

interface Knowledge {
  isStreamFailing: boolean;
  isConnected: boolean;
  hasStatus: boolean;
  /** Undefined until the gateway has said. */
  isSafetyChecking: boolean | undefined;
}

/** Undefined only if an empty list of problems means that there are none. */
export function whyUnknown({
  isStreamFailing,
  isConnected,
  hasStatus,
  isSafetyChecking,
}: Knowledge): Unknown | undefined {
  if (isStreamFailing) return "streamFailed";
  if (!isConnected) return "offline";
  if (isSafetyChecking === false) return "safetySilent";
  return hasStatus && isSafetyChecking ? undefined : "waiting";
}

/** Those that nobody has acknowledged come first; then the more severe; then those about drones. */
export function worstFirst(problems: readonly Problem[]): Problem[] {
  return problems.toSorted(
    (a, b) =>
      Number(!!a.acknowledged) - Number(!!b.acknowledged) ||
      SEVERITIES.all.indexOf(b.severity) - SEVERITIES.all.indexOf(a.severity) ||
      Number(b.droneIds.length > 0) - Number(a.droneIds.length > 0),
  );
}

/** The class that colours it. */
export function toneOf({ severity, acknowledged }: Problem): string {
  return acknowledged ? "acknowledged" : severity;
}

/** Two services may report the same code. */
export function keyOf(problem: Problem, among: readonly Problem[]): string {
  return `${problem.code} ${among.filter(({ code }) => code === problem.code).indexOf(problem)}`;
}
