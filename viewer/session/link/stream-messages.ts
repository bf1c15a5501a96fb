import type { StageEvents, StationLabel, StationReport, View } from "#client/index.ts";
import type { Steering } from "../frames/frame-sender.ts";
import type { FrameTransfer } from "../frames/frame-transfer.ts";

/** The events that hold a whole swarm, and so travel as transfers. */
export const SWARMS = ["frame", "plan"] as const;
export type SwarmName = (typeof SWARMS)[number];

/** The events that the worker passes on as they come. */
export const RELAYED = [
  ...(["status", "roster", "shows", "transport", "ownership", "safety", "limits", "comparison", "command"] as const),
  ...(["refused", "standing", "venue", "push", "camera", "connection", "error"] as const),
];
export type EventName = (typeof RELAYED)[number] | SwarmName | "attitudes";

/** The first message to the worker. */
export interface Opening {
  gatewayUrl: string;
  station: StationLabel;
}

export type Order =
  | { kind: "ask"; name: SwarmName; buffers: ArrayBuffer[] }
  | { kind: "steer"; steering: Steering }
  | { kind: "pauseFrames" | "resumeFrames" | "refresh" }
  | { kind: "watchAttitudes"; ids: readonly number[] }
  | { kind: "describe"; change: StationReport }
  | { kind: "shareCamera"; view: View; viaIds: string[] };

/** Each thread's clock has its own zero, so every message says what time it is. */
export type TimedOrder = Order & { pageMs: number };

export interface News {
  workerMs: number;
  gatewayMs: number;
  lastFailure: string;
  events: { name: EventName; value: StageEvents[EventName] }[];
  transfers: { name: SwarmName; transfer: FrameTransfer }[];
}
