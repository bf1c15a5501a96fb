import type { ProgrammeSource, ScreenState } from "#contract/limits/programme.ts";
import { type Feed, isStale } from "#contract/stream/frame.ts";

interface Circumstances {
  source: ProgrammeSource;
  /** Those of the source's latest frame. Undefined before the first. */
  feeds: readonly Feed[] | undefined;
  /** On the gateway's clock. */
  nowMs: number;
  isConnected: boolean;
  isHidden: boolean;
  canDraw: boolean;
}

/** While any sender is fresh the show goes on, and only the silent one's drones go out. */
export function screenStateOf({ source, feeds, nowMs, isConnected, isHidden, canDraw }: Circumstances): ScreenState {
  if (!canDraw) return "noGraphics";
  if (isHidden) return "hidden";
  if (!isConnected) return "disconnected";
  if (feeds?.length === 0) return source === "plan" ? "noPlan" : "empty";
  return feeds?.some((feed) => !isStale(feed, nowMs)) ? "showing" : "stale";
}
