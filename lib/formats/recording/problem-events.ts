import { severityFromWire } from "#contract/limits/api-enums.ts";
import { messageFromWire } from "#contract/messages/from-wire.ts";
import { MAX_LISTED_DRONES } from "#contract/problems/board.ts";
import { extentOf, hasWorsened } from "#contract/problems/extent.ts";
import type { Problem } from "#proto";
import type { NewEvent } from "./event-log.ts";

type Change = "raised" | "grown" | "eased" | "cleared" | "forgotten";

/** What has become of the stage's problems between two of its statuses. A restart forgets problems, and clears none. */
export function problemEvents(before: readonly Problem[], now: readonly Problem[], hasRestarted = false): NewEvent[] {
  const events: NewEvent[] = [];
  for (const problem of now) {
    const earlier = before.find(({ code }) => code === problem.code);
    if (!earlier) {
      events.push(eventOf(problem, "raised", problem.droneIds));
      continue;
    }
    if (hasWorsened(extentOf(earlier, earlier.droneIds), extentOf(problem, problem.droneIds)))
      events.push(eventOf(problem, "grown", without(problem, earlier)));
    // A long list is cut, and a drone that has left it may still have the problem.
    const eased = problem.droneIds.length < problem.count ? [] : without(earlier, problem);
    if (eased.length > 0) events.push(eventOf(earlier, hasRestarted ? "forgotten" : "eased", eased));
  }
  const cleared = before.filter((problem) => !now.some(({ code }) => code === problem.code));
  return [
    ...events,
    ...cleared.map((problem) => eventOf(problem, hasRestarted ? "forgotten" : "cleared", problem.droneIds)),
  ];
}

function without(problem: Problem, other: Problem): number[] {
  const others = new Set(other.droneIds);
  return problem.droneIds.filter((id) => !others.has(id));
}

function eventOf(problem: Problem, change: Change, droneIds: number[]): NewEvent {
  const { code, count, message, reasonNote } = problem;
  const unnamed = problem.droneIds.length === MAX_LISTED_DRONES ? count - MAX_LISTED_DRONES : 0;
  const params = {
    ...problem.params,
    ...(reasonNote && { reason: messageFromWire(reasonNote) }),
    ...(unnamed > 0 && { unnamed }),
    count,
    message,
    change,
  };
  const severity = change === "raised" || change === "grown" ? severityFromWire(problem.severity) : "info";
  return { kind: "problem", code, params, severity, droneIds };
}
