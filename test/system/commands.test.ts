import { once } from "node:events";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { dirname, join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { useStage } from "#kit/fixtures.ts";
import { zipOf } from "#kit/import.ts";
import { globalPosition, heartbeat, tlogRecord } from "#kit/mavlink.ts";
import { freePort } from "#kit/ports.ts";
import { Program } from "#kit/program.ts";
import { scratchFolder } from "#kit/stage.ts";

const csv = (x) => `Time [msec],x [m],y [m],z [m],Red,Green,Blue\n0,${x},0,0,255,0,0\n2000,${x},0,5,255,0,0\n`;
const LOG = Buffer.concat(
  [0, 1].map((s) => tlogRecord(s * 1e6, globalPosition({ latitude: 47, longitude: 8, altitudeM: s }))),
);

const stage = await useStage();

/** A folder with these files, and the command as it runs there. */
async function workFolder(files = {}, url = stage.url) {
  const folder = await scratchFolder();
  onTestFinished(() => rm(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), content);
  }
  const start = (...args) => {
    const command = [process.execPath, resolve("dist/cli/main.js"), ...args, "--url", url];
    const program = new Program("sh", ["-c", 'cd "$0" && exec "$@"', folder, ...command]);
    onTestFinished(() => program.stop());
    return program;
  };
  const run = async (...args) => {
    const program = start(...args);
    return { code: await program.exited, stdout: program.stdout, stderr: program.stderr };
  };
  return { folder, start, run };
}

/** A gateway with one show, whose other routes are `answer`. */
async function mockGateway(answer) {
  const server = createServer((request, response) => {
    if (request.url === "/api/v1/shows") response.end('{"shows":[{"id":"a","name":"A","kind":"curves"}]}');
    else answer(request, response, server);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}

test("files of a drone each make one show, whole shows one each, and a refusal stops no other", async () => {
  const files = {
    "Drone 10.csv": csv(10),
    "Drone 2.csv": csv(2),
    "empty.tlog": tlogRecord(0, heartbeat()),
    "飞行.zip": await zipOf({ "flight.tlog": LOG }),
  };
  const { run } = await workFolder({ ...files, "Act 2/a.csv": csv(1) });
  const recordings = async () => (await readdir(join(stage.dataDir, "sequencer/recordings")).catch(() => [])).sort();
  const before = await recordings();
  const { code, stdout, stderr } = await run("import", ...Object.keys(files), "Act 2", "--first-id", "5", "--json");
  expect(stderr).toMatch(/^error: .*No vehicle in this log gives a position[^\n]*\n$/);
  expect(code).toBe(1);
  const { shows } = JSON.parse(stdout);
  expect(shows).toMatchObject([
    { droneCount: 2, durationS: 2 },
    { name: "飞行", kind: "recording", droneCount: 1, durationS: 1 },
    { name: "Act 2", droneCount: 1 },
  ]);
  expect((await stage.api.sampleShow(shows[0].id, 0)).drones).toMatchObject([
    { id: 5, positionCm: { x: 200 } },
    { id: 6, positionCm: { x: 1000 } },
  ]);
  expect(await recordings()).toEqual([...before, `${shows[1].id}.mcap`].sort());
});

test("a recording that is exported and imported again plays the same, and its name is then ambiguous", async () => {
  const { run } = await workFolder({ "Hop.tlog": LOG });
  expect((await run("import", "Hop.tlog")).stdout).toMatch(/^\S+ {2}Hop: 1 drone, 1.0 s, a recording\n {2}warning: /);
  expect((await run("export", "Hop")).code).toBe(0);
  const [copy] = JSON.parse((await run("import", "Hop.mcap", "--json")).stdout).shows;
  expect((await stage.api.sampleShow(copy.id, 1)).drones).toMatchObject([{ id: 1, positionCm: { z: 100 } }]);
  expect(await run("export", "Hop")).toMatchObject({ code: 1, stderr: expect.stringContaining(copy.id) });
});

test("a name steers neither the terminal nor the path, and no file is replaced unasked", async () => {
  const name = "../up\u001b[2J";
  const { id } = await stage.api.createShow({ name, tracks: [] });
  const { folder, run } = await workFolder({ "up_2J.json": "mine" });
  expect(await run("export", id)).toMatchObject({ code: 1, stderr: expect.stringContaining("up_2J.json exists") });
  expect(await readFile(join(folder, "up_2J.json"), "utf8")).toBe("mine");

  expect((await run("export", id, "--force")).stdout).toMatch(/^Saved "..\/up \[2J" as up_2J.json/);
  const saved = await readFile(join(folder, "up_2J.json"), "utf8");
  expect(JSON.parse(saved).name).toBe(name);
  expect((await run("export", id, "--out", "-")).stdout).toBe(saved);
  expect(await readdir(folder)).toEqual(["up_2J.json"]);
});

test("an export that breaks off leaves no file", async () => {
  const { url } = await mockGateway((_, response) => response.write("{", () => response.destroy()));
  const { folder, run } = await workFolder({}, url);
  expect(await run("export", "A")).toMatchObject({ code: 1, stderr: expect.stringContaining("broke off") });
  expect(await readdir(folder)).toEqual([]);
});

test.each([
  ["import", "a.csv"],
  ["export", "A"],
])("Ctrl-C cancels an %s, and leaves no file", async (...args) => {
  const { url, server } = await mockGateway((request, _, self) => self.emit("held", request.resume()));
  const { folder, start } = await workFolder({ "a.csv": csv(1) }, url);
  const program = start(...args);
  await once(server, "held");
  expect(await program.stop("SIGINT")).toBe(1);
  expect(program.stderr).toBe(`error: The ${args[0]} was cancelled.\n`);
  expect(await readdir(folder)).toEqual(["a.csv"]);
});

test("a missing file, show or system is said in one line", async () => {
  const { run } = await workFolder();
  const nowhere = await workFolder({}, `http://127.0.0.1:${await freePort()}`);
  const results = [await run("import", "a.skyc"), await run("export", "None"), await nowhere.run("import", "a.skyc")];
  expect(results.map(({ code, stderr }) => `${code} ${stderr}`)).toEqual([
    expect.stringMatching(/^1 error: a.skyc: There is no such file.*\n$/),
    expect.stringMatching(/^1 error: There is no show "None".*\n$/),
    expect.stringMatching(/^1 error: Swarmstage does not answer.*\n$/),
  ]);
});
