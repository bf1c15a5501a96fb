import { afterEach, expect, onTestFinished, test } from "vitest";
import { useStage } from "#kit/fixtures.ts";
import { LED, range, STATE, SYNC } from "#kit/ldlink-packets.ts";
import { freePort } from "#kit/ports.ts";
import { Sender } from "#kit/sender.ts";
import { startStage, type TestStage } from "#kit/stage.ts";
import { holdPort } from "#kit/udp.ts";
import { until } from "#kit/until.ts";

const RED = [255, 0, 0, 200];

const flags = ["--heartbeat-timeout", "30"];
const stage = await useStage({ flags });
const other = await useStage({ bus: "nats", flags });

afterEach(() => Promise.all([stage, other].map(({ api }) => api.patchConfig({ enableOutput: false, outputs: [] }))));

const aim = ({ api }: TestStage, ...ports: number[]) =>
  api.patchConfig({ enableOutput: true, outputs: ports.map((port) => ({ host: "127.0.0.1", port })) });
const problem = ({ api }: TestStage, code: string) =>
  until(code, async () => (await api.getProblems()).problems.find((found) => found.code === code));

async function senderTo({ udpPort }: TestStage) {
  const sender = await Sender.open(udpPort);
  onTestFinished(() => sender.close());
  return sender;
}

/** A target that reads LDLink by the protocol's description. */
async function openTarget() {
  const { socket, port } = await holdPort();
  const drones = [];
  const opcodes: number[] = [];
  socket.on("message", (bytes) => {
    opcodes.push(bytes[5]);
    const size = bytes[5] === STATE ? 18 : 6;
    for (let at = 12; at < bytes.length; at += size) {
      const position = size === 18 ? range(3).map((axis) => bytes.readFloatLE(at + 2 + axis * 4)) : undefined;
      drones.push({ id: bytes.readUInt16LE(at), at: position, color: [...bytes.subarray(at + size - 4, at + size)] });
    }
  });
  const of = (id: number) => drones.filter((drone) => drone.id === id);
  /** Sends a drone through until it arrives, by when all that was sent before it has. */
  const flush = (sender: Sender, id: number) =>
    until(`drone ${id} at the target`, async () => {
      await sender.frame([{ id, at: [0, 0, 1], color: RED }]);
      return of(id).length > 0;
    });
  return { socket, port, drones, opcodes, of, flush };
}

test("the demo is never sent, and real drones are, to every target and closed by Sync", async () => {
  const stage = await startStage({ flags: [...flags, "--demo", "--demo-drones", "10"] });
  onTestFinished(stage.stop);
  const targets = [await openTarget(), await openTarget()];
  await aim(stage, ...targets.map(({ port }) => port));
  const { packets } = await stage.api.getStats();
  await until("a second of the demo", async () => (await stage.api.getStats()).packets > packets + 60);

  const drones = range(200, 1000).map((id) => ({ id, at: [id, -2.5, 30], color: RED }));
  // Ingest ends a frame when its sender pauses, as this process may on a busy machine. One datagram has no pause.
  (await senderTo(stage)).repeat(() => drones, { rateHz: 10, dronesPerPacket: drones.length });
  for (const target of targets) {
    await until("a whole frame", () => target.opcodes.includes(SYNC));
    expect(target.drones.slice(0, 200)).toEqual(drones);
  }
});

test("a frozen position is not repeated, neither beside moving drones nor when its colour goes on", async () => {
  const [target, sender] = [await openTarget(), await senderTo(stage)];
  await sender.frame([{ id: 1000, at: [0, 0, 1], color: RED }]);
  await until("a drone from before", async () => (await stage.api.getDrone(1000)).ageMs > 50);
  await aim(stage, target.port);
  await target.flush(sender, 10);
  await sender.frame([{ id: 1, at: [1, 2, 3], color: RED }]);
  await target.flush(sender, 11);
  await sender.frame([{ id: 1, color: [0, 0, 255, 255] }]);
  await target.flush(sender, 12);
  await until("the colour", () => target.opcodes.includes(LED));
  expect(target.of(1)).toEqual([
    { id: 1, at: [1, 2, 3], color: RED },
    { id: 1, at: undefined, color: [0, 0, 255, 255] },
  ]);
  expect(target.of(1000)).toEqual([]);
});

test("our own ports are refused as targets, and a port cannot move onto a target", async () => {
  const refusal = (change) => stage.api.patchConfig(change).then(JSON.stringify, String);
  for (const host of ["127.0.0.1", "127.0.0.9", "localhost", "::1", "::ffff:127.0.0.1"]) {
    expect(await refusal({ outputs: [{ host, port: stage.udpPort }] })).toMatch(/outputs\[0\].*own port/);
  }
  const port = await freePort();
  expect(await refusal({ outputs: [`127.0.0.1:${port}`], mavlinkPorts: [{ port }] })).toMatch(/own port/);
  await stage.api.patchConfig({ outputs: [{ host: "localhost", port }] });
  expect(await refusal({ udpPort: port })).toMatch(/udpPort is \d+.*loop/);
  expect(await refusal({ mavlinkPorts: [{ port }] })).toMatch(/mavlinkPorts\[0\].port is \d+.*loop/);
});

test("packets that are echoed back are neither applied nor sent again", async () => {
  const [target, sender, echo] = [await openTarget(), await senderTo(stage), await senderTo(stage)];
  target.socket.on("message", (bytes) => echo.raw(bytes).catch(() => {}));
  await aim(stage, target.port);
  await target.flush(sender, 20);
  await sender.frame([{ id: 2, at: [1, 2, 3], color: RED }]);
  const echoPort = echo.socket.address().port;
  expect((await problem(stage, "outputLoop")).message).toContain(`127.0.0.1:${echoPort}`);
  await target.flush(sender, 21);
  expect(target.of(2)).toHaveLength(1);
  expect((await stage.api.getSources()).sources.map(({ port }) => port)).not.toContain(echoPort);
});

test("two stages that aim at each other both show both fleets, and each re-sends only its own", async () => {
  const sides = [
    { here: stage, there: other, ownId: 30, theirId: 40, tap: await openTarget(), sender: await senderTo(stage) },
    { here: other, there: stage, ownId: 40, theirId: 30, tap: await openTarget(), sender: await senderTo(other) },
  ];
  for (const { here, there, tap } of sides) await aim(here, there.udpPort, tap.port);
  for (const { sender, ownId } of sides) sender.repeat(() => [{ id: ownId, at: [ownId, 0, 5], color: RED }]);

  for (const { here, theirId } of sides) {
    const drone = await until("the other stage's drone", () => here.api.getDrone(theirId));
    expect(drone.positionCm).toEqual({ x: theirId * 100, y: 0, z: 500 });
    expect((await problem(here, "outputLoopAvoided")).count).toBe(1);
  }
  for (const { tap, sender, ownId, theirId } of sides) {
    await tap.flush(sender, ownId + 1);
    expect(tap.of(ownId)).not.toEqual([]);
    expect(tap.of(theirId)).toEqual([]);
  }
});
