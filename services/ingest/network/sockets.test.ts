import { createSocket } from "node:dgram";
import { once } from "node:events";
import { expect, onTestFinished, test, vi } from "vitest";
import { range } from "#kit/ldlink-packets.ts";
import { FrameTimer } from "../receiver/frame-timer.ts";
import { dropsIn, KernelDrops } from "./kernel-drops.ts";
import { enlargeReceiveBuffer } from "./receive-buffer.ts";
import { Sockets } from "./sockets.ts";

async function listen() {
  const plan = { udpBind: "127.0.0.1", udpPort: 0, mavlinkPorts: [] };
  const listener = new Sockets(plan, (error) => expect.unreachable(String(error)));
  await listener.open();
  onTestFinished(() => listener.close());
  return listener;
}

/** A connected socket sends within the call, so nothing is read until the test yields. */
async function connectTo(port: number) {
  const socket = createSocket("udp4");
  onTestFinished(() => void socket.close());
  socket.connect(port, "127.0.0.1");
  await once(socket, "connect");
  return socket;
}

test("the receive buffer steps down where the system refuses, and Linux's doubling is undone", () => {
  let granted = 0;
  const refusing = {
    setRecvBufferSize(bytes: number) {
      if (bytes > 1_500_000) throw new Error("ENOBUFS");
      granted = bytes;
    },
    getRecvBufferSize: () => granted,
  };
  expect(enlargeReceiveBuffer(refusing, "darwin")).toBe(1_048_576);
  expect(enlargeReceiveBuffer({ setRecvBufferSize() {}, getRecvBufferSize: () => 425_984 }, "linux")).toBe(212_992);
});

test("a reply leaves from the main port, and none goes to port 0", async () => {
  const listener = await listen();
  listener.onDatagram((datagram, origin) => {
    listener.send(datagram, { ...origin, port: 0 });
    listener.send(datagram, origin);
  });
  const sender = await connectTo(listener.port);
  sender.send("x");
  expect(await once(sender, "message")).toMatchObject([Buffer.from("x"), { address: listener.address }]);
});

test("a time-out waits for the datagrams that are already in the socket", async () => {
  const listener = await listen();
  const sender = await connectTo(listener.port);
  let read = 0;
  const readAtTimeOut = await new Promise((resolve) => {
    const expire = () => {
      resolve(read);
      return Number.POSITIVE_INFINITY;
    };
    const timer = new FrameTimer(expire, () => 0);
    listener.onDatagram(() => {
      read++;
      timer.noteDatagram(1);
    });
    setImmediate(() => {
      timer.noteDatagram(1);
      for (const _ of range(100)) sender.send("x");
      // The stall, which makes the timer overdue.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    });
  });
  expect(readAtTimeOut).toBe(100);
});

test("kernel drops are read from our own socket's row", () => {
  const row = (address: string, inode: number, drops: number) =>
    ` 12: ${address} 00000000:0000 07 00000000:00000000 00:00000000 00000000  1000  0 ${inode} 2 0000000000000000 ${drops}  `;
  const table = [
    "sl local_address",
    row("0200007F:38DB", 1, 5),
    row("0100007F:0035", 2, 6),
    row("0100007F:38DB", 3, 7),
  ];
  expect(dropsIn(table.join("\n"), [14555], new Set(["2", "3"]))).toEqual(new Map([["3", 7]]));
  expect(dropsIn("", [14555], new Set(["3"])).size).toBe(0);
});

test.runIf(process.platform === "linux")("all of a flood is read or counted as dropped, for good", async () => {
  const listeners = [await listen(), await listen()];
  const drops = new KernelDrops();
  await drops.watch(listeners.map(({ port }) => port));
  let read = 0;
  for (const listener of listeners) {
    listener.onDatagram(() => read++);
    const sender = await connectTo(listener.port);
    for (const _ of range(300)) sender.send(Buffer.alloc(60_000));
  }
  await vi.waitFor(async () => {
    await drops.update();
    expect(read + drops.total).toBe(600);
  }, 10_000);
  expect(read).toBeLessThan(600);

  await drops.watch([(await listen()).port]);
  expect(read + drops.total).toBe(600);
});
