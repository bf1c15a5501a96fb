import type { Server } from "node:http";
import type { Duplex } from "node:stream";
import { fromBinary } from "@bufbuild/protobuf";
import { type WebSocket, WebSocketServer } from "ws";
import { RequestFailure } from "../../../lib/bus/failure.ts";
import { LAYERS, type Layer } from "../../../lib/stream/layers.ts";
import { StationMessageSchema } from "../../../proto/index.ts";
import { API_BASE, type App } from "../http/app.ts";
import { PROBLEM_JSON, problemDetails } from "../http/problem-details.ts";
import type { SiteGuard } from "../http/site-guard.ts";
import type { Broadcast } from "./broadcast.ts";
import { Station } from "./station.ts";

const STREAM_PATH = "/stream";
const MAX_STATION_MESSAGE_BYTES = 4096;
const UNREADABLE_DATA = 1007;

/** Accepts stations' WebSockets. Returns the function that drops them all. */
export function serveStream(server: Server, guard: SiteGuard, broadcast: Broadcast): () => void {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_STATION_MESSAGE_BYTES, autoPong: false });
  server.on("upgrade", (request, socket, head) => {
    const refusal = guard.refusal(request);
    if (refusal) return refuse(socket, 403, refusal);
    const [path, ...query] = (request.url ?? "").split("?");
    if (path !== API_BASE + STREAM_PATH) {
      return refuse(
        socket,
        404,
        `The only WebSocket is ${API_BASE}${STREAM_PATH}. Send other requests without Upgrade.`,
      );
    }
    const asked = new URLSearchParams(query.join("?")).getAll("layers").flatMap((list) => list.split(","));
    const unknown = asked.find((name) => name !== "" && !LAYERS.some((layer) => layer === name));
    if (unknown !== undefined) {
      return refuse(socket, 400, `There is no layer ${JSON.stringify(unknown)}. The layers are ${LAYERS.join(", ")}.`);
    }
    // `plan` comes first, and includes `ghosts`.
    const layer = LAYERS.find((name) => asked.includes(name));
    sockets.handleUpgrade(request, socket, head, (webSocket) => admit(webSocket, layer, broadcast));
  });
  return () => {
    for (const socket of sockets.clients) socket.terminate();
    sockets.close();
  };
}

/** Puts the stream in the OpenAPI document, and helps whoever asks for it by plain HTTP. */
export function addStreamRoute(api: App): void {
  const summary = "A WebSocket of binary StreamMessage protobufs";
  api.get(STREAM_PATH, { schema: { tags: ["Stream"], summary } }, () => {
    throw new RequestFailure(426, "The stream is a WebSocket. Open it with swarmstage/client, or as ws://.");
  });
}

function admit(socket: WebSocket, layer: Layer | undefined, broadcast: Broadcast): void {
  const station = new Station(socket, layer);
  socket.on("message", (data: Buffer) => {
    try {
      station.hear(fromBinary(StationMessageSchema, data));
    } catch {
      socket.close(UNREADABLE_DATA, "Send only binary StationMessage protobufs.");
    }
  });
  // Pongs would otherwise pile up without limit for a station that pings and never reads.
  socket.on("ping", (data) => station.isCongested || socket.pong(data));
  // `ws` closes the socket after any error, and a station's fault is nothing for the operator to act on.
  socket.on("error", () => {});
  socket.on("close", () => broadcast.stations.delete(station));
  broadcast.join(station);
}

function refuse(socket: Duplex, status: number, detail: string): void {
  const details = problemDetails(status, detail);
  const body = JSON.stringify(details);
  const head = [
    `HTTP/1.1 ${status} ${details.title}`,
    "Connection: close",
    `Content-Type: ${PROBLEM_JSON}`,
    `Content-Length: ${Buffer.byteLength(body)}`,
  ];
  socket.on("error", () => socket.destroy());
  socket.end(`${head.join("\r\n")}\r\n\r\n${body}`, () => socket.destroy());
}
