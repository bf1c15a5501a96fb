import { createSocket } from "node:dgram";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { createDemoShow } from "../../lib/demo/demo-show.ts";
import { swarmstage } from "../kit/program.ts";
import { startStage } from "../kit/stage.ts";
import { until } from "../kit/until.ts";

async function listen() {
  const socket = createSocket("udp4");
  const packets = [];
  socket.on("message", (packet) => packets.push(packet));
  await once(socket.bind(0, "127.0.0.1"), "listening");
  onTestFinished(() => socket.close());
  return { to: `127.0.0.1:${socket.address().port}`, packets };
}

function send(...args) {
  const program = swarmstage(["send", ...args]);
  onTestFinished(() => program.stop());
  return program;
}

test("a stage shows what was sent: the fleet, at the chosen moment of the show", async () => {
  const stage = await startStage();
  onTestFinished(() => stage.stop());
  const to = `127.0.0.1:${stage.udpPort}`;
  const program = send("--to", to, "--drones", "94", "--rate", "10", "--start", "40", "--duration", "0.1");
  expect(await program.exited).toBe(0);
  expect(program.stdout).toBe(`Sending the demo show, 94 drones at 10 Hz, as LDLink to ${to} for 0.1 s.\n`);

  const positionsM = new Float32Array(94 * 3);
  createDemoShow(94).sample(40, positionsM, new Uint8Array(94 * 4));
  const drone = await until("the last drone", () => stage.api.getDrone(93));
  for (const [i, axis] of ["x", "y", "z"].entries()) {
    expect(drone.positionCm[axis]).toBeCloseTo(positionsM[93 * 3 + i] * 100, 0);
  }
  expect((await stage.api.getDroneIds()).ids).toHaveLength(94);
});

test.each(["SIGINT", "SIGTERM"])("it sends until %s, then ends on a whole frame and exits cleanly", async (signal) => {
  const { to, packets } = await listen();
  const program = send("--to", to, "--drones", "3");
  await until("three frames", () => packets.length >= 6);
  expect(await program.stop(signal)).toBe(0);
  expect(program.stdout).toContain("until Ctrl-C");
  await until("a closing Sync", () => packets.at(-1)[5] === 0x40);
  expect(packets.map((packet) => packet[5])).toEqual(packets.map((_, i) => (i % 2 === 0 ? 0x30 : 0x40)));
});

test.each([
  [["show.skyc"], /"show.skyc": there is no such file/],
  [["."], /it is a folder/],
  [["package.json"], /it is not a MAVLink telemetry log/],
  [["--speed", "2"], /--speed does not apply to the demo show/],
  [["flight.tlog", "--rate", "2"], /--rate does not apply to a log/],
  [["--to", "127.0.0.1"], /Give --to as HOST:PORT/],
  [["--drones", "65537"], /--drones.*from 1 to 65536/],
  [["--rate", "0"], /--rate.*from 0.1 to 240/],
])("%j is refused in one line, and nothing is sent", async (args, message) => {
  const { to, packets } = await listen();
  const program = send("--to", to, ...args);
  expect(await program.exited).toBe(1);
  expect(program.output).toMatch(message);
  expect(program.output.trim().split("\n")).toHaveLength(1);
  expect(packets).toEqual([]);
});
