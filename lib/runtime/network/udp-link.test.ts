import { createSocket } from "node:dgram";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { openUdpLink, sendError } from "./udp-link.ts";

async function listenOn(port) {
  const socket = createSocket("udp4").bind(port, "127.0.0.1");
  await once(socket, "listening");
  return socket;
}

test("a target that starts listening late gets the very next datagram, from the link's port", async () => {
  const earlier = await listenOn(0);
  const { port } = earlier.address();
  await new Promise((resolve) => earlier.close(resolve));
  const link = await openUdpLink({ host: "localhost", port });
  onTestFinished(() => link.close());
  for (let i = 0; i < 3; i++) await link.send([Uint8Array.of(1)]);

  const receiver = await listenOn(port);
  onTestFinished(() => receiver.close());
  const arriving = once(receiver, "message");
  await link.send([Uint8Array.of(2), Uint8Array.of(3)]);
  const [datagram, from] = await arriving;
  expect([...datagram]).toEqual([2]);
  expect(from.port).toBe(link.port);
});

test("the system's refusal to broadcast is explained", () => {
  const refusal = Object.assign(new Error("send EACCES"), { code: "EACCES" });
  expect(sendError(refusal, { host: "192.0.2.255", port: 14555 }).message).toMatch(/never broadcasts.*--to/);
});
