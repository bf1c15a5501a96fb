// Runs the compose file's own commands, environment and health checks as local processes, so it needs no Docker.
import { existsSync, readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { Api } from "../../client/index.ts";
import { DEFAULTS, SERVICE_NAMES } from "../../lib/service/options.ts";
import { startNats } from "../kit/nats.ts";
import { freePort, Program, swarmstage } from "../kit/program.ts";
import { scratchFolder, untilReady } from "../kit/stage.ts";
import { until } from "../kit/until.ts";

const { services } = parse(readFileSync("docker-compose.yml", "utf8"), { merge: true });

test("only LDLink is published to the network, and HTTP to loopback alone", () => {
  const published = Object.entries(services).flatMap(([name, { ports = [] }]) => ports.map((port) => [name, port]));
  expect(published).toEqual([
    ["ingest", `${DEFAULTS.udpPort}:${DEFAULTS.udpPort}/udp`],
    ["viewer-gateway", `127.0.0.1:${DEFAULTS.port}:${DEFAULTS.port}`],
    ["prometheus", "127.0.0.1:9090:9090"],
    ["grafana", "127.0.0.1:3000:3000"],
  ]);
  expect(Object.values(services).filter((service) => service.network_mode)).toEqual([]);
  // A published port reaches the container's network address, never its loopback.
  expect(services["viewer-gateway"].environment.SWARMSTAGE_HOST).toBe("0.0.0.0");
});

test("every image has a fixed version, and every mounted folder exists and is read-only", () => {
  const all = Object.values(services);
  for (const { image } of all.filter(({ build }) => !build)) expect(image).toMatch(/:v?\d+\.\d+\.\d+/);
  const mounts = all.flatMap(({ volumes = [] }) => volumes).filter((volume) => volume.startsWith("."));
  expect(mounts).not.toEqual([]);
  expect(mounts.filter((mount) => !existsSync(mount.split(":")[0]) || !mount.endsWith(":ro"))).toEqual([]);
});

test("Grafana is set up with no account, and lets visitors only look", () => {
  expect(services.grafana.environment).toMatchObject({
    GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true",
    GF_AUTH_ANONYMOUS_ORG_ROLE: "Viewer",
  });
});

test("every variable that it sets or passes on is one that the services read", async () => {
  const help = swarmstage(["service", "--help"]);
  await help.exited;
  const names = SERVICE_NAMES.flatMap((name) => Object.keys(services[name].environment));
  expect(help.stdout.match(/SWARMSTAGE_\w+/g)).toEqual(expect.arrayContaining(names));
});

test("its services carry the demo to the API, pass their health checks, and fail them without NATS", async () => {
  const nats = await startNats();
  const dataDir = await scratchFolder();
  const port = await freePort();
  const onThisMachine = { "nats://nats:4222": nats.url, "0.0.0.0": "127.0.0.1" };
  const shell = { SWARMSTAGE_DEMO: "true", SWARMSTAGE_DEMO_DRONES: "40" };
  const programs = SERVICE_NAMES.map((name) => {
    const { command, environment } = services[name];
    expect(environment.SWARMSTAGE_NATS).toBe("nats://nats:4222");
    const own = Object.entries(environment).map(([key, value]) => [key, onThisMachine[value] ?? value ?? shell[key]]);
    return swarmstage(command, {
      ...Object.fromEntries(own),
      SWARMSTAGE_DATA_DIR: dataDir,
      SWARMSTAGE_PORT: String(port),
      SWARMSTAGE_OPS_PORT: "0",
      SWARMSTAGE_UDP_PORT: "0",
      SWARMSTAGE_UDP_BIND: "127.0.0.1",
    });
  });
  onTestFinished(async () => {
    await Promise.all([nats, ...programs].map((program) => program.stop()));
    await rm(dataDir, { recursive: true, force: true });
  });

  const url = `http://127.0.0.1:${port}`;
  await untilReady(url).catch((cause) => {
    throw new Error(programs.map((program) => program.output).join("\n"), { cause });
  });
  const api = new Api(url);
  await until("the demo's drones", async () => (await api.getStats()).connectedDrones === 40);
  expect((await api.getSources()).sources).toMatchObject([{ demo: true, parseErrors: 0, lostPacketCount: 0 }]);

  const running = await until("every service", async () => {
    const found = (await api.getServices()).services;
    return found.length === SERVICE_NAMES.length ? found : undefined;
  });
  const checkHealth = (name) => {
    const [, , script, opsPort] = services[name].healthcheck.test;
    expect(Number(opsPort)).toBe(DEFAULTS.opsPort + SERVICE_NAMES.indexOf(name));
    const localPort = new URL(running.find((service) => service.name === name).url).port;
    return new Program(process.execPath, [script, localPort]).exited;
  };
  expect(await Promise.all(SERVICE_NAMES.map(checkHealth))).toEqual(SERVICE_NAMES.map(() => 0));

  await nats.stop();
  await until("a failed health check", async () => (await checkHealth("state")) === 1);
  expect(await Promise.all(programs.map((program) => program.stop()))).toEqual(SERVICE_NAMES.map(() => 0));
});
