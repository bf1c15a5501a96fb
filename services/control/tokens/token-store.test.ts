import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { hashSecret } from "#contract/access/secret.ts";
import { testFolder } from "#kit/folder.ts";
import { DataFolder } from "#runtime/storage/data-folder.ts";
import { MAX_TOKENS, TokenStore } from "./token-store.ts";

async function setUp() {
  const folder = await testFolder();
  return { folder, open: () => TokenStore.open(new DataFolder(folder, { report() {} })) };
}

const tokenOf = (store: TokenStore, secret: string) => store.list().find(({ hash }) => hashSecret(secret).equals(hash));

describe("the tokens", () => {
  it("refuse a name that reads like another, even when both come at once", async () => {
    const { open } = await setUp();
    const store = await open();
    const results = await Promise.allSettled(
      ["Desk 1", "desk  １"].map((name) => store.create({ name, role: "viewer" })),
    );
    expect(results).toMatchObject([{ status: "fulfilled" }, { reason: { status: 409 } }]);
  });

  it("are bounded in number", async () => {
    const store = new TokenStore({ initial: undefined, save: async () => {} });
    for (let i = 0; i < MAX_TOKENS; i++) await store.create({ name: `${i}`, role: "viewer" });
    await expect(store.create({ name: "more", role: "viewer" })).rejects.toMatchObject({ status: 409 });
  });

  it("keep one of two admins who revoke each other at once", async () => {
    const { open } = await setUp();
    const store = await open();
    for (const name of ["a", "b"]) await store.create({ name, role: "admin" });
    await Promise.allSettled(store.list().map(({ id }) => store.revoke(id, { keepAnAdmin: true })));
    expect(store.list()).toHaveLength(1);
    await store.revoke(store.list()[0].id, { keepAnAdmin: false });
    expect((await open()).list()).toEqual([]);
  });

  it("replace the variable's token when it changes, and keep it when it is unset", async () => {
    const { open } = await setUp();
    const first = await open();
    await first.adopt("old");
    const { secret } = await first.create({ name: "Other", role: "admin" });
    const second = await open();
    await second.adopt("new");
    expect(tokenOf(second, "old")).toBeUndefined();
    expect(tokenOf(second, secret)?.name).toBe("Other");
    const [{ id }] = second.list();
    expect(id).not.toBe(tokenOf(first, "old")?.id);
    await expect(second.revoke(id, { keepAnAdmin: true })).rejects.toThrow("SWARMSTAGE_ADMIN_TOKEN");

    const third = await open();
    expect(tokenOf(third, "new")?.id).toBe(id);
    await third.revoke(id, { keepAnAdmin: true });
    expect(tokenOf(third, "new")).toBeUndefined();
  });

  it("admit only the variable's token when their file is damaged, and leave the file alone", async () => {
    const { folder, open } = await setUp();
    const path = join(folder, "tokens.json");
    await writeFile(path, '{"format":1,"val');
    const store = await open();
    await expect(store.ensureAdmin()).rejects.toThrow(path);
    expect(store.list()).toEqual([]);
    await store.adopt("the way back in");
    expect(tokenOf(store, "the way back in")).toBeDefined();
    await expect(store.create({ name: "New", role: "viewer" })).rejects.toMatchObject({ status: 409 });
    expect(await readFile(path, "utf8")).toBe('{"format":1,"val');
  });
});
