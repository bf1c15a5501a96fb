// Foxglove's WebSocket server, with the frames on its only channel.
import wsProtocol, { type IWebSocket } from "@foxglove/ws-protocol";
import { WebSocketServer } from "ws";
import { forward, ON_LOOPBACK } from "./forwarder.ts";

const foxglove = new wsProtocol.FoxgloveServer({ name: "benchmark" });
const channel = foxglove.addChannel({ topic: "swarm", encoding: "ldlink", schemaName: "StateData", schema: "" });
const server = new WebSocketServer({ ...ON_LOOPBACK, handleProtocols: (offered) => foxglove.handleProtocols(offered) });
server.on("connection", (station) => foxglove.handleConnection(station as unknown as IWebSocket, "station"));
await forward(server, (frame) => foxglove.sendMessage(channel, process.hrtime.bigint(), frame));
