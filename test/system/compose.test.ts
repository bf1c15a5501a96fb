// Runs the compose file's own commands, environment and health checks as local processes, so it needs no Docker.
// What needs Compose itself, the image's build or the proxy is in `npm run test:deployment`.
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { connect } from "@nats-io/transport-node";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { Api } from "#client/index.ts";
import { DMX_PORTS } from "#contract/limits/dmx-limits.ts";
import { DEFAULTS, SERVICE_NAMES, SHOW_CONTROL_PORTS } from "#contract/limits/service-defaults.ts";
import { Containers } from "#kit/containers.ts";
import { Program, swarmstage } from "#kit/program.ts";
import { scratchFolder, untilReady } from "#kit/stage.ts";
import { until } from "#kit/until.ts";
import { FILE_PORTS } from "#runtime/service/file-port.ts";

// NATS would read this password as a number, were it not quoted.
const SHELL = {
  SWARMSTAGE_NATS_PASSWORD: "8675309k",
  SWARMSTAGE_ADMIN_TOKEN: "the-token-of-this-test",
  SWARMSTAGE_DEMO: "true",
  SWARMSTAGE_DEMO_DRONES: "40",
};
const source = readFileSync("docker-compose.yml", "utf8");
const filledIn = source.replace(/\$\{(\w+):[-?]([^}]*)}/g, (_, name, fallback) => SHELL[name] ?? fallback);
const { services } = parse(filledIn, { merge: true, maxAliasCount: -1 });

test("only senders' ports and gateways that ask for a token are published to the network", () => {
  const published = Object.entries(services).flatMap(([name, { ports = [] }]) => ports.map((port) => [name, port]));
  expect(published).toEqual([
    ["ingest", `${DEFAULTS.udpPort}:${DEFAULTS.udpPort}/udp`],
    ["ingest", `${SHOW_CONTROL_PORTS.timecode}:${SHOW_CONTROL_PORTS.timecode}/udp`],
    ["ingest", `${DMX_PORTS.sacn}:${DMX_PORTS.sacn}/udp`],
    ["viewer-gateway", `0.0.0.0:${DEFAULTS.port}:${DEFAULTS.port}`],
    ["viewer-gateway", `${SHOW_CONTROL_PORTS.osc}:${SHOW_CONTROL_PORTS.osc}/udp`],
    ["proxy", "0.0.0.0:8088:8088"],
    ["prometheus", "127.0.0.1:9090:9090"],
    ["grafana", "127.0.0.1:3000:3000"],
  ]);
  const all = Object.values(services);
  expect(all.filter((service) => service.network_mode)).toEqual([]);
  expect(all.filter(({ ports, environment }) => ports && environment?.SWARMSTAGE_TRUST_PROXY)).toEqual([]);
});

test("with host networking, every service that offers files is on the host, where the gateway can reach it", () => {
  const text = readFileSync("infra/host-network.yml", "utf8").replaceAll("!reset ", "");
  const moved = parse(text, { merge: true }).services;
  for (const name of [...Object.keys(FILE_PORTS), "viewer-gateway"]) {
    expect(moved[name]?.network_mode, name).toBe("host");
    expect(moved.prometheus.extra_hosts[name], name).toBe(moved[name].environment.SWARMSTAGE_OPS_HOST);
  }
  for (const name of Object.keys(FILE_PORTS)) expect(moved[`${name}-standby`], name).toEqual(moved[name]);
});

test("every container restarts, has a health check, and has no privilege", () => {
  for (const service of Object.values(services)) {
    expect(service).toMatchObject({ restart: "unless-stopped", cap_drop: ["ALL"], healthcheck: { retries: 3 } });
  }
});

test("every NATS node runs without the profile, and no node or standby shares a folder", () => {
  const volumesOf = (name) => services[name].volumes.filter((volume) => !volume.startsWith("."));
  const nodes = Object.keys(services).filter((name) => name.startsWith("nats"));
  expect(nodes.map((name) => services[name].profiles)).toEqual([undefined, undefined, undefined]);
  expect(new Set(nodes.flatMap(volumesOf)).size).toBe(3);
  for (const name of ["state", "sequencer", "safety", "control"]) {
    const { command, profiles, environment } = services[`${name}-standby`];
    expect([command.slice(0, 3), profiles]).toEqual([["service", name, "--standby"], ["cluster"]]);
    expect(environment).toMatchObject(services[name].environment);
    expect(volumesOf(`${name}-standby`)).not.toEqual(volumesOf(name));
  }
});

test("make-env adds the secrets that have no default, each its own, and keeps what is there", async () => {
  const folder = await scratchFolder();
  onTestFinished(() => rm(folder, { recursive: true }));
  const path = join(folder, ".env");
  const run = async () => {
    expect(await new Program(process.execPath, ["infra/make-env.js", path]).exited).toBe(0);
    return parseEnv(readFileSync(path, "utf8"));
  };
  writeFileSync(path, "SWARMSTAGE_ADMIN_TOKEN=\r\nSWARMSTAGE_ALLOWED_HOST=stage.lan");
  const made = await run();
  const secrets = [...source.matchAll(/\$\{(\w+):\?/g)].map(([, name]) => made[name]);
  expect([...new Set(secrets)]).toEqual(Array(2).fill(expect.stringMatching(/^\w{48}$/)));
  expect(made.SWARMSTAGE_ALLOWED_HOST).toBe("stage.lan");
  expect(await run()).toEqual(made);
  if (process.platform !== "win32") expect(statSync(path).mode & 0o077).toBe(0);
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
  const names = Object.values(services).flatMap(({ build, environment }) => (build ? Object.keys(environment) : []));
  expect(["SWARMSTAGE_ADMIN_TOKEN", ...help.stdout.match(/SWARMSTAGE_\w+/g)]).toEqual(expect.arrayContaining(names));
});

test.runIf(process.platform === "linux")(
  "its services run behind their secrets, and are healthy only with NATS",
  async () => {
    const folder = await scratchFolder();
    const resolved = Object.entries(services).map(([name, { environment = {}, volumes = [], ...rest }]) => [
      name,
      {
        ...rest,
        environment: Object.fromEntries(Object.entries(environment).map(([key, value]) => [key, value ?? SHELL[key]])),
        volumes: volumes
          .map((volume) => volume.split(":"))
          .map(([source, target]) => ({ type: source.startsWith(".") ? "bind" : "volume", source, target })),
      },
    ]);
    const containers = new Containers(Object.fromEntries(resolved), folder);
    const nodeNames = services.state.depends_on;
    const names = [...nodeNames, ...SERVICE_NAMES];
    const [nodes, programs] = [nodeNames, SERVICE_NAMES].map((some) => some.map((name) => containers.start(name)));
    onTestFinished(async () => {
      await containers.stop();
      await rm(folder, { recursive: true, force: true });
    });

    const url = `http://${containers.addressOf("viewer-gateway")}:${DEFAULTS.port}`;
    await containers.programs.get("viewer-gateway").printed(/Open http/);
    await untilReady(url).catch((cause) => {
      throw new Error(containers.output, { cause });
    });
    const api = new Api(url, { token: SHELL.SWARMSTAGE_ADMIN_TOKEN });
    await until("the demo's drones", async () => (await api.getStats()).connectedDrones === 40);
    await expect(new Api(url).getStats()).rejects.toMatchObject({ status: 401 });
    await expect(connect({ servers: containers.addressOf("nats") })).rejects.toThrow(/Authorization/);
    await Promise.all(names.map((name) => until(`${name} to be healthy`, () => containers.isHealthy(name))));

    await Promise.all(nodes.map((node) => node.stop()));
    await until("a failed health check", async () => !(await containers.isHealthy("state")));
    expect(await Promise.all(programs.map((program) => program.stop()))).toEqual(SERVICE_NAMES.map(() => 0));
    expect(containers.output).not.toMatch(SHELL.SWARMSTAGE_NATS_PASSWORD);
    expect(containers.output).not.toMatch(SHELL.SWARMSTAGE_ADMIN_TOKEN);
  },
);
