// Runs the manual's fenced blocks as they are written, but for their ports and addresses. A block that is not run must
// be excused below.

import { createSocket } from "node:dgram";
import { resolve } from "node:path";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { fence } from "#contract/api/limit-schemas.ts";
import { readRules } from "#features/cameras/director/read-rules.ts";
import { useFolder, useStage } from "#kit/fixtures.ts";
import { dronePacket, hex, packet, range, STATE, SYNC } from "#kit/ldlink-packets.ts";
import { commandsOf, readManual } from "#kit/manual.ts";
import { furnish } from "#kit/manual-files.ts";
import { freePort } from "#kit/ports.ts";
import { Program } from "#kit/program.ts";
import { until } from "#kit/until.ts";
import { applyChange } from "../../services/sequencer/curve-store/track-change.ts";

const EXCUSED_COMMANDS = [
  [/^npm /, "It would install, build or test under this very test"],
  [/^docker /, "It needs a Docker engine. compose.test.ts runs the compose file's commands as processes"],
  [/^node infra\/make-env\.js$/, "It would write the clone's own secrets. deployment.test.ts runs it elsewhere"],
  [/^prometheus /, "It would scrape the default ports. monitoring.test.ts runs that configuration on free ones"],
  [/\bsudo /, "It changes the machine"],
  [/^export SWARMSTAGE_NATS=tls:|--nats-ca /, "It names other machines. nats-access.test.ts runs these flags"],
];

const EXCUSED_BLOCKS = [
  [/^\[UdpEndpoint /, "It configures mavlink-router, which the tests do not install"],
  [/──> ingest/, "A diagram"],
  [/^step {2}= error/, "A formula, which the tests of lib/stream hold the codec to"],
];

/** Each kind of block that is no shell command, known by its content, and how it is shown to work. */
const SNIPPETS = [
  [/from "node:dgram"/, runSender],
  [/changeFences/, addFenceTwice],
  [/from "swarmstage\/client"/, runClient],
  [/^4c444c4b/, sendPacket],
  [/^drone,time/, async (code) => expect((await stage.api.importShow(new Blob([code]))).droneCount).toBe(1)],
  [/"sections":/, async (code) => expect((await stage.api.createShow(JSON.parse(code))).durationS).toBe(10)],
  [/"pointsCm":/, (code) => expect(fence.parse(JSON.parse(code))).toEqual(JSON.parse(code))],
  [/"rules":/, (code) => expect(readRules(code).faults).toEqual([])],
  [/"cuts":/, storeCameraTrack],
  [/"newSections":/, applyLoggedChange],
];

const START = /^(npx )?swarmstage start\b/;
const TOKEN = "the-manual's-admin-token";
const pages = readManual();
const blocks = pages.flatMap(({ path, blocks }) => blocks.map((block) => ({ path, ...block })));
const matchIn = (list, text) => list.find(([pattern]) => pattern.test(text));
const toRun = ({ code }) =>
  commandsOf(code).filter((command) => !START.test(command) && !matchIn(EXCUSED_COMMANDS, command));
const titled = (block) => [`${block.path}: ${block.code.replace(/\s+/g, " ").slice(0, 50)}`, block];
const shells = blocks.filter(({ language }) => language === "sh");
const others = blocks.filter(({ language }) => language !== "sh");

/** The manual's ports, and those that stand in for them. */
const ports = {};
for (const port of [14551, 6454, 9000]) ports[port] = await freePort();
const folder = await useFolder();
await furnish(folder);
// One stage takes the flags of every `start` in the manual. It is on NATS, which the example of a backend needs.
const starts = shells.flatMap(({ code }) => commandsOf(code)).filter((command) => START.test(command));
const flags = starts.flatMap((command) => localized(command).replace(START, "").match(/\S+/g) ?? []);
const loopback = ["--timecode-bind", "127.0.0.1", "--osc-bind", "127.0.0.1"];
const env = { SWARMSTAGE_ADMIN_TOKEN: TOKEN, SWARMSTAGE_DEMO_DRONES: "12" };
const stage = await useStage({ bus: "nats", flags: [...flags, ...loopback], env });
Object.assign(ports, { 8080: new URL(stage.url).port, 14555: stage.udpPort, 4222: stage.nats.port });
// The demo must not pass for a sender's drones. Loading a show ends it.
await untilDrones(12);
await stage.api.loadShow(await addShow());
await until("the demo's end", async () => (await stage.api.getDroneIds()).ids.length === 0);

beforeEach(async () => {
  await stage.api.loadShow(null);
  await stage.api.patchConfig({ heartbeatTimeoutS: 30 });
  await stage.api.clearDrones();
});

test("the flags of start turn on timecode and OSC", async () => {
  expect(await stage.api.getShowControl()).toMatchObject({
    timecode: { enabled: true, port: ports[6454] },
    osc: { enabled: true, port: ports[9000] },
  });
});

test.each(shells.filter((block) => toRun(block).length > 0).map(titled))("%s", async (_, block) => {
  const variables = { TOKEN };
  if (block.code.includes("$ID")) variables.ID = await addShow();
  if (/\/transport/.test(block.code)) await stage.api.loadShow(await addShow(), "compare");
  if (/\bcurl /.test(block.code)) await feedDrones();
  for (const command of toRun(block)) Object.assign(variables, await runCommand(localized(command), variables));
});

test.each(others.filter(({ code }) => !matchIn(EXCUSED_BLOCKS, code)).map(titled))("%s", async (_, { code }) => {
  const [, run] = matchIn(SNIPPETS, code) ?? expect.unreachable("Add this block to SNIPPETS, or to EXCUSED_BLOCKS.");
  await run(code);
});

test("every excuse and every kind of snippet is still in use", () => {
  const unused = (list, texts) => list.filter(([pattern]) => !texts.some((text) => pattern.test(text)));
  const commands = shells.flatMap(({ code }) => commandsOf(code));
  const codes = others.map(({ code }) => code);
  expect([...unused(EXCUSED_COMMANDS, commands), ...unused([...EXCUSED_BLOCKS, ...SNIPPETS], codes)]).toEqual([]);
});

test("every route is in the manual", async () => {
  const { paths } = await (await fetch(`${stage.url}/api/v1/openapi.json`)).json();
  const routes = Object.keys(paths).map((path) =>
    path
      .replace("/api/v1", "")
      .replace(/{(\w+)}/g, ":$1")
      .replace("{*}", "*"),
  );
  expect(routes.filter((route) => !pages.some(({ text }) => text.includes(route)))).toEqual([]);
});

/** Puts this test's ports in place of the manual's, and refuses what would still reach anything else. */
function localized(text) {
  const local = text.replace(/\b\d{4,5}\b/g, (port) => ports[port] ?? port).replaceAll("0.0.0.0", "127.0.0.1");
  const targets = [...local.matchAll(/(?::\/\/|--to )([^\s/'"]+)/g)].map(([, target]) => target);
  expect(Object.values(ports).map((port) => `127.0.0.1:${port}`)).toEqual(expect.arrayContaining(targets));
  return local;
}

function inShell(command, variables = {}) {
  const line = command
    .replace(/^(npx )?swarmstage /, `node "${resolve("dist/cli/main.js")}" `)
    .replace(/^node /, `"${process.execPath}" `)
    .replace(/^openssl /, `"${process.env.SWARMSTAGE_OPENSSL ?? "openssl"}" `)
    .replace(/^curl /, `"${process.env.SWARMSTAGE_CURL ?? "curl"}" -q --fail -sS --noproxy '*' `);
  const program = new Program("sh", ["-uc", `cd "${folder}" && exec ${line}`], {
    SWARMSTAGE_URL: stage.url,
    SWARMSTAGE_TO: `127.0.0.1:${stage.udpPort}`,
    ...variables,
  });
  onTestFinished(() => program.stop());
  return program;
}

/** Resolves to the variables that a reader would take from its answer. */
async function runCommand(command, variables) {
  expect(command, "Exemption this command, or teach the test to run it").toMatch(
    /^(npx )?(swarmstage|curl|node|openssl) /,
  );
  const program = inShell(command, variables);
  if (command.includes("rising-backend")) {
    const isRegistered = async () => (await stage.api.getBackends()).backends.some(({ name }) => name === "rising");
    return void (await until("the backend", isRegistered));
  }
  if (/swarmstage send\b/.test(command)) await untilDrones();
  expect(await program.exited, `${command}\n${program.output}`).toBe(0);
  if (!program.stdout.includes('"isRecording":true')) return;
  const { id } = JSON.parse(program.stdout);
  await until("a recorded frame", async () => (await stage.api.getShow(id)).droneCount > 0);
  return { ID: id };
}

function untilDrones(count = 1) {
  return until(`${count} drones`, async () => (await stage.api.getDroneIds()).ids.length >= count);
}

async function addShow() {
  const curves = { z: [0, 10].map((timeS) => ({ timeS, value: timeS * 100 })) };
  return (await stage.api.createShow({ name: "Climb", tracks: [{ name: "Main", sections: [{ droneId: 1, curves }] }] }))
    .id;
}

function keepSending(...packets) {
  const socket = createSocket("udp4");
  const timer = setInterval(() => socket.send(packets, stage.udpPort, "127.0.0.1"), 50);
  onTestFinished(() => {
    clearInterval(timer);
    socket.close();
  });
}

async function feedDrones() {
  keepSending(dronePacket({ opcode: STATE }, range(12)), packet({ opcode: SYNC }));
  await untilDrones(12);
}

function evaluate(code) {
  const program = new Program(process.execPath, ["--input-type=module", "--eval", localized(code)]);
  onTestFinished(() => program.stop());
  return program;
}

async function runSender(code) {
  evaluate(code);
  await untilDrones(60);
  const { positionCm, led } = await stage.api.getDrone(59);
  expect(Math.hypot(positionCm.x, positionCm.y)).toBeCloseTo(4000, -1);
  expect({ z: positionCm.z, ...led }).toEqual({ z: 3000, r: 255, g: 236, b: 0, brightness: 255 });
}

async function runClient(code) {
  await feedDrones();
  const program = evaluate(code);
  expect(await program.exited, program.output).toBe(0);
  expect(program.stdout).toMatch(/\d+ drones; drone 0 is [\d.]+ m up/);
}

async function addFenceTwice(code) {
  onTestFinished(() => stage.api.patchLiveLimits({ fences: [] }));
  for (const program of [evaluate(code), evaluate(code)]) expect(await program.exited, program.output).toBe(0);
  expect((await stage.api.getLiveLimits()).fences.map(({ name }) => name)).toEqual(["Audience", "Audience"]);
}

async function sendPacket(code) {
  keepSending(hex(code.split("\n")[0]));
  expect(await until("drone 300", () => stage.api.getDrone(300))).toMatchObject({
    positionCm: { x: 150, y: -200, z: 3000 },
    led: { r: 255, g: 128, b: 0, brightness: 255 },
  });
}

function applyLoggedChange(code) {
  const [{ sections }] = applyChange([{ name: "Main", sections: range(100) }], JSON.parse(code), ["edited"]);
  expect(sections).toEqual(range(100).with(7, "edited"));
}

async function storeCameraTrack(code) {
  const { cameras, cuts } = await stage.api.setCameras(await addShow(), JSON.parse(code));
  expect(cuts.map(({ cameraId }) => cameraId)).toEqual(cameras.map(({ id }) => id));
}
