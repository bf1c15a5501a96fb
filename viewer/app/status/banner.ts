import { MODES } from "#contract/limits/api-enums.ts";
import { type Feed, isStale, type Mode } from "#contract/stream/frame.ts";

const KIOSK_MODES: Mode[] = ["demo", "simulated", "unknown"];

/** The content of the mode banner. */
interface Banner {
  /** The modes of the feeds that are up to date. */
  fresh: Mode[];
  /** What is wrong with the other feeds, if anything. */
  state?: "stale" | "stopped" | "waiting" | "offline";
  /** The age of the oldest feed that is not fresh. */
  ageMs?: number;
}

interface Circumstances {
  feeds: readonly Feed[];
  /** On the gateway's clock. */
  nowMs: number;
  connected: boolean;
  syncing: boolean;
  /** The show that drives drones is a recorded rehearsal, or was baked from one. */
  playsSimulated: boolean;
}

export function bannerFor({ feeds, nowMs, connected, syncing, playsSimulated }: Circumstances): Banner {
  if (feeds.length === 0) return { fresh: [], state: !connected ? "offline" : syncing ? "waiting" : "stopped" };
  const old = feeds.filter((feed) => !connected || !syncing || isStale(feed, nowMs));
  const modes = feeds.filter((feed) => !old.includes(feed)).map(({ mode }) => mode);
  if (playsSimulated && modes.includes("playback")) modes.push("simulated");
  const fresh = MODES.orUnknown.filter((mode) => modes.includes(mode));
  if (old.length === 0) return { fresh };
  const ageMs = nowMs - Math.min(...old.map((feed) => feed.sampledAtMs));
  return { fresh, state: syncing ? "stale" : "stopped", ageMs };
}

/**
 * A kiosk names only what is not a real flight or a show. While it keeps a picture it keeps its `earlier` labels too,
 * since the show that a playback came from may be unloaded meanwhile.
 */
export function forKiosk({ fresh: modes, state, ageMs }: Banner, feeds: readonly Feed[], earlier: Mode[]): Banner {
  const onStage = [
    ...modes,
    ...feeds.map(({ mode }) => mode),
    ...(state === "stale" && modes.length === 0 ? earlier : []),
  ];
  const fresh = KIOSK_MODES.filter((mode) => onStage.includes(mode));
  return { fresh, ...(state && state !== "waiting" && { state }), ...(ageMs !== undefined && { ageMs }) };
}
