import type { StageEvents } from "#client/index.ts";
import type { FrameTransfer } from "../frames/frame-transfer.ts";

/** The events that hold a whole swarm, and so travel as transfers. */
export const SWARMS = ["frame", "plan"] as const;
export type SwarmName = (typeof SWARMS)[number];

/** The events that the worker passes on as they come. */
export const RELAYED = [
  ...(["status", "roster", "health", "shows", "transport", "ownership", "safety", "limits", "comparison"] as const),
  ...(["command", "refused", "standing", "venue", "programme", "push", "camera", "connection", "error"] as const),
];
export type EventName = (typeof RELAYED)[number] | SwarmName | "attitudes" | "dmx";

/**
 * Calls to the worker go through Comlink, but the two messages of every frame are posted directly: measured in
 * Chromium, their round trip takes 0.07 ms of CPU time, and 0.19 ms through Comlink.
 */
export interface FrameRequest {
  name: SwarmName;
  /** Those that the page has finished with. */
  buffers: ArrayBuffer[];
  /** Each thread's clock has its own zero, so both messages say what time it is. */
  pageMs: number;
}

export interface StreamUpdate {
  workerMs: number;
  gatewayMs: number;
  lastFailure: string;
  events: { name: EventName; value: StageEvents[EventName] }[];
  transfers: { name: SwarmName; transfer: FrameTransfer }[];
}
