// The bare relay: `ws`, and nothing else.
import { WebSocketServer } from "ws";
import { forward, ON_LOOPBACK } from "./forwarder.ts";

const server = new WebSocketServer(ON_LOOPBACK);
server.on("connection", (station) => station.send(new Uint8Array()));
await forward(server, (frame) => {
  for (const station of server.clients) station.send(frame);
});
