import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { afterEach, describe, expect, it } from "vitest";
import { Api } from "#client/index.ts";
import { useStage } from "#kit/fixtures.ts";
import { until } from "#kit/until.ts";

const stage = await useStage({ flags: ["--require-auth"] });
const [, adminToken] = await stage.program.printed(/Sign in at \S+\/#token=(\S+)/);
const admin = new Api(stage.url, { token: adminToken });

/** An operator for this test only. */
async function signUp(name: string, more = {}) {
  const { id, token } = await admin.createToken({ name, role: "operator", ...more });
  return { id, token, api: new Api(stage.url, { token }) };
}

afterEach(async () => {
  for (const { id, role } of (await admin.getTokens()).tokens) if (role !== "admin") await admin.deleteToken(id);
});

describe("a stage that requires sign-in", () => {
  it("prints a first token that cannot be revoked while it is the only admin's", async () => {
    const { tokens } = await admin.getTokens();
    expect(tokens).toMatchObject([{ name: "First admin", role: "admin", droneIds: null }]);
    await expect(admin.deleteToken(tokens[0].id)).rejects.toMatchObject({ status: 409 });
    await expect(admin.deleteToken("unknown")).rejects.toMatchObject({ status: 404 });
  });

  it("makes tokens that work at once, and refuses those that make no sense", async () => {
    const left = await signUp("Left desk", { droneIds: "7, 1-3,4" });
    expect(await left.api.getSession()).toMatchObject({ id: left.id, droneIds: "1-4,7" });
    const create = (more: object) => admin.createToken({ name: "New", role: "viewer", ...more });
    await expect(create({ name: "left desk" })).rejects.toMatchObject({ status: 409 });
    for (const wrong of [{ name: " " }, { role: "root" }, { droneIds: "9-1" }, { droneIds: "," }]) {
      await expect(create(wrong)).rejects.toMatchObject({ status: 400 });
    }
  });

  it("names the holder to another operator, who asks and is handed the hold", async () => {
    const [left, right] = [await signUp("Left desk"), await signUp("右台")];
    const put = (token: string) =>
      fetch(`${stage.url}/api/v1/hold`, { method: "PUT", headers: { authorization: `Bearer ${token}` } });
    expect((await put(left.token)).status).toBe(200);
    expect(await (await put(right.token)).json()).toMatchObject({ status: 409, holder: "Left desk" });
    await expect(right.api.takeHold({ force: true })).rejects.toMatchObject({ status: 403 });
    const { askers } = await right.api.askForHold();
    expect(await left.api.releaseHold(askers[0].actorId)).toMatchObject({ hold: { name: "右台" }, askers: [] });
  });

  it("keeps its tokens, the hold, the lock and the log through kill -9, and prints no second token", async () => {
    const right = await signUp("右台");
    await right.api.takeHold();
    const command = await admin.lock();
    const entries = await until("the lock's entry", async () => {
      const { entries } = await admin.getAudit();
      return entries[0]?.action === "PUT /lock" && entries;
    });
    await stage.restart({ signal: "SIGKILL" });
    expect(command).toMatchObject({ hold: { name: "右台" }, lock: { name: "First admin" } });
    expect(await right.api.getHold()).toEqual(command);
    expect(await admin.getAudit()).toEqual({ entries });
    expect(stage.program.output).not.toContain("#token=");
    expect((await admin.unlock()).lock).toBeNull();
  });

  it("ends the hold of a token that is revoked, and logs why", async () => {
    const right = await signUp("右台");
    await right.api.takeHold();
    await admin.deleteToken(right.id);
    await expect(right.api.getHold()).rejects.toMatchObject({ status: 401 });
    expect((await admin.getHold()).hold).toBeNull();
    const lapse = (await admin.getAudit()).entries.find(({ via }) => via === "control");
    expect(lapse?.detail).toBe("Control lapsed: 右台 had their token revoked.");
  });

  it("pages the log", async () => {
    for (const name of "ABCD") await signUp(name);
    const { entries } = await admin.getAudit({ limit: 2, before: 4 });
    expect(entries.map(({ number }) => number)).toEqual([3, 2]);
    await expect(admin.getAudit({ limit: 0 })).rejects.toMatchObject({ status: 400 });
  });

  it("stores no secret", async () => {
    const { token } = await signUp("Left desk");
    const folder = join(stage.dataDir, "control");
    const names = (await readdir(folder, { recursive: true })).filter((name) => /\.jsonl?$/.test(name));
    const stored = (await Promise.all(names.map((name) => readFile(join(folder, name), "utf8")))).join();
    expect(stored).toContain("Left desk");
    for (const secret of [adminToken, token]) expect(stored).not.toContain(secret);
  });
});
