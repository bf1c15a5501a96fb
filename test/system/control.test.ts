import { readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { Api } from "#client/index.ts";
import { scratchFolder, startStage, type TestStage } from "#kit/stage.ts";
import { until } from "#kit/until.ts";

let dataDir: string;
let stage: TestStage;
const secrets = { admin: "", left: "", right: "" };
const as = (who: keyof typeof secrets) => new Api(stage.url, { token: secrets[who] });
const start = () => startStage({ dataDir, flags: ["--require-auth"] });

beforeAll(async () => {
  dataDir = await scratchFolder();
  stage = await start();
  [, secrets.admin] = await stage.program.printed(/Sign in at \S+\/#token=(\S+)/);
});
afterAll(async () => {
  await stage.stop();
  await rm(dataDir, { recursive: true });
});

describe("a stage that requires sign-in", () => {
  it("prints a first token that cannot be revoked while it is the only admin's", async () => {
    const { tokens } = await as("admin").getTokens();
    expect(tokens).toMatchObject([{ name: "First admin", role: "admin", droneIds: null }]);
    await expect(as("admin").deleteToken(tokens[0].id)).rejects.toMatchObject({ status: 409 });
    await expect(as("admin").deleteToken("unknown")).rejects.toMatchObject({ status: 404 });
  });

  it("makes tokens that work at once, and refuses those that make no sense", async () => {
    const left = await as("admin").createToken({ name: "Left desk", role: "operator", droneIds: "7, 1-3,4" });
    secrets.left = left.token;
    expect(await as("left").getSession()).toMatchObject({ id: left.id, droneIds: "1-4,7" });
    secrets.right = (await as("admin").createToken({ name: "右台", role: "operator" })).token;

    const create = (more: object) => as("admin").createToken({ name: "New", role: "viewer", ...more });
    await expect(create({ name: "left desk" })).rejects.toMatchObject({ status: 409 });
    for (const wrong of [{ name: " " }, { role: "root" }, { droneIds: "9-1" }, { droneIds: "," }]) {
      await expect(create(wrong)).rejects.toMatchObject({ status: 400 });
    }
  });

  it("names the holder to another operator, who asks and is handed the hold", async () => {
    const put = (token: string) =>
      fetch(`${stage.url}/api/v1/hold`, { method: "PUT", headers: { authorization: `Bearer ${token}` } });
    expect((await put(secrets.left)).status).toBe(200);
    expect(await (await put(secrets.right)).json()).toMatchObject({ status: 409, holder: "Left desk" });
    await expect(as("right").takeHold({ force: true })).rejects.toMatchObject({ status: 403 });
    const { askers } = await as("right").askForHold();
    expect(await as("left").releaseHold(askers[0].actorId)).toMatchObject({ hold: { name: "右台" }, askers: [] });
  });

  it("keeps its tokens, the hold, the lock and the log through kill -9, and prints no second token", async () => {
    const command = await as("admin").lock();
    const entries = await until("the lock's entry", async () => {
      const { entries } = await as("admin").getAudit();
      return entries[0].action === "PUT /lock" && entries;
    });
    await stage.program.stop("SIGKILL");
    stage = await start();
    expect(command).toMatchObject({ hold: { name: "右台" }, lock: { name: "First admin" } });
    expect(await as("right").getHold()).toEqual(command);
    expect(await as("admin").getAudit()).toEqual({ entries });
    expect(stage.program.output).not.toContain("#token=");
    expect((await as("admin").unlock()).lock).toBeNull();
  });

  it("ends the hold of a token that is revoked, and logs why", async () => {
    await as("admin").deleteToken((await as("right").getSession()).id);
    await expect(as("right").getHold()).rejects.toMatchObject({ status: 401 });
    expect((await as("left").getHold()).hold).toBeNull();
    const lapse = (await as("admin").getAudit()).entries.find(({ via }) => via === "control");
    expect(lapse?.detail).toBe("The hold lapsed: 右台 had their token revoked.");
  });

  it("pages the log", async () => {
    const { entries } = await as("admin").getAudit({ limit: 2, before: 4 });
    expect(entries.map(({ number }) => number)).toEqual([3, 2]);
    await expect(as("admin").getAudit({ limit: 0 })).rejects.toMatchObject({ status: 400 });
  });

  it("stores no secret", async () => {
    const folder = join(dataDir, "control");
    const names = (await readdir(folder, { recursive: true })).filter((name) => /\.jsonl?$/.test(name));
    const stored = (await Promise.all(names.map((name) => readFile(join(folder, name), "utf8")))).join();
    expect(stored).toContain("Left desk");
    for (const secret of Object.values(secrets)) expect(stored).not.toContain(secret);
  });
});
