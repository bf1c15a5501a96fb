import { stat } from "node:fs/promises";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test } from "vitest";
import { useStage } from "#kit/fixtures.ts";
import { range } from "#kit/ldlink-packets.ts";
import { heartbeat } from "#kit/mavlink.ts";
import { FakeSkybrush, flockwaveLine, uavInf } from "#kit/skybrush.ts";
import { timeouts } from "#kit/stage.ts";
import { holdPort } from "#kit/udp.ts";
import { until } from "#kit/until.ts";

const PASSWORD = "correct-horse";
const CREDENTIALS = Buffer.from(`crew:${PASSWORD}`).toString("base64");

const stage = await useStage({ flags: ["--log-level", "debug"], env: timeouts({ skybrushSilence: 2000 }) });
const { api } = stage;
afterEach(() => api.patchConfig({ skybrushServers: [] }));

async function openServer(names: string[] = []) {
  const server = await FakeSkybrush.open();
  onTestFinished(() => server.close());
  if (names.length > 0) server.repeat(() => uavInf(Object.fromEntries(names.map((name) => [name, {}]))));
  return server;
}

const named = (id: number, name: string | null) =>
  until(`drone ${id} to be ${name}`, async () => (await api.getDrone(id)).name === name);
const problem = (code: string) =>
  until(code, async () => (await api.getProblems()).problems.find((found) => found.code === code));
const source = ({ port }: FakeSkybrush, expected: object) =>
  until("the source", async () => {
    const { sources } = await api.getSources();
    expect(sources.find((one) => one.port === port && one.protocol === "skybrush")).toMatchObject(expected);
    return true;
  });

test("it signs in, keeps the password to itself, and sends nothing but the listed reads", async () => {
  const server = await openServer(["net-b:21"]);
  server.answers["AUTH-INF"] = () => ({ methods: ["basic"], required: true });
  server.answers["AUTH-REQ"] = ({ data }) => ({ result: data === CREDENTIALS });
  const startsAtMs = Date.now() + 600_000;
  server.answers["CLK-INF"] = () => ({ status: { show: { running: true, ticks: (Date.now() - startsAtMs) / 1000 } } });
  const entry = { host: "127.0.0.1", port: server.port, idOffset: 0, user: "crew" };
  await api.patchConfig({ skybrushServers: [{ ...entry, password: "wrong" }] });
  expect((await problem("skybrushSignInRefused")).params.address).toBe(server.address);

  const { skybrushServers } = await api.patchConfig({ skybrushServers: [{ ...entry, password: PASSWORD }] });
  expect(skybrushServers).toEqual([{ ...entry, hasPassword: true }]);
  await api.patchConfig({ skybrushServers: [{ ...skybrushServers[0], idOffset: 300 }] });
  await named(321, "net-b:21");
  await source(server, { linkState: "connected" });
  expect(await until("the countdown", async () => (await api.getTransport()).fleetStart?.clockS)).toBeLessThan(-500);
  await until("the pre-flight request", () => server.received.some((line) => line.includes("UAV-PREFLT")));
  expect(new Set(server.received.map((line) => JSON.stringify(JSON.parse(line).body)))).toEqual(
    new Set([
      '{"type":"AUTH-INF"}',
      '{"type":"AUTH-REQ","method":"basic","data":"Y3Jldzp3cm9uZw=="}',
      `{"type":"AUTH-REQ","method":"basic","data":"${CREDENTIALS}"}`,
      '{"type":"SYS-TIME"}',
      '{"type":"CLK-INF","ids":["show"]}',
      '{"type":"SHOW-CFG"}',
      '{"type":"X-RTK-STAT"}',
      '{"type":"UAV-PREFLT","ids":["net-b:21"]}',
    ]),
  );

  const secret = { password: PASSWORD, ...entry };
  const mistakes = [secret, [secret, secret], [{ ...entry, password: [PASSWORD] }], [`crew:${PASSWORD}@localhost:1`]];
  const bodies = [...mistakes.map((list) => JSON.stringify({ skybrushServers: list })), `{"password":${PASSWORD}}`];
  const said = [];
  for (const body of bodies) {
    const init = { method: "PATCH", headers: { "content-type": "application/json" }, body };
    const response = await fetch(`${stage.url}/api/v1/config`, init);
    expect(response.status).toBe(400);
    said.push(await response.text());
  }
  for (const path of ["config", "audit"]) said.push(await (await fetch(`${stage.url}/api/v1/${path}`)).text());
  expect(said.at(-1)).toContain("(hidden)");
  expect([...said, stage.program.stdout, stage.program.stderr].join()).not.toContain(PASSWORD.slice(0, 7));
  const { mode } = await stat(join(stage.dataDir, "ingest", "settings.json"));
  if (process.platform !== "win32") expect(mode & 0o077).toBe(0);
});

test("ids collide neither between servers nor with MAVLink, and outlast a restart", async () => {
  const [first, second] = [await openServer(["07", "08"]), await openServer(["b:7"])];
  await api.patchConfig({ skybrushServers: [first.address] });
  await named(8, "08");
  await api.patchConfig({ skybrushServers: [first.address, second.address] });
  await named(65_535, "b:7");
  (await holdPort(0, "127.0.0.1")).socket.send(heartbeat({ system: 8 }), stage.udpPort, "127.0.0.1");
  expect((await problem("skybrushIdsMoved")).droneIds).toEqual([65_534]);

  first.isMute = true;
  await stage.restart({ flags: ["--skybrush", second.address, "--skybrush", first.address] });
  await named(65_535, "b:7");
  first.isMute = false;
  await named(7, "07");
  await named(65_534, "08");
});

test("bad lines are counted, a dead link is noticed and made again, and one line may hold 20,000 drones", async () => {
  const [dying, server] = [await openServer(), await openServer()];
  await api.patchConfig({ skybrushServers: [dying.address, { address: server.address, idOffset: 1000 }] });
  await source(dying, { linkState: "connected" });
  dying.write('not JSON\n{"body":');
  dying.isMute = true;

  await source(server, { linkState: "connected" });
  const fleet = Object.fromEntries(range(20_000).map((index) => [`${index}`, {}]));
  // A busy machine may hold a line up until it is too old to count, so it is sent again then.
  await until("the last drone", () => {
    server.write(flockwaveLine(uavInf(fleet)));
    return until("it to be read", () => api.getDrone(20_999), 4000);
  });
  expect(await api.getDrone(20_999)).toMatchObject({ name: "19999", errorCodes: [1], battery: { percent: 95 } });

  expect((await problem("skybrushDown")).params.reason).toBe("silent");
  await source(dying, { errors: { skybrushNotJson: 1, skybrushLineUnfinished: 1 } });
  dying.isMute = false;
  await source(dying, { linkState: "connected" });
});
