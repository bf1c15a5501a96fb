import type { Transport } from "#client/index.ts";

/** The transport's state as the crew sees it. A show that another clock holds at 0 was not paused by anyone. */
export function shownState({
  state,
  timeS,
  following,
  countdownS,
}: Transport): Transport["state"] | "countingDown" | "standingBy" {
  if (countdownS !== null) return "countingDown";
  return following && state === "paused" && timeS === 0 ? "standingBy" : state;
}
