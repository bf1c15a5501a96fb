import { createSocket } from "node:dgram";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { UdpPort } from "./udp-port.ts";

async function otherProgram(reuseAddr) {
  const socket = createSocket({ type: "udp4", reuseAddr });
  await once(socket.bind(0, "127.0.0.1"), "listening");
  return { socket, settings: { enabled: true, bind: "127.0.0.1", port: socket.address().port } };
}

test("a shared port opens beside a desk on the same machine", async () => {
  const { socket, settings } = await otherProgram(true);
  const port = new UdpPort("timecode", () => {}, { isShared: true });
  onTestFinished(() => Promise.all([port.close(), socket.close()]));
  await port.keepAt(settings);
  expect([port.failure, port.number]).toEqual([undefined, settings.port]);
});

test("a port that another program held stays free for it until it is retaken", async () => {
  const { socket, settings } = await otherProgram(false);
  const port = new UdpPort("OSC", () => {});
  onTestFinished(() => port.close());
  await port.keepAt(settings);
  await once(socket.close(), "close");
  await port.keepAt(settings);
  expect([port.failure.isInUse, port.number]).toEqual([true, undefined]);
  port.retake();
  await port.keepAt(settings);
  expect([port.failure, port.number]).toEqual([undefined, settings.port]);
});
