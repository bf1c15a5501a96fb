import { createSocket } from "node:dgram";
import { once } from "node:events";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterEach, describe, expect, onTestFinished, test } from "vitest";
import { Api } from "#client/index.ts";
import { useStage } from "#kit/fixtures.ts";
import { dronePacket, range, STATE } from "#kit/ldlink-packets.ts";
import { localPosition } from "#kit/mavlink.ts";
import { freePort } from "#kit/ports.ts";
import { swarmstage } from "#kit/program.ts";
import { localFlags, scratchFolder, startStage, untilReady } from "#kit/stage.ts";
import { holdPort } from "#kit/udp.ts";
import { until } from "#kit/until.ts";

/** From a range that is set aside for documentation. It is only ever bound, never sent to. */
const FOREIGN_ADDRESS = "203.0.113.7";
/** Only Linux has more than one loopback address out of the box. */
const onLinux = test.runIf(process.platform === "linux");

async function patch(url: string, body: unknown, { query = "", type = "application/json" } = {}) {
  const init = { method: "PATCH", headers: { "content-type": type }, body: JSON.stringify(body) };
  const response = await fetch(`${url}/api/v1/config${query}`, init);
  return { status: response.status, ...(await response.json()) };
}

const problem = (api: Api, code: string) =>
  until(code, async () => (await api.getProblems()).problems.find((found) => found.code === code));
const cleared = (api: Api, code: string) =>
  until(`no ${code}`, async () => (await api.getProblems()).problems.every((found) => found.code !== code));
const storedIn = async (dataDir: string, name = "settings.json") =>
  JSON.parse(await readFile(join(dataDir, "ingest", name), "utf8"));

const ids = range(1000, 5000);
async function sendDrone(port: number, { to = "127.0.0.1", from = "127.0.0.1" } = {}) {
  const { socket } = await holdPort(0, from);
  const id = ids.shift();
  await new Promise((resolve) => socket.send(dronePacket({ opcode: STATE }, [id]), port, to, resolve));
  return id;
}

/** One datagram must do: the answer to a PATCH means that the port is open. */
async function expectHeard(api: Api, port: number, route = {}) {
  const id = await sendDrone(port, route);
  await until(`drone ${id}`, () => api.getDrone(id));
}

describe("a running stage", async () => {
  const flags = ["--heartbeat-timeout", "30"];
  const stage = await useStage({ flags });
  const { api } = stage;
  const original = await api.getConfig();

  afterEach(() => api.patchConfig(original));

  test("gives its settings, and takes them back without storing anything", async () => {
    const stored = () => storedIn(stage.dataDir).catch(({ code }) => code);
    const before = await stored();
    expect(original).toMatchObject({ udpPort: stage.udpPort, enableInput: true, outputs: [], heartbeatTimeoutS: 30 });
    expect(await api.patchConfig(original)).toEqual(original);
    expect(await stored()).toEqual(before);
    const { interfaces } = await (await fetch(`${stage.url}/api/v1/config/interfaces`)).json();
    expect(interfaces[0]).toEqual({ name: "All interfaces", address: "0.0.0.0" });
    expect(interfaces.map(({ address }) => address)).toContain("127.0.0.1");
  });

  test("lets the demo past the allow-list, and ends it when the port moves", async () => {
    const stage = await startStage({ flags: [...flags, "--demo", "--demo-drones", "10"] });
    onTestFinished(stage.stop);
    const { api } = stage;
    await api.patchConfig({ allowedSenders: ["127.0.0.2"] });
    const { packets } = await api.getStats();
    await until("more of the demo", async () => (await api.getStats()).packets > packets + 40);
    const udpPort = await freePort();
    await api.patchConfig({ udpPort, allowedSenders: [] });
    await until("an empty stage", async () => (await api.getStats()).connectedDrones === 0);
    await expectHeard(api, udpPort);
    await (await holdPort(stage.udpPort)).socket[Symbol.asyncDispose]();
  });

  test.each([
    [{ udpPort: 70_000 }, /udpPort is 70000.*1 to 65535/],
    [{ heartbeatTimeoutS: 0 }, /heartbeatTimeoutS is 0.*1 to 30/],
    [{ udpport: 1 }, /no field "udpport"/],
    [{ enableInput: null }, /enableInput is null.*true or false/],
    [{ mavlinkPorts: [{ port: 9 }, { port: 9 }] }, /mavlinkPorts\[1\].*only once/],
    [{ allowedSenders: ["127.0.0.0/33"] }, /allowedSenders\[0\].*range/],
    [{ allowedSenders: Array(257).fill("::1") }, /at most 256/],
    [{ outputs: ["localhost:0"] }, /outputs\[0\] is "localhost:0".*1 to 65535/],
    [{ outputs: [{ port: 9 }] }, /outputs\[0\].*"host"/],
    [{ outputs: ["127.255.255.255:9"] }, /outputs\[0\].*broadcast/],
    [{ udpBind: FOREIGN_ADDRESS }, /udpBind.*not an address of/],
  ])("refuses bad value %# and changes nothing", async (change, detail) => {
    const answer = await patch(stage.url, { smoothing: 0.1, universeZero: "global", ...change });
    expect(answer).toMatchObject({ status: 400, detail: expect.stringMatching(detail) });
    expect(await api.getConfig()).toEqual(original);
  });

  test("says so when the body is not a JSON object", async () => {
    const refusal = { status: 400, detail: expect.stringContaining("Send a JSON object") };
    for (const body of [[], null, "udpPort"]) expect(await patch(stage.url, body)).toMatchObject(refusal);
    expect(await patch(stage.url, {}, { type: "application/x-www-form-urlencoded" })).toMatchObject(refusal);
  });

  test("takes the short forms of lists", async () => {
    const port = await freePort();
    const outputs = ["[::1]:9", { address: "127.0.0.1", port: 9 }];
    expect(await patch(stage.url, { outputs, mavlinkPorts: [{ port }] })).toMatchObject({
      outputs: ["::1", "127.0.0.1"].map((host) => ({ host, port: 9 })),
      mavlinkPorts: [{ port, idOffset: 0 }],
    });
  });

  test("keeps the old port, and every other setting, when a new port is busy", async () => {
    const [udpPort, { port }] = [await freePort(), await holdPort()];
    const answer = await patch(stage.url, { udpPort, mavlinkPorts: [{ port }], smoothing: 0.1 });
    expect(answer).toMatchObject({ status: 409, detail: expect.stringContaining(`mavlinkPorts[0].port is ${port}`) });
    expect(await api.getConfig()).toEqual(original);
    await expectHeard(api, stage.udpPort);
    await holdPort(udpPort);
  });

  test("swaps a port between udpPort and mavlinkPorts", async () => {
    const port = await freePort();
    await api.patchConfig({ mavlinkPorts: [{ port, idOffset: 0 }] });
    expect(await patch(stage.url, { udpPort: port })).toMatchObject({ status: 400 });
    await api.patchConfig({ udpPort: port, mavlinkPorts: [{ port: stage.udpPort, idOffset: 0 }] });
    const unheard = await sendDrone(stage.udpPort);
    await expectHeard(api, port);
    await expect(api.getDrone(unheard)).rejects.toThrow();
  });

  test("numbers the aircraft on a MAVLink port from its offset, and follows a new offset", async () => {
    const [port, { socket }] = [await freePort(), await holdPort()];
    for (const idOffset of [300, 400]) {
      await api.patchConfig({ mavlinkPorts: [{ port, idOffset }] });
      const position = await until(`drone ${idOffset + 7}`, async () => {
        socket.send(localPosition({ system: 7, northM: 1, eastM: 2, downM: -3 }), port, "127.0.0.1");
        return (await api.getDrone(idOffset + 7)).positionCm;
      });
      expect(position).toEqual({ x: 100, y: 200, z: 300 });
    }
  });

  onLinux("changes the address of a port, or goes back to the old one", async () => {
    await api.patchConfig({ udpBind: "127.0.0.2" });
    await expectHeard(api, stage.udpPort, { to: "127.0.0.2" });
    await holdPort(stage.udpPort, "127.0.0.3");
    expect(await patch(stage.url, { udpBind: "127.0.0.3" })).toMatchObject({ status: 409 });
    await expectHeard(api, stage.udpPort, { to: "127.0.0.2" });
  });

  onLinux("refuses senders that are not allowed, and names them", async () => {
    await api.patchConfig({ allowedSenders: ["127.0.0.2/31"] });
    const refused = await sendDrone(stage.udpPort, { from: "127.0.0.4" });
    await expectHeard(api, stage.udpPort, { from: "127.0.0.3" });
    expect(await problem(api, "senderRefused")).toMatchObject({ count: 1, message: expect.stringMatching(/0\.0\.4/) });
    await expect(api.getDrone(refused)).rejects.toThrow();
  });

  test("hears nothing while input is off, which is a problem", async () => {
    await api.patchConfig({ enableInput: false });
    const unheard = await sendDrone(stage.udpPort);
    await problem(api, "inputOff");
    await api.patchConfig({ enableInput: true });
    await expectHeard(api, stage.udpPort);
    await expect(api.getDrone(unheard)).rejects.toThrow();
    await cleared(api, "inputOff");
  });

  test("takes ingest's part back when state cannot store its own", async () => {
    await api.patchConfig({ universeZero: "global" });
    await api.patchConfig(original);
    const before = await storedIn(stage.dataDir);
    const folder = join(stage.dataDir, "state");
    await rm(folder, { recursive: true, force: true });
    await writeFile(folder, "in the way");
    onTestFinished(() => rm(folder));
    expect(await patch(stage.url, { udpPort: await freePort(), smoothing: 0.1 })).toMatchObject({ status: 507 });
    expect(await api.getConfig()).toEqual(original);
    expect(await storedIn(stage.dataDir)).toEqual(before);
    await expectHeard(api, stage.udpPort);
  });
});

describe("at the start", () => {
  async function folderWith(value) {
    const dataDir = await scratchFolder();
    onTestFinished(() => rm(dataDir, { recursive: true, force: true }));
    await mkdir(join(dataDir, "ingest"));
    await writeFile(join(dataDir, "ingest/settings.json"), JSON.stringify({ format: 1, value }));
    return dataDir;
  }

  async function startWith(dataDir: string, flags: string[]) {
    const program = swarmstage(["start", "--port", "0", "--ops-port", "0", "--data-dir", dataDir, ...flags]);
    onTestFinished(() => program.stop());
    const [, url] = await program.printed(/Open (\S+) and send/);
    await untilReady(url);
    return new Api(url);
  }

  test("a flag beats what is stored, a stored address that is gone can be corrected, and only changes are kept", async () => {
    const stored = { udpBind: FOREIGN_ADDRESS, universeZero: "channel", mavlinkVersion: "v1" };
    const dataDir = await folderWith(stored);
    const api = await startWith(dataDir, ["--udp-port", "0", "--universe-zero", "auto", "--demo"]);
    const config = await api.getConfig();
    expect(config).toMatchObject({ ...stored, universeZero: "auto" });
    expect((await problem(api, "notListening")).message).toContain(FOREIGN_ADDRESS);

    await api.patchConfig({ ...config, universeZero: "global" });
    await api.patchConfig({ udpBind: "127.0.0.1" });
    await expectHeard(api, config.udpPort);
    await cleared(api, "notListening");
    const value = { ...stored, udpBind: "127.0.0.1", universeZero: "global" };
    expect(await storedIn(dataDir)).toEqual({ format: 1, value });
  });

  test("a stored port that another program held is taken only when a person says so", async () => {
    const [main, mavlink] = [await holdPort(), await holdPort()];
    const mavlinkPorts = [{ port: mavlink.port, idOffset: 0 }];
    const api = await startWith(await folderWith({ udpPort: main.port, mavlinkPorts }), ["--udp-bind", "127.0.0.1"]);
    await problem(api, "notListening");
    await expect(api.patchConfig({ udpPort: main.port, mavlinkPorts })).rejects.toMatchObject({
      status: 409,
      message: expect.stringContaining(`still holds UDP port ${main.port}`),
    });
    for (const change of [{ heartbeatTimeoutS: 7 }, { mavlinkPorts: [{ port: mavlink.port, idOffset: 5 }] }]) {
      expect(await api.patchConfig({ udpPort: main.port, ...change })).toMatchObject(change);
    }
    for (const { socket } of [main, mavlink]) socket.close();
    // A change of the plan tries every port that may be tried.
    await api.patchConfig({ universeZero: "global" });
    expect((await problem(api, "notListening")).count).toBe(2);
    await api.patchConfig({ udpPort: main.port });
    await expectHeard(api, main.port);
    mavlinkPorts.push({ port: await freePort(), idOffset: 1000 });
    await api.patchConfig({ mavlinkPorts });
    const restarted = createSocket("udp4");
    await once(restarted.bind(mavlink.port, "127.0.0.1"), "listening");
    await once(restarted.close(), "close");
    await api.patchConfig({ mavlinkPorts });
    await cleared(api, "notListening");
  });
});

test("of several ingests one must be named, and each keeps its own settings", async () => {
  const stage = await startStage({ bus: "nats", flags: ["--instance", "north"] });
  onTestFinished(stage.stop);
  const flags = [...localFlags(stage.dataDir), "--nats", stage.nats.url, "--instance", "south"];
  const south = swarmstage(["service", "ingest", ...flags]);
  onTestFinished(() => south.stop());
  await until("the second ingest", () => stage.api.getConfig({ ingest: "south" }));

  const listsBoth = expect.stringContaining("north, south");
  expect(await patch(stage.url, {})).toMatchObject({ status: 400, detail: listsBoth });
  expect(await patch(stage.url, {}, { query: "?ingest=west" })).toMatchObject({ status: 404, detail: listsBoth });
  await stage.api.patchConfig({ mavlinkVersion: "none", smoothing: 0.5 }, { ingest: "south" });
  expect(await stage.api.getConfig({ ingest: "north" })).toMatchObject({ mavlinkVersion: "v2", smoothing: 0.5 });
  expect((await storedIn(stage.dataDir, "settings.south.json")).value).toEqual({ mavlinkVersion: "none" });
});
