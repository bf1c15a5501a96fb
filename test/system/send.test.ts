import { createSocket } from "node:dgram";
import { once } from "node:events";
import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createDemoShow } from "#engines/demo/demo-show.ts";
import { RecordingWriter } from "#formats/recording/recording-writer.ts";
import { zipOf } from "#kit/import.ts";
import { globalPosition, tlogRecord } from "#kit/mavlink.ts";
import { swarmstage } from "#kit/program.ts";
import { scratchFolder, startStage } from "#kit/stage.ts";
import { until } from "#kit/until.ts";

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

test("a stage shows what was sent: the fleet at the chosen moment of the show, then a training fleet", async () => {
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

  await stage.api.clearDrones();
  await trainOn(stage);
});

/** Drones 255 and 256 rise 10 m in the show's first second, and hover. */
async function trainOn({ api, udpPort }) {
  const keysOf = (drone, eastM) =>
    [`0,5,${eastM},0`, `1,5,${eastM},10`, `900,5,${eastM},10`].map((key) => `${drone},${key},9,9,9`);
  const csv = ["drone,time [s],north [m],east [m],up [m],red,green,blue", ...keysOf("A", 0), ...keysOf("B", 8)];
  await api.setAnchor({ latitude: 39.9, longitude: 116.4, altitudeM: 50 });
  const flags = ["--mavlink", "--first-id", "255", "--origin", "39.9,116.4,50", "--fault", "critical-battery:256"];
  const trainer = send(await fileOf("hover.csv", csv.join("\n")), "--to", `127.0.0.1:${udpPort}`, ...flags);
  const shows = (id, facts) =>
    expect.poll(() => api.getDrone(id).catch(() => ({})), { timeout: 20_000 }).toMatchObject(facts);
  const at = (...cm) => Object.fromEntries(["x", "y", "z"].map((axis, i) => [axis, expect.closeTo(cm[i], -0.5)]));

  await shows(255, { positionCm: at(500, 0, 0), battery: { percent: 98 }, gpsFix: { type: "rtkFixed" } });
  await shows(256, { positionCm: at(500, 800, 0), battery: { percent: 9 } });
  await shows(255, { health: { state: "ready", armed: false, mode: "Show", stage: "waiting", reasons: [] } });
  await shows(256, { health: { state: "fault", reasons: [{ code: "batteryCritical", severity: "error" }] } });
  await api.loadShow((await api.importShow(new Blob([csv.join("\n")]))).id, "compare");
  await api.patchTransport({ follow: "fleet" });
  const transportIs = (wanted) => expect.poll(() => api.getTransport(), { timeout: 20_000 }).toMatchObject(wanted);
  trainer.child.stdin.write("start 600\n");
  await transportIs({ countdownS: expect.closeTo(580, -2), fleetStart: { authorisation: { live: 2 } } });
  trainer.child.stdin.write("cancel\n");
  await transportIs({ countdownS: null, following: { status: "waiting" } });
  trainer.child.stdin.write("launch\nclear critical-battery:256\nstart 0\n");
  await trainer.printed(/no command "launch"/);
  await until("the fleet's clock", async () => (await api.getTransport()).following.status === "locked");
  await shows(256, { positionCm: at(500, 800, 1000), battery: { percent: 98 } });
  trainer.child.stdin.write("fault gps-3d:255\nstatus\n");
  await trainer.printed(/2 in the air.*\n {2}gps-3d:255/);
  await shows(255, { gpsFix: { type: "3d" } });
  await until("the notice", async () =>
    (await api.getProblems()).problems.some(({ code }) => code === "simulatedAircraft"),
  );
  trainer.child.stdin.write("fault critical-battery:256\n");
  const id = await until("the flight's recording", async () => (await api.getRecorder()).recordingId);
  const reasons = expect.arrayContaining([expect.objectContaining({ kind: "sagged", severity: "error" })]);
  await expect
    .poll(async () => (await api.getUnusual({ params: { id } })).drones[0], { timeout: 20_000, interval: 250 })
    .toMatchObject({ id: 256, reasons });
  expect(await api.getDroneSeries({ params: { id, droneId: 256 } })).toMatchObject({
    isRecording: true,
    series: { batteryPercent: expect.arrayContaining([98, 9]) },
    lastKnown: { latitude: expect.closeTo(39.900045, 5), altitudeM: expect.closeTo(60, 0), isAirborne: true },
  });
  trainer.child.stdin.write("fault failsafe:256\n");
  const alarm = async () => (await api.getProblems()).problems.find(({ code }) => code === "failsafeInFlight");
  expect(await until("the alarm", alarm)).toMatchObject({ severity: "error", droneIds: [256] });
  await api.acknowledgeProblem("failsafeInFlight");
  expect(await api.getStats()).toMatchObject({ parseErrors: 0 });
  expect(await trainer.stop("SIGINT")).toBe(0);
}

test.each(["SIGINT", "SIGTERM"])("it sends until %s, then ends on a whole frame and exits cleanly", async (signal) => {
  const { to, packets } = await listen();
  const program = send("--to", to, "--drones", "3");
  await until("three frames", () => packets.length >= 6);
  expect(await program.stop(signal)).toBe(0);
  expect(program.stdout).toContain("until Ctrl-C");
  await until("a closing Sync", () => packets.at(-1)?.[5] === 0x40);
  expect(packets.map((packet) => packet[5])).toEqual(packets.map((_, i) => (i % 2 === 0 ? 0x30 : 0x40)));
});

test.each([
  [["show.skyc"], /show.skyc: There is no such file/],
  [["package.json"], /package.json: It is in no format that can be read/],
  [["--speed", "2"], /--speed does not apply to the demo show/],
  [["--first-id", "2"], /--first-id does not apply to the demo show/],
  [["show.csv", "--time-unit", "h"], /--time-unit.*ms/],
  [["--to", "127.0.0.1"], /Give --to as HOST:PORT/],
  [["--drones", "65537"], /--drones.*from 1 to 65536/],
  [["--fault", "compass"], /--fault applies to a training fleet. Add --mavlink/],
  [["--mavlink", "--fault", "wings"], /no fault "wings".*no-show/],
  [["--rate", "0"], /--rate.*from 0.1 to 240/],
])("%j is refused in one line, and nothing is sent", async (args, message) => {
  const { to, packets } = await listen();
  const program = send("--to", to, ...args);
  expect(await program.exited).toBe(1);
  expect(program.output).toMatch(message);
  expect(program.output.trim().split("\n")).toHaveLength(1);
  expect(packets).toEqual([]);
});

async function fileOf(name, content) {
  const folder = await scratchFolder();
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, name), content);
  return join(folder, name);
}

/** Id, north, east, up and red of each drone in each StateData packet. */
function framesOf(packets) {
  return packets
    .filter((packet) => packet[5] === 0x30)
    .map((packet) =>
      Array.from({ length: (packet.length - 12) / 18 }, (_, row) => {
        const at = 12 + row * 18;
        return [
          packet.readUInt16LE(at),
          ...[2, 6, 10].map((axis) => packet.readFloatLE(at + axis) + 0),
          packet[at + 14],
        ];
      }),
    );
}

const CSV = "Time [msec],x [m],y [m],z [m],Red,Green,Blue\n0,0,2,0,255,0,0\n100000,10,2,20,255,0,0\n";

test("a show is sent once, from --start to its very end", async () => {
  const { to, packets } = await listen();
  const path = await fileOf("show.zip", await zipOf({ "Drone 1.csv": CSV }));
  const program = send(path, "--to", to, "--first-id", "7", "--start", "50", "--speed", "333");
  expect(await program.exited).toBe(0);
  const sent = Number(/Sent (\d+) frames/.exec(program.stdout)[1]);
  await until("every frame", () => packets.length === sent * 2);
  expect(framesOf(packets)[0]).toEqual([[7, 5, -2, 10, 255]]);
  expect(framesOf(packets).at(-1)).toEqual([[7, 10, -2, 20, 255]]);
});

test("a show is turned by the bearing that its file gives", async () => {
  const trajectory = { version: 1, points: [[0, [10, 0, 3], []]] };
  const environment = { type: "outdoor", location: { origin: [470_000_000, 80_000_000], orientation: 90 } };
  const show = { version: 1, environment, swarm: { drones: [{ settings: { trajectory } }] } };
  const { to, packets } = await listen();
  expect(await send(await fileOf("show.json", JSON.stringify(show)), "--to", to).exited).toBe(0);
  const [[, ...positionM]] = await until("a frame", () => framesOf(packets)[0]);
  expect(positionM.slice(0, 3)).toEqual([expect.closeTo(0), 10, 3]);
});

test("a warning names the flag that settles it", async () => {
  const { to } = await listen();
  const program = send(await fileOf("a.csv", "frame,x [m],y [m],z [m]\n0,0,0,0\n1,0,0,1\n"), "--to", to);
  expect(await program.exited).toBe(0);
  expect(program.stderr).toMatch(/warning: .*--frame-rate/);
});

test("with --loop it starts again until it is stopped", async () => {
  const { to, packets } = await listen();
  const program = send(await fileOf("drone.csv", CSV), "--to", to, "--loop", "--speed", "700");
  await until("a step back", () => framesOf(packets).some((frame, i, all) => i > 0 && frame[0][1] < all[i - 1][0][1]));
  expect(await program.stop("SIGINT")).toBe(0);
});

test.each(["flight.mcap", "flight.zip"])("the recording %s sends each drone only once it is there", async (name) => {
  const recorded = await fileOf("flight.mcap", "");
  const writer = await RecordingWriter.create(recorded, { name: "Flight", createdAtMs: 0 });
  for (const [atMs, ids] of [
    [0, [9]],
    [100, [4, 9]],
  ]) {
    const columns = { positionsCm: new Int32Array(ids.length * 3).fill(100), colors: new Uint8Array(ids.length * 4) };
    await writer.addFrame({ atMs, ids: Uint16Array.from(ids), ...columns });
  }
  await writer.finish();
  const path = name.endsWith(".zip") ? await fileOf(name, await zipOf({ a: await readFile(recorded) })) : recorded;
  const { to, packets } = await listen();
  expect(await send(path, "--to", to, "--rate", "10").exited).toBe(0);
  await until("two frames", () => packets.length === 4);
  expect(framesOf(packets)).toEqual([
    [[9, 1, 1, 1, 0]],
    [
      [4, 1, 1, 1, 0],
      [9, 1, 1, 1, 0],
    ],
  ]);
});

test.each([
  [CSV, ["--start", "101"], /The show ends at 100.0 s/],
  [CSV, ["--drones", "2"], /--drones does not apply to a show/],
  [tlogRecord(0, globalPosition({ latitude: 1, longitude: 1, altitudeM: 1 })), ["--rate", "2"], /not apply to a log/],
])("flags that do not suit the file are refused (%#)", async (content, args, message) => {
  const { to, packets } = await listen();
  const program = send(await fileOf("file", content), "--to", to, ...args);
  expect(await program.exited).toBe(1);
  expect(program.stderr).toMatch(message);
  expect(packets).toEqual([]);
});
