// All that can be tried without a Docker engine: the real Compose, the Dockerfile's steps, and what they make, running.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { Api, connect } from "#client/index.ts";
import { Containers } from "#kit/containers.ts";
import { useFolder } from "#kit/fixtures.ts";
import { until } from "#kit/until.ts";
import { compose, composeConfig } from "./compose.ts";
import { buildImage } from "./image.ts";

const folder = await useFolder();
const config = (...args) => composeConfig(join(folder, ".env"), ...args);
const published = ({ services }) =>
  Object.entries(services).flatMap(([name, { ports = [] }]) =>
    ports.map(({ host_ip = "0.0.0.0", published }) => `${name} ${host_ip}:${published}`),
  );

beforeAll(() => {
  if (compose("version", "--short").startsWith("1.")) {
    throw new Error("This is Compose 1. Install Compose 2.24 or newer, and give its path in SWARMSTAGE_COMPOSE.");
  }
  execFileSync(process.execPath, ["infra/make-env.js", join(folder, ".env")]);
});

describe("docker compose config", () => {
  test("refuses to go on without the secrets, and says how to make them", () => {
    expect(() => compose("--env-file", "/dev/null", "config")).toThrow(/run node infra\/make-env\.js/);
  });

  test("keeps the names of the volumes, which hold what earlier versions stored", () => {
    const names = Object.values(config().volumes).map(({ name }) => name);
    expect(names).toEqual(expect.arrayContaining(["swarmstage_data", "swarmstage_grafana", "swarmstage_prometheus"]));
  });

  test("adds the standbys and the proxy only with the profile, and publishes only the proxy", () => {
    const [plain, cluster] = [config(), config("--profile", "cluster")];
    const added = Object.keys(cluster.services).filter((name) => !plain.services[name]);
    expect(added).toEqual([
      "control-standby",
      "gateway-a",
      "gateway-b",
      "proxy",
      "safety-standby",
      "sequencer-standby",
      "state-standby",
    ]);
    expect(published(cluster).filter((port) => !published(plain).includes(port))).toEqual(["proxy 0.0.0.0:8088"]);
  });

  test("with host networking, opens NATS on loopback alone, where the services on the host look for it", () => {
    const merged = config("-f", "docker-compose.yml", "-f", "infra/host-network.yml", "--profile", "cluster");
    const nodes = published(merged).flatMap((port) => (port.startsWith("nats") ? port.split(" ")[1] : []));
    expect(nodes).toEqual(["127.0.0.1:4222", "127.0.0.1:4223", "127.0.0.1:4224"]);
    const listening = Object.entries(config().services).filter(([, { ports }]) =>
      ports?.some(({ protocol }) => protocol === "udp"),
    );
    expect(listening.map(([name]) => name)).toEqual(["ingest", "viewer-gateway"]);
    for (const [name, { environment: before }] of listening) {
      const { network_mode, ports, environment } = merged.services[name];
      expect([network_mode, ports]).toEqual(["host", undefined]);
      expect(environment.SWARMSTAGE_NATS).toBe(nodes.map((node) => `nats://${node}`).join());
      expect(environment.SWARMSTAGE_NATS_PASSWORD).toBe(before.SWARMSTAGE_NATS_PASSWORD);
    }
  });
});

describe("the cluster profile, from the Dockerfile's build", () => {
  let app;
  let containers;
  let url;
  let token;
  beforeAll(async () => {
    app = buildImage(folder);
    const { prometheus: _, grafana: __, ...services } = config("--profile", "cluster").services;
    containers = new Containers(services, folder, app);
    url = `http://${containers.addressOf("proxy")}:8088`;
    token = services.control.environment.SWARMSTAGE_ADMIN_TOKEN;
    for (const name of Object.keys(services)) containers.start(name);
    for (const name of Object.keys(services)) {
      await until(name, () => containers.isHealthy(name), 60_000).catch((cause) => {
        throw new Error(containers.output, { cause });
      });
    }
  });
  afterAll(() => containers?.stop());

  async function watch() {
    const station = await until("a stream", () => connect(url, { token }));
    onTestFinished(() => station.close());
    let frames = 0;
    station.on("frame", () => frames++);
    return () => {
      const wanted = frames + 30;
      return until("more frames", () => frames >= wanted);
    };
  }

  test("has the page, and no tool of the build", async () => {
    expect(await (await fetch(url)).text()).toContain("<script");
    expect(["node_modules/typescript", "dist/bench", "lib"].filter((path) => existsSync(join(app, path)))).toEqual([]);
  });

  test("carries the licences of the libraries that it bundles", async () => {
    expect(readFileSync(join(app, "dist/THIRD-PARTY-LICENSES.md"), "utf8")).toMatch(/## fastify \d[^#]+Copyright/);
    expect(await (await fetch(`${url}/THIRD-PARTY-LICENSES.md`)).text()).toMatch(/## three [^#]+Copyright/);
  });

  test("asks for a token through the proxy, and logs a client's real address whatever it claims", async () => {
    await expect(new Api(url).getStats()).rejects.toMatchObject({ status: 401 });
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
    const change = {
      method: "PATCH",
      body: '{"smoothing":0.3}',
      headers: { ...headers, "x-forwarded-for": "192.0.2.7" },
    };
    expect((await fetch(`${url}/api/v1/config`, change)).status).toBe(200);
    const audit = await until("the entry", async () => {
      const text = await (await fetch(`${url}/api/v1/audit`, { headers })).text();
      return text.includes("smoothing") && text;
    });
    expect(audit).toContain('"address":"127.');
    expect(audit).not.toContain("192.0.2.7");
  });

  test.each(["nats", "nats-2", "gateway-a", "gateway-b"])("stations carry on when %s is killed", async (name) => {
    const stations = [await watch(), await watch()];
    await Promise.all(stations.map((moreFrames) => moreFrames()));
    await containers.programs.get(name).stop("SIGKILL");
    await Promise.all(stations.map((moreFrames) => moreFrames()));
    expect((await until("the API", () => new Api(url, { token }).getStats())).connectedDrones).toBe(500);
    containers.start(name);
    await until(name, () => containers.isHealthy(name));
  });

  test("routes between its nodes, and keeps the secrets out of every log", async () => {
    await containers.programs.get("nats-3").printed(/(Route connection created[\s\S]*){2}/);
    const password = config().services.state.environment.SWARMSTAGE_NATS_PASSWORD;
    expect([token, password].filter((secret) => containers.output.includes(secret))).toEqual([]);
    expect(containers.output).not.toMatch(/authentication error|Authorization Violation|refuses to serve/);
  });
});
