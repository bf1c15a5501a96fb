// What Compose's volumes hold through an upgrade, a change of profile, and a backup and restore.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Api } from "#client/index.ts";
import { Containers } from "#kit/containers.ts";
import { useFolder } from "#kit/fixtures.ts";
import { until } from "#kit/until.ts";
import { composeConfig } from "./compose.ts";

const OWNERS = ["state", "sequencer", "safety", "control"];
const folder = await useFolder();
const envFile = join(folder, ".env");
execFileSync(process.execPath, ["infra/make-env.js", envFile]);
const [plain, cluster] = [composeConfig(envFile), composeConfig(envFile, "--profile", "cluster")];
const containers = new Containers(cluster.services, folder);
const api = new Api(`http://${containers.addressOf("viewer-gateway")}:8080`, {
  token: plain.services.control.environment.SWARMSTAGE_ADMIN_TOKEN,
});

async function up({ services }) {
  const names = Object.keys(services).filter((name) => !/^(prometheus|grafana|proxy|gateway-)/.test(name));
  for (const name of names) containers.start(name);
  await untilServing(names.filter((name) => name.endsWith("-standby")).length);
}

function untilServing(standbys) {
  const isServing = async () => {
    const ready = (await api.getServices()).services.filter(({ name, ready }) => ready && OWNERS.includes(name));
    return ready.length === OWNERS.length + standbys && (await stored());
  };
  return until(`four services and ${standbys} standbys`, isServing, 90_000).catch((cause) => {
    throw new Error(containers.output, { cause });
  });
}

/** Something from each of the four folders. */
async function stored() {
  return {
    anchor: await api.getAnchor(),
    shows: (await api.getShows()).shows.map(({ id, name }) => [id, name]),
    limits: await api.getLiveLimits(),
    tokens: (await api.getTokens()).tokens.map(({ name }) => name),
  };
}

async function change(number) {
  await api.setAnchor({ latitude: number, longitude: 8, altitudeM: 400 });
  await api.importShow(new Blob([`drone,time [s],x [m],y [m],z [m]\n1,0,0,0,0\n1,10,0,0,${number}\n`]), {
    filename: `${number}.csv`,
  });
  await api.patchLiveLimits({ maxAltitudeM: 100 + number });
  await api.createToken({ name: `crew ${number}`, role: "viewer" });
  return stored();
}

test("nothing is lost from the released volume, into the profile, out of it, or through a backup", async () => {
  onTestFinished(() => containers.stop());
  cpSync("test/fixtures/data-2", containers.folderOf("data"), { recursive: true });
  await up(plain);
  expect((await stored()).shows).not.toEqual([]);
  await api.unlock();
  const upgraded = await change(1);

  await containers.stop();
  await up(cluster);
  expect(await stored()).toEqual(upgraded);

  // From here on the first volume is behind, and only JetStream can bring it up to date.
  await Promise.all(OWNERS.map((name) => containers.programs.get(name).stop("SIGKILL")));
  await untilServing(0);
  expect(await stored()).toEqual(upgraded);
  const onStandbys = await change(2);
  await containers.stop();
  await up(plain);
  expect(await stored()).toEqual(onStandbys);
  const problems = async () => (await api.getProblems()).problems.filter(({ code }) => code.startsWith("standby"));
  await expect.poll(problems, { timeout: 20_000 }).toMatchObject([{ code: "standbyLost", count: 4 }]);
  for (const name of OWNERS) await api.retireService(`${name}-standby`);
  expect(await problems()).toEqual([]);

  // And now the standbys' volume is the one that is behind.
  const backedUp = await change(3);
  await containers.stop();
  await up(cluster);
  expect(await stored()).toEqual(backedUp);

  await containers.stop();
  const backup = join(folder, "backup.tar");
  execFileSync("tar", ["-C", containers.folderOf("data"), "-cf", backup, "."]);
  for (const volume of Object.keys(cluster.volumes))
    rmSync(containers.folderOf(volume), { recursive: true, force: true });
  mkdirSync(containers.folderOf("data"));
  execFileSync("tar", ["-C", containers.folderOf("data"), "-xf", backup]);
  await up(cluster);
  expect(await stored()).toEqual(backedUp);
}, 400_000);
