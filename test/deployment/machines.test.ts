// The manual's three machines, from Compose's file and from systemd's units. Each machine is a loopback address.
import { execFileSync, spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { parseEnv } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { Api } from "#client/index.ts";
import { Containers } from "#kit/containers.ts";
import { useFolder } from "#kit/fixtures.ts";
import { Program } from "#kit/program.ts";
import { until } from "#kit/until.ts";
import { composeConfig } from "./compose.ts";

const OWNERS = ["control", "safety", "sequencer", "state"];
const root = await useFolder();

function byCompose({ folder, envFile, env }) {
  const { services } = composeConfig(envFile, "-f", "infra/machines/compose.yml", "--profile", env.MACHINE_NAME);
  const containers = new Containers(services, folder, ".", env.MACHINE_ADDRESS);
  return Object.keys(services).map((name) => containers.start(name));
}

/** Runs the command line of each unit that the manual enables on this machine. */
function bySystemd({ folder, env }) {
  const local = (text) => text.replace(/\b(0\.0\.0\.0|127\.0\.0\.1)\b/g, env.MACHINE_ADDRESS);
  writeFileSync(join(folder, "nats.conf"), local(readFileSync("infra/nats/nats.conf", "utf8")));
  copyFileSync("infra/systemd/start-nats.sh", join(folder, "start-nats.sh"));
  mkdirSync(join(folder, "bin"));
  symlinkSync(resolve("dist/cli/main.js"), join(folder, "bin/swarmstage"));
  const PATH = [join(folder, "bin"), dirname(process.env.SWARMSTAGE_NATS_SERVER), process.env.PATH].join(":");

  const lines = readFileSync("docs/reference/deployment.md", "utf8").matchAll(/systemctl enable --now (.+)/g);
  const [everywhere, a, b] = [...lines].map(([, units]) => units);
  const units = execFileSync("bash", ["-c", `echo ${everywhere} ${{ a, b, c: "" }[env.MACHINE_NAME]}`]).toString();
  return units.match(/\S+/g).map((unit) => {
    const text = readFileSync(`infra/systemd/${unit.replace(/@.*/, "@")}.service`, "utf8").replaceAll("\\\n", "");
    const wordsOf = (key) => local(new RegExp(`^${key}=(.*)`, "m").exec(text)?.[1] ?? "").match(/\S+/g) ?? [];
    const variables = {
      ...parseEnv(wordsOf("Environment").join("\n")),
      ...{ ...env, PATH, SWARMSTAGE_UDP_BIND: env.MACHINE_ADDRESS },
      STATE_DIRECTORY: join(folder, ...wordsOf("StateDirectory")),
    };
    const [command, ...args] = wordsOf("ExecStart").map((word) =>
      word
        .replace("%i", unit.split("@")[1])
        .replace("/etc/swarmstage", folder)
        .replace(/\$\{(\w+)}/g, (_, name) => variables[name]),
    );
    return new Program(command, args, variables);
  });
}

test("systemd finds no fault in the units", () => {
  const units = readdirSync("infra/systemd").filter((name) => name.endsWith(".service"));
  const args = ["verify", ...units.map((name) => `infra/systemd/${name}`)];
  const { status, stderr } = spawnSync(process.env.SWARMSTAGE_SYSTEMD_ANALYZE, args, { encoding: "utf8" });
  expect([units.length, status, stderr]).toEqual([3, 0, ""]);
});

test.each([
  ["Compose", byCompose],
  ["systemd", bySystemd],
])("with %s, B takes over with all the data when A dies", async (way, start) => {
  const subnet = `127.${randomInt(1, 255)}.${randomInt(1, 255)}`;
  const example = readFileSync("infra/machines/stage.env.example", "utf8").replaceAll("10.0.0", subnet);
  const shared = join(root, `${way}.env`);
  writeFileSync(shared, example);
  execFileSync(process.execPath, ["infra/make-env.js", shared]);
  const machines = ["a", "b", "c"].map((name, index) => {
    const folder = join(root, way, name);
    const envFile = join(folder, ".env");
    const text = readFileSync(shared, "utf8")
      .replace(/^MACHINE_NAME=.*/m, `MACHINE_NAME=${name}`)
      .replace(/^MACHINE_ADDRESS=.*/m, `MACHINE_ADDRESS=${subnet}.${index + 1}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(envFile, text);
    return start({ folder, envFile, env: parseEnv(text) });
  });
  const programs = machines.flat();
  onTestFinished(() => Promise.all(programs.map((program) => program.stop("SIGKILL"))));

  const api = new Api(`http://${subnet}.2:8080`, {
    token: parseEnv(readFileSync(shared, "utf8")).SWARMSTAGE_ADMIN_TOKEN,
  });
  const untilOwners = (...wanted) =>
    until(
      `${wanted}`,
      async () => {
        const ready = (await api.getServices()).services.filter(({ ready }) => ready);
        const lines = ready.map(({ name, instance, role }) => `${name} ${instance} ${role}`);
        return OWNERS.every((name) => wanted.every((end) => lines.includes(`${name} ${end}`)));
      },
      90_000,
    ).catch((cause) => {
      throw new Error(programs.map(({ output }) => output).join("\n"), { cause });
    });
  await untilOwners("a active", "b standby");
  await api.createToken({ name: "crew", role: "viewer" });

  await Promise.all(machines[0].map((program) => program.stop("SIGKILL")));
  await untilOwners("b active");
  expect((await until("the tokens", () => api.getTokens())).tokens.map(({ name }) => name)).toContain("crew");
  const codes = async () => (await api.getProblems()).problems.map(({ code }) => code);
  await expect.poll(codes, { timeout: 20_000 }).toEqual(expect.arrayContaining(["tookOver", "standbyLost"]));

  await machines[2][0].stop("SIGKILL");
  await expect
    .poll(async () => (await codes()).filter((code) => code === "noQuorum"), { timeout: 20_000 })
    .toHaveLength(1);
});
