// Windows's own Node, under Wine. Wine lets an appending handle be truncated: test/system/windows-rules.test.ts does not.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Api } from "#client/index.ts";
import { importEditAndRecord } from "#kit/first-night.ts";
import { freePort } from "#kit/ports.ts";
import { localFlags, scratchFolder } from "#kit/stage.ts";
import { until } from "#kit/until.ts";

const { SWARMSTAGE_WINE: wine, SWARMSTAGE_WINDOWS_NODE: node } = process.env;
const folder = await scratchFolder();
// With no installers for .NET and the browser, which Wine would fetch from the internet.
const settings = { WINEPREFIX: join(folder, "wine"), WINEDEBUG: "-all", WINEDLLOVERRIDES: "mscoree=;mshtml=" };
const env = { PATH: process.env.PATH, HOME: folder, LANG: "C.UTF-8", ...settings };

const onDriveZ = (path) => `Z:${path.replaceAll("/", "\\")}`;

/** Node under Wine cannot use a pipe of Linux for a standard stream, so they all go to a file. */
function run(...args) {
  const path = join(folder, `${performance.now()}.log`);
  const log = openSync(path, "a+");
  const child = spawn(wine, args, { env, stdio: [log, log, log] });
  closeSync(log);
  return { ended: once(child, "exit").then(([code]) => code), output: () => readFileSync(path, "utf8") };
}

/** Ends every program of this test's own Wine prefix at once, as a power cut would. */
const killAll = () => run("wineboot", "--kill").ended;

async function start() {
  const [port, udpPort] = [await freePort(), await freePort()];
  const flags = [...localFlags(onDriveZ(join(folder, "舞台 data"))), "--port", `${port}`, "--udp-port", `${udpPort}`];
  const { output, ended } = run(node, "dist/cli/main.js", "start", ...flags);
  const url = `http://127.0.0.1:${port}`;
  await until("the stage", async () => (await fetch(`${url}/readyz`)).ok, 120_000).catch((cause) => {
    throw new Error(output(), { cause });
  });
  return { api: new Api(url), udpPort, ended };
}

beforeAll(() => {
  execFileSync(wine, ["winecfg", "-v", "win10"], { env, stdio: "ignore" });
});
afterAll(async () => {
  await killAll();
  await rm(folder, { recursive: true, force: true, maxRetries: 9 });
});

test("on Windows's Node, a stage imports, edits and records, and has it all after a power cut", async () => {
  const platform = run(node, "--print", "process.platform");
  await platform.ended;
  expect(platform.output()).toContain("win32");

  const first = await start();
  const { showId, recordingId } = await importEditAndRecord(first.api, first.udpPort);
  await killAll();
  await first.ended;

  const { api } = await start();
  expect(await until("the show", () => api.getShow(showId))).toMatchObject({ name: "夜 show", firstId: 7 });
  expect((await until("the recording", () => api.checkShow(recordingId))).extremes.altitude.value).toBe(3);
}, 400_000);
