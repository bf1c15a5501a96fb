import { on, once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { stationSocket } from "./station-socket.ts";

test("messages at the edges of each length's form arrive whole, and none follows a close", async () => {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  onTestFinished(() => server.close());
  await once(server, "listening");
  const client = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  const [webSocket, { socket }] = await once(server, "connection");
  const station = stationSocket(webSocket, socket);
  const messages = on(client, "message");

  for (const length of [0, 125, 126, 65_535, 65_536, 1_200_000]) {
    const message = Buffer.alloc(length, "swarm");
    station.send(message);
    const [received, isBinary] = (await messages.next()).value;
    expect([received.equals(message), isBinary]).toEqual([true, true]);
  }

  webSocket.close();
  const written = socket.bytesWritten;
  station.send(Buffer.from("late"));
  expect(socket.bytesWritten).toBe(written);
  await once(client, "close");
});
