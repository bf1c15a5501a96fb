import { fromBinary } from "@bufbuild/protobuf";
import { WebSocket } from "ws";
import { connect } from "#client/index.ts";
import { StreamMessageSchema } from "#proto";
import { machineMs } from "../child.ts";

export interface HealthStation {
  /** How many aircraft it shows as ready. */
  ready: number;
  /** When it first showed each aircraft with a fault. */
  faultsAtMs: Map<number, number>;
  /** Of the stream's messages of health, so far. */
  healthBytes: number;
  close(): void;
}

/** A station that decodes everything, and a bare socket beside it, since the client does not tell a message's size. */
export async function watchHealth(url: string): Promise<HealthStation> {
  const client = await connect(url);
  const socket = new WebSocket(`${url.replace("http", "ws")}/api/v1/stream`);
  const close = (): void => {
    client.close();
    socket.terminate();
  };
  const station: HealthStation = { ready: 0, faultsAtMs: new Map(), healthBytes: 0, close };
  client.on("health", (groups) => {
    station.ready = groups?.find(({ state }) => state === "ready")?.ids.length ?? 0;
    for (const { ids } of groups?.filter(({ state }) => state === "fault") ?? []) {
      for (const id of ids) if (!station.faultsAtMs.has(id)) station.faultsAtMs.set(id, machineMs());
    }
  });
  socket.on("message", (bytes: Buffer) => {
    if (fromBinary(StreamMessageSchema, bytes).body.case === "health") station.healthBytes += bytes.length;
  });
  return station;
}
