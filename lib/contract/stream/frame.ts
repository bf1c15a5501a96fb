import type { MODES } from "../limits/api-enums.ts";

/**
 * What a station may ask for besides the swarm. These add the plan: `ghosts` only while the swarm is compared with it,
 * and `programme` only while the programme shows it. The first two also add the comparison.
 */
export const PLAN_LAYERS = ["plan", "ghosts", "programme"] as const;
export type PlanLayerName = (typeof PLAN_LAYERS)[number];
/** `dmx` adds the levels of lighting desks, alone or beside any of those. */
export const LAYERS = [...PLAN_LAYERS, "dmx"] as const;
export type Layer = (typeof LAYERS)[number];

/** What kind of data is on stage. */
export type Mode = (typeof MODES.orUnknown)[number];

export interface Feed {
  mode: Mode;
  /** When its newest data was sampled. */
  sampledAtMs: number;
  /** The usual time between its samples. */
  intervalMs: number;
  /** Only the demo has it: its size, and how long it had run at `sampledAtMs`. */
  demo?: { drones: number; timeS: number };
}

/**
 * The whole swarm, by ascending id: every drone that has a position and is not lost. The frame and its arrays are
 * reused, and the arrays are longer than `count` needs. Times are on the gateway's clock; compare them with `now()`.
 */
export interface Frame {
  count: number;
  ids: Uint16Array;
  /** x (north), y (east), z (up) for each drone. */
  positionsCm: Float32Array;
  /** Red, green, blue, brightness for each drone. */
  colors: Uint8Array;
  /** When each drone's position was sampled. It changes exactly when the frame brings the drone a new position. */
  placedAtMs: Float64Array;
  /** When anything was last heard of each drone. */
  heardAtMs: Float64Array;
  /** `ids` may differ from the previous frame's. While this is false, each drone keeps its index. */
  idsChanged: boolean;
  /** Drones jumped, or frames were missed: show them at their new positions at once. */
  cut: boolean;
  /** Empty when nothing has been received. */
  feeds: Feed[];
  /** When the gateway sent the frame. */
  timeMs: number;
}

/** A drone that is still heard, but whose position is older than this, is marked. */
export const POSITION_STALE_MS = 2000;
/** It counts as still heard if its last packet is this much newer than its position. */
export const HEARD_SINCE_MS = 1000;
/** A feed is stale when its data is this long overdue. */
const STALE_AFTER_DUE_MS = 700;

/** Whether a feed's data is overdue at `nowMs`, on the gateway's clock. */
export function isStale(feed: Feed, nowMs: number): boolean {
  return nowMs > feed.sampledAtMs + feed.intervalMs + STALE_AFTER_DUE_MS;
}
