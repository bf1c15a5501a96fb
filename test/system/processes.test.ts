import { createSocket } from "node:dgram";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:net";
import { join } from "node:path";
import { Api, connect } from "swarmstage/client";
import { describe, expect, onTestFinished, test } from "vitest";
import { SERVICE_NAMES } from "#contract/limits/service-defaults.ts";
import { useFolder } from "#kit/fixtures.ts";
import { startNats } from "#kit/nats.ts";
import { freePort } from "#kit/ports.ts";
import { Program, swarmstage } from "#kit/program.ts";
import { Sender } from "#kit/sender.ts";
import { BUSES, localFlags, startStage, timeouts, untilReady } from "#kit/stage.ts";
import { until } from "#kit/until.ts";

const dataDir = await useFolder();

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

async function pidsOf(api) {
  const { services } = await api.getServices();
  return Object.fromEntries(services.map(({ name, instance }) => [name, Number(instance.split("-").at(-1))]));
}

describe("start", () => {
  test.each([
    ["embedded", "SIGINT"],
    ["nats", "SIGTERM"],
  ])("on the %s bus exits cleanly at %s and leaves no child", async (bus, signal) => {
    const stage = await startStage({ bus, flags: ["--demo", "--demo-drones", "10"] });
    onTestFinished(stage.stop);
    const pids = Object.values(await pidsOf(stage.api));
    expect(new Set(pids).size).toBe(bus === "nats" ? SERVICE_NAMES.length : 1);
    expect(await stage.program.stop(signal)).toBe(0);
    expect(pids.filter(isAlive)).toEqual([]);
    expect(stage.program.stderr).toBe("");
  });

  test("restarts a killed service, its stations carry on, and its children go when it is killed itself", async () => {
    const stage = await startStage({ bus: "nats", flags: ["--port", "0", "--udp-port", "0"] });
    const [sender, station] = [await Sender.open(stage.udpPort), await connect(stage.url)];
    onTestFinished(async () => {
      sender.close();
      station.close();
      await stage.stop();
    });
    for (const [height, name] of ["ingest", "state", "viewer-gateway"].entries()) {
      const pid = await until(name, async () => (await pidsOf(stage.api))[name]);
      process.kill(pid, "SIGKILL");
      await until("it to end", () => !isAlive(pid));
      sender.repeat(() => [{ id: 1, at: [0, 0, height + 1] }]);
      await until(`frames after ${name}`, () => station.frame?.positionsCm[2] === (height + 1) * 100);
    }
    // The output closes only when the last process that holds it has ended.
    expect(await stage.program.stop("SIGKILL")).toBeNull();
  });

  test.each(BUSES)("on the %s bus names the flag of a busy port in one line", async (bus) => {
    const nats = bus === "nats" ? await startNats() : undefined;
    const [tcp, udp] = [createServer().listen(0, "127.0.0.1"), createSocket("udp4").bind(0, "127.0.0.1")];
    onTestFinished(() => Promise.all([tcp.close(), udp.close(), nats?.stop()]));
    await Promise.all([once(tcp, "listening"), once(udp, "listening")]);

    for (const [name, socket] of Object.entries({ "--port": tcp, "--udp-port": udp })) {
      const { port } = socket.address();
      const program = swarmstage(["start", ...localFlags(dataDir), name, port, ...(nats ? ["--nats", nats.url] : [])]);
      expect(await program.exited).toBe(1);
      expect(program.stderr).toMatch(new RegExp(`^error: [^\n]*${port} is in use[^\n]* ${name}\\.\n$`));
    }
  });

  test.each([
    [["--udp-bind", "192.0.2.1"], {}, /192\.0\.2\.1 is not an address of this machine.*--udp-bind/],
    [["--host", "192.0.2.1"], {}, /192\.0\.2\.1 is not an address of this machine.*--host/],
    [["--heartbeat-timeout", "31"], {}, /--heartbeat-timeout.*1 to 30/],
    [[], { SWARMSTAGE_DEMO_DRONES: "many" }, /SWARMSTAGE_DEMO_DRONES.*whole number/],
    [[], { SWARMSTAGE_DEMO: "perhaps" }, /SWARMSTAGE_DEMO.*true or false/],
  ])("refuses %j %j in one line", async (flags, env, message) => {
    const program = swarmstage(["start", ...localFlags(dataDir), ...flags], env);
    expect(await program.exited).toBe(1);
    expect(program.stderr.trim().split("\n")).toEqual([expect.stringMatching(message)]);
  });

  test.skipIf(process.platform !== "linux")("restarts a service that hangs, and says why", async () => {
    const stage = await startStage({ bus: "nats", env: timeouts({ serviceHangs: 2500 }) });
    onTestFinished(stage.stop);
    const pid = await until("safety", async () => (await pidsOf(stage.api)).safety);
    process.kill(pid, "SIGSTOP");
    await stage.program.printed(/Restarting safety, which ended: it hung, and answered nothing for \d+ s/);
    expect(isAlive(pid)).toBe(false);
    await until("another safety", async () => ((await pidsOf(stage.api)).safety ?? pid) !== pid);
  });

  test("refuses a data folder that another stage is using", async () => {
    const stage = await startStage();
    onTestFinished(stage.stop);
    const second = swarmstage(["start", ...localFlags(stage.dataDir)]);
    expect(await second.exited).toBe(1);
    expect(second.stderr).toMatch(/^error: Another Swarmstage is using .*--data-dir\.\n$/);
  });

  test("takes a flag over the environment, and the environment over the default", async () => {
    const env = { SWARMSTAGE_DEMO: "true", SWARMSTAGE_PORT: "1", SWARMSTAGE_INSTANCE: "field-laptop" };
    const stage = await startStage({ flags: ["--no-demo"], env });
    onTestFinished(stage.stop);
    expect((await stage.api.getServices()).services[0].instance).toBe("field-laptop");
    expect((await stage.api.getSources()).sources).toEqual([]);
    expect(new URL(stage.url).port).not.toBe("1");
  });
});

test("services started before NATS wait and join, and one that stops is named", async () => {
  const [natsPort, port] = [await freePort(), await freePort()];
  // A folder of its own, since a stage remembers the services that it has had.
  const flags = [...localFlags(join(dataDir, "three")), "--port", port, "--nats", `nats://127.0.0.1:${natsPort}`];
  const [gateway, state, ingest] = ["viewer-gateway", "state", "ingest"].map((name) =>
    swarmstage(["service", name, ...flags]),
  );
  onTestFinished(() => Promise.all([gateway, state, ingest].map((program) => program.stop())));
  const url = `http://127.0.0.1:${port}`;
  const api = new Api(url);
  await until("the gateway", async () => (await fetch(`${url}/healthz`)).ok);
  expect((await fetch(`${url}/readyz`)).status).toBe(503);

  const nats = await startNats(natsPort);
  onTestFinished(nats.stop);
  await untilReady(url);
  const remembered = join(dataDir, "three", "state", "services.json");
  await until("state to know ingest", async () => (await readFile(remembered, "utf8")).includes("ingest"));
  expect(await ingest.stop("SIGINT")).toBe(0);
  await until("the problem", async () => (await api.getProblems()).problems.length > 0);
  const status = swarmstage(["status", "--url", url]);
  expect(await status.exited).toBe(0);
  expect(status.stdout).toMatch(/state +ready[\s\S]*0 connected[\s\S]*serviceDown +Not answering: ingest/);

  await state.stop();
  await expect(api.getStats()).rejects.toMatchObject({ status: 503, message: expect.stringContaining("state") });
});

test("npm start shows the demo, and ends when npm is told to", async () => {
  const npm = new Program("npm", ["start", "--", ...localFlags(dataDir), "--demo-drones", "5"]);
  onTestFinished(() => npm.stop());
  const [, url] = await npm.printed(/Open (\S+) and/);
  await until("the demo", async () => (await new Api(url).getStats()).connectedDrones === 5);
  // This resolves when the output closes, so only once the server itself has gone.
  await npm.stop("SIGTERM");
  await expect(fetch(url)).rejects.toThrow();
});

test("status says what to do when nothing is running", async () => {
  const status = swarmstage(["status", "--port", await freePort()]);
  expect(await status.exited).toBe(1);
  expect(status.stderr).toMatch(/^error: Swarmstage does not answer at .*--url\.\n$/);
});
