import type { IncomingMessage } from "node:http";
import { fromBinary } from "@bufbuild/protobuf";
import { type WebSocket, WebSocketServer } from "ws";
import { gatewayMessages } from "#contract/messages/gateway.ts";
import { LAYERS, PLAN_LAYERS } from "#contract/stream/frame.ts";
import { stationLabelOf } from "#contract/stream/station-label.ts";
import { tokenOfProtocols } from "#contract/stream/token-protocol.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { StationMessageSchema } from "#proto";
import type { AccessControl } from "../access/access-control.ts";
import { API_BASE, type App } from "../http/app.ts";
import { refuseConnection } from "../http/problem-details.ts";
import type { SiteGuard } from "../http/site-guard.ts";
import type { Broadcast } from "./broadcast.ts";
import { Station } from "./station.ts";
import type { Registration, StationRegistry } from "./station-registry.ts";
import { limitMessageRate, stationSocket } from "./station-socket.ts";

const STREAM_PATH = `${API_BASE}/stream`;
const MAX_STATION_MESSAGE_BYTES = 4096;
const NO_CLOSING_MESSAGE = 1006;
const UNREADABLE_DATA = 1007;
const POLICY_VIOLATION = 1008;
/** `ws` would listen for 30 s to a peer that does not answer a close. */
const CLOSE_TIMEOUT_MS = 500;

/** Accepts stations' WebSockets. Returns the function that drops them all. */
export function serveStream(
  { server, log }: Pick<App, "server" | "log">,
  guard: SiteGuard,
  access: AccessControl,
  broadcast: Broadcast,
  registry: StationRegistry,
): () => void {
  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: MAX_STATION_MESSAGE_BYTES,
    autoPong: false,
    handleProtocols: (offered) => [...offered].find((name) => !tokenOfProtocols(name)) ?? false,
  });
  sockets.on("wsClientError", refuseConnection);
  const tokenIds = new WeakMap<WebSocket, string>();
  access.cache.onTake(() => {
    for (const socket of sockets.clients) {
      const id = tokenIds.get(socket);
      if (id === undefined || access.cache.hasToken(id)) continue;
      socket.close(POLICY_VIOLATION, "The token has been revoked.");
      setTimeout(() => socket.terminate(), CLOSE_TIMEOUT_MS).unref();
    }
  });

  server.on("upgrade", async (request, socket, head) => {
    // Node no longer handles the socket's errors, and its peer may leave while a token is looked up.
    socket.on("error", () => socket.destroy());
    try {
      const refusal = guard.refusal(request);
      if (refusal) throw new RequestFailure(403, refusal);
      const layers = layersOf(request);
      // `plan` comes first, and includes `ghosts`.
      const layer = PLAN_LAYERS.find((name) => layers.includes(name));
      const { actor, address } = await access.identify(request);
      sockets.handleUpgrade(request, socket, head, (webSocket) => {
        if (access.cache.hasToken(actor.id)) tokenIds.set(webSocket, actor.id);
        webSocket.on("close", access.presence.trackStream(actor));
        const station = new Station(stationSocket(webSocket, socket), layer);
        station.wantsDmx = layers.includes("dmx");
        const person = tokenIds.has(webSocket) ? actor : undefined;
        const registration = registry.register(station, { label: stationLabelOf(request), person, address });
        attach(webSocket, station, registration, broadcast);
      });
    } catch (error) {
      if (error instanceof RequestFailure) return refuseConnection(error, socket);
      log.error({ err: error }, "A station could not be admitted.");
      socket.destroy();
    }
  });
  return () => {
    for (const socket of sockets.clients) socket.terminate();
    sockets.close();
  };
}

function layersOf({ url = "" }: IncomingMessage): string[] {
  const [path, ...query] = url.split("?");
  if (path !== STREAM_PATH) throw new RequestFailure(404, gatewayMessages.noSuchWebSocket({ path: STREAM_PATH }));
  const asked = new URLSearchParams(query.join("?")).getAll("layers").flatMap((list) => list.split(","));
  const unknown = asked.find((name) => name !== "" && !LAYERS.some((layer) => layer === name));
  if (unknown !== undefined) {
    const reason = gatewayMessages.noSuchLayer({ layer: JSON.stringify(unknown), layers: [...LAYERS] });
    throw new RequestFailure(400, reason, { field: "layers" });
  }
  return asked;
}

function attach(socket: WebSocket, station: Station, registration: Registration, broadcast: Broadcast): void {
  limitMessageRate(socket);
  socket.on("message", (data: Buffer) => {
    try {
      const message = fromBinary(StationMessageSchema, data);
      station.receive(message);
      registration.receive(message);
    } catch {
      socket.close(UNREADABLE_DATA, "Send only binary StationMessage protobufs.");
    }
  });
  // Pongs would otherwise pile up without limit for a station that pings and never reads.
  socket.on("ping", (data) => station.isCongested || socket.pong(data));
  // `ws` closes the socket after any error, and a station's fault is nothing for the operator to act on.
  socket.on("error", () => {});
  socket.on("close", () => broadcast.stations.delete(station));
  socket.on("close", (code) => registration.leave(code === NO_CLOSING_MESSAGE || code === POLICY_VIOLATION));
  broadcast.join(station);
}
