import type { Stats, Status } from "#client/index.ts";

/** Undefined while state is down: the gateway then writes the status itself, and its zeros were not measured. */
export function measuredStats(status: Pick<Status, "epoch" | "stats"> | undefined): Stats | undefined {
  return status?.epoch ? status.stats : undefined;
}
