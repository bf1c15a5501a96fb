import { randomBytes, randomUUID } from "node:crypto";
import { appendFile, cp, mkdir, readdir, readFile, rm, stat, truncate, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { jetstreamManager } from "@nats-io/jetstream";
import { connect, type NatsConnection } from "@nats-io/transport-node";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { contentOf, testFolder } from "#kit/folder.ts";
import { type Nats, startJetStream } from "#kit/nats.ts";
import { until } from "#kit/until.ts";
import { JetStream } from "../bus/jetstream.ts";
import { acknowledged, noteChange } from "../storage/changes.ts";
import { DataFolder, ignoreRefusal } from "../storage/data-folder.ts";
import { remove } from "../storage/discard.ts";
import { renamePatiently } from "../storage/rename.ts";
import { FolderMirror } from "./folder-mirror.ts";
import { FolderRecord } from "./folder-record.ts";
import { isReplicated } from "./folder-scan.ts";
import { bytesIn, objectsIn } from "./head.ts";
import { HeadWriter } from "./head-writer.ts";
import { openReplica } from "./replica.ts";
import { PIECE_BYTES, ReplicaStore } from "./replica-store.ts";

let nats: Nats;
let connection: NatsConnection;
beforeAll(async () => {
  nats = await startJetStream();
  connection = await connect({ servers: nats.url });
});
afterAll(async () => {
  await connection.close();
  await nats.stop();
});

/** A stage with buckets of its own, and one service. */
function newStage() {
  const carrier: { connection: NatsConnection | undefined } = { connection };
  const jetStream = new JetStream(carrier, randomUUID());
  const store = new ReplicaStore(jetStream, "control");
  const open = async (given?: string) => {
    const folder = given ?? (await testFolder());
    const [problems, onFenced] = [{ report: vi.fn() }, vi.fn()];
    const log = { warn: vi.fn(), debug: vi.fn() };
    const replica = await openReplica({ jetStream, name: "control", folder, problems, log, onFenced });
    onTestFinished(() => replica.close());
    const data = new DataFolder(folder, problems, replica);
    return { folder, replica, data, problems, onFenced, at: (path: string) => join(folder, path) };
  };
  const owner = async (generation = 1, folder?: string) => {
    const opened = await open(folder);
    await opened.replica.takeOver(generation);
    await opened.replica.commit();
    return opened;
  };
  const stored = async () => (await store.readHead()) ?? expect.unreachable();
  const listing = async () => store.listingOf((await stored()).head);
  /** A standby that looks at the head only when it is told to. */
  const follower = async () => {
    const folder = await testFolder();
    const mirror = new FolderMirror(folder, store, await FolderRecord.open(folder), () => expect.unreachable());
    return async () => mirror.bringTo((await stored()).head, false).then(() => contentOf(folder));
  };
  return { carrier, jetStream, store, open, owner, stored, listing, follower };
}

async function setAsideIn(folder: string): Promise<Record<string, string>> {
  const [time] = await readdir(join(folder, "set-aside"));
  return contentOf(join(folder, "set-aside", time));
}

describe("a mirror", () => {
  it("equals the folder after each acknowledged change, whatever the change", async () => {
    const stage = newStage();
    const { data, folder, at } = await stage.owner();
    const follow = await stage.follower();
    const path = fc.constantFrom("a.json", "audit/1.log", "shows/x/keys.log", "shows/x/show.json", "shows/y/音频 1");
    const size = fc.constantFrom(0, 1, 300, 4096, 4097, 40_000, PIECE_BYTES, PIECE_BYTES + 1);
    const kind = fc.constantFrom("write", "secret", "append", "append", "rewrite", "remove", "move", "removeFolder");
    for (const step of fc.sample(fc.record({ path, size, kind, fill: fc.nat(255) }), 60)) {
      const [file, bytes] = [at(step.path), Buffer.alloc(step.size, step.fill)];
      const append = () => mkdir(dirname(file), { recursive: true }).then(() => appendFile(file, bytes));
      const rewrite = async (): Promise<void> => {
        await append();
        const half = (await stat(file)).size >> 1;
        await truncate(file, half).then(append);
        noteChange(file, half);
      };
      const changes = {
        write: () => data.write(file, bytes),
        secret: () => data.write(file, bytes, 0o600),
        append: () => data.storing(file, append),
        rewrite,
        remove: () => remove(file),
        move: () => append().then(() => renamePatiently(file, at("moved.json"))),
        removeFolder: () => remove(at(step.fill % 2 ? "shows" : "shows/x")),
      };
      await acknowledged(changes[step.kind]);
      expect(await follow(), JSON.stringify(step)).toEqual(await contentOf(folder));
    }
    // Enough short lines for their pieces to be joined, and for the head to need pages.
    const log = at("lines.log");
    for (let line = 0; line < 34; line++) await data.storing(log, () => appendFile(log, randomBytes(4000)));
    expect((await stage.listing()).get("lines.log")?.pieces).toHaveLength(2);
    expect(await follow()).toEqual(await contentOf(folder));
    expect((await stage.stored()).head.pages).not.toEqual([]);
    expect(await (await stage.follower())()).toEqual(await contentOf(folder));
  });

  it("follows a file that grows with no note, and says when it is up to date", async () => {
    const stage = newStage();
    const standby = await stage.open();
    standby.replica.mirror();
    expect(standby.replica.isUpToDate).toBe(false);
    const { at } = await stage.owner();
    await mkdir(at("recordings"));
    await appendFile(at("recordings/r.mcap"), "frames");
    await until("the copy", async () => (await readFile(standby.at("recordings/r.mcap"), "utf8")) === "frames");
    await until("the standby", () => standby.replica.isUpToDate);
  });

  it("refuses a damaged object, and a name that leads out of the folder", async () => {
    const stage = newStage();
    const { data, at } = await stage.owner();
    await data.write(at("assets/a.pack"), randomBytes(9000));
    const [name] = objectsIn((await stage.listing()).get("assets/a.pack")?.pieces ?? []);
    const { objects, objectsName, manager, keys } = await stage.jetStream.buckets();
    await manager.jetstream().publish(`$O.${objectsName}.C.${(await objects.info(name))?.nuid}`, randomBytes(9000));
    await expect((await stage.follower())()).rejects.toThrow("damaged");

    const names = ["../x", "/x", "a/../../x", "a\\..\\x", "C:x", "a//b", "a/.. ", "", ".replica/position.json"];
    expect(names.filter(isReplicated)).toEqual([]);
    await keys.put("head.control", JSON.stringify({ ...(await stage.stored()).head, changes: [{ path: "../x" }] }));
    await expect(stage.store.readHead()).rejects.toThrow("not a path in the folder");
  });
});

describe("a commit", () => {
  it("sends only what was appended, and does not wait for a large file", async () => {
    const stage = newStage();
    const { data, at } = await stage.owner();
    const log = at("shows/x/keys.log");
    await data.write(log, randomBytes(4 * PIECE_BYTES));
    const { put } = ReplicaStore.prototype;
    const puts = vi.spyOn(ReplicaStore.prototype, "put");
    await data.storing(log, () => appendFile(log, randomBytes(5000)));
    expect(puts.mock.calls.map(([bytes]) => bytes.length)).toEqual([5000]);

    let release = (): void => {};
    const held = new Promise<void>((resolve) => {
      release = resolve;
    });
    puts.mockClear().mockImplementation(async function (this: ReplicaStore, ...given) {
      if (given[0].length === PIECE_BYTES) await held;
      return put.apply(this, given);
    });
    const large = data.write(at("assets/a.pack"), randomBytes(PIECE_BYTES));
    await until("the upload", () => puts.mock.calls.length > 0);
    await acknowledged(() => data.write(at("tokens.json"), "[]"));
    expect([...(await stage.listing()).keys()]).toEqual(["shows/x/keys.log", "tokens.json"]);
    release();
    await large;
  });

  it("takes a show's files as they were at one instant", async () => {
    const stage = newStage();
    const { data, at } = await stage.owner();
    const [log, manifest] = [at("shows/x/keys.log"), at("shows/x/show.json")];
    await data.write(manifest, "0");
    const { put } = ReplicaStore.prototype;
    vi.spyOn(ReplicaStore.prototype, "put").mockImplementationOnce(async function (this: ReplicaStore, ...given) {
      await appendFile(log, "more");
      await writeFile(manifest, "8");
      return put.apply(this, given);
    });
    await data.storing(log, () => appendFile(log, "keys").then(() => writeFile(manifest, "4")));
    const listing = await stage.listing();
    const [piece] = listing.get("shows/x/show.json")?.pieces ?? [];
    expect(String(await stage.store.get(piece))).toBe("8");
    expect(bytesIn(listing.get("shows/x/keys.log")?.pieces ?? [])).toBe(8);
  });

  it("is refused without a quorum, before the file changes, even if the handler carries on", async () => {
    const stage = newStage();
    const { data, at } = await stage.owner();
    await data.write(at("a.json"), "old");
    stage.carrier.connection = undefined;
    const refusal = { status: 503, reason: { code: "changeRefusedWithoutQuorum" } };
    await expect(data.write(at("a.json"), "new")).rejects.toMatchObject(refusal);
    await expect(data.storing(at("a.json"), () => rm(at("a.json")))).rejects.toMatchObject(refusal);
    const careless = async () => acknowledged(() => data.write(at("a.json"), "new").catch(ignoreRefusal));
    await expect(careless()).rejects.toMatchObject({ status: 503 });
    expect(await acknowledged(() => readFile(at("a.json"), "utf8"))).toBe("old");
    stage.carrier.connection = connection;
    await until("the quorum", () => data.write(at("a.json"), "new").then(() => true));
  });

  it("that is refused after an earlier step of its request does not say that nothing was changed", async () => {
    const stage = newStage();
    const { data, at } = await stage.owner();
    const twoSteps = async (): Promise<void> => {
      await data.write(at("a.json"), "first");
      stage.carrier.connection = undefined;
      await data.write(at("b.json"), "second");
    };
    await expect(acknowledged(twoSteps)).rejects.toMatchObject({ reason: { code: "changeUnconfirmed" } });
  });

  it("from Windows, where every file seems open to all, is its owner's alone elsewhere", async () => {
    const stage = newStage();
    const { data, at } = await stage.owner();
    const platform = vi.spyOn(process, "platform", "get").mockReturnValue("win32");
    await data.write(at("tokens.json"), "[]", 0o666).finally(() => platform.mockRestore());
    expect((await stage.listing()).get("tokens.json")?.mode).toBe(0o600);
  });

  it("whose answer was lost says so, and is found by reading back", async () => {
    const stage = newStage();
    const { data, at, folder, onFenced } = await stage.owner();
    await data.write(at("a.json"), "old");
    const { swapHead } = ReplicaStore.prototype;
    vi.spyOn(ReplicaStore.prototype, "swapHead").mockImplementationOnce(async function (this: ReplicaStore, ...given) {
      await swapHead.apply(this, given);
      throw new Error("timeout");
    });
    await expect(data.write(at("a.json"), "new")).rejects.toMatchObject({ reason: { code: "changeUnconfirmed" } });
    await data.write(at("b.json"), "next");
    expect(await readFile(at("a.json"), "utf8")).toBe("old");
    expect(await (await stage.follower())()).toEqual(await contentOf(folder));
    expect(onFenced).not.toHaveBeenCalled();
  });

  it("is a 507 when JetStream is full, and leaves room for the next", async () => {
    const stage = newStage();
    const { data, at } = await stage.owner();
    const { objectsName } = await stage.jetStream.buckets();
    await (await jetstreamManager(connection)).streams.update(`OBJ_${objectsName}`, { max_bytes: 2.5 * PIECE_BYTES });
    const tooLarge = data.write(at("assets/a.pack"), randomBytes(4 * PIECE_BYTES));
    await expect(tooLarge).rejects.toMatchObject({ status: 507, reason: { code: "replicaFull" } });
    await data.write(at("assets/b.pack"), randomBytes(PIECE_BYTES));
    expect(await readdir(at("assets"))).toEqual(["b.pack"]);
  });

  it("gives the server back the room of what it deletes", async () => {
    const { store, jetStream } = newStage();
    const { manager, objects } = await jetStream.buckets();
    const usedBytes = async () => (await manager.getAccountInfo()).storage;
    const bytes = randomBytes(PIECE_BYTES);
    const [name] = objectsIn([await store.put(bytes, 1, () => {})]);
    expect(bytes.equals((await objects.getBlob(name)) ?? Buffer.alloc(0))).toBe(true);
    const before = await usedBytes();
    await store.delete(name);
    await until("the room", async () => (await usedBytes()) <= before - PIECE_BYTES);
  });

  it("leaves objects that are collected a round later, unless they are used or a later generation's", async () => {
    const stage = newStage();
    const { data, at, replica } = await stage.owner();
    for (let round = 0; round < 2; round++) await data.write(at("a.json"), randomBytes(9000));
    await replica.close();
    await stage.store.put(randomBytes(9000), 2, () => {});
    const writer = new HeadWriter(stage.store, await stage.stored(), await stage.listing(), async () => {});
    await writer.collect();
    expect(await stage.store.objectsUpTo(2)).toHaveLength(3);
    await writer.collect();
    expect(await stage.store.objectsUpTo(2)).toHaveLength(2);
    expect(await stage.store.objectsUpTo(1)).toEqual(objectsIn(writer.listing.get("a.json")?.pieces ?? []));
  });
});

describe("a take-over", () => {
  it("fences the old owner for good, which returns with its uncommitted bytes set aside", async () => {
    const stage = newStage();
    const old = await stage.owner();
    await old.data.write(old.at("tokens.json"), "admin");
    await old.data.write(old.at("recordings/r.mcap"), "frames");
    const next = await stage.owner(2);
    await next.data.write(next.at("tokens.json"), "revoked");
    await appendFile(old.at("recordings/r.mcap"), " and a tail");
    await expect(old.data.write(old.at("lock.json"), "locked")).rejects.toMatchObject({ status: 503 });
    expect(old.onFenced).toHaveBeenCalledOnce();
    await expect(old.replica.admit()).rejects.toMatchObject({ status: 503 });
    await old.replica.close();
    const tail = (await contentOf(old.folder))["recordings/r.mcap"];

    const returned = await stage.open(old.folder);
    await expect(returned.replica.takeOver(1)).rejects.toThrow("later generation");
    returned.replica.mirror();
    await until("the mirror", () => returned.replica.isUpToDate);
    expect(await contentOf(old.folder)).toEqual(await contentOf(next.folder));
    expect(await setAsideIn(old.folder)).toEqual({ "recordings/r.mcap": tail });
    expect(returned.problems.report).toHaveBeenCalledWith("dataSetAside", expect.anything());
  });

  it("by an earlier copy of the folder undoes nothing, while the owner's own restart keeps its folder", async () => {
    const stage = newStage();
    const first = await stage.owner();
    await first.data.write(first.at("tokens.json"), "admin");
    const copy = await testFolder();
    await cp(first.folder, copy, { recursive: true });
    await first.data.write(first.at("tokens.json"), "revoked");
    await first.replica.close();
    await writeFile(first.at("edited.json"), "by hand");
    await (await stage.owner(2, first.folder)).replica.close();
    await stage.owner(3, copy);
    expect(await readFile(join(copy, "tokens.json"), "utf8")).toBe("revoked");
    expect(await readFile(join(copy, "edited.json"), "utf8")).toBe("by hand");
  });

  it("loses nothing to a JetStream that is empty or older, and restores a backup", async () => {
    const stage = newStage();
    const folder = await testFolder();
    await writeFile(join(folder, "a.json"), "from before");
    const first = await stage.owner(1, folder);
    const { keys } = await stage.jetStream.buckets();
    const older = JSON.stringify((await stage.stored()).head);
    await first.data.write(first.at("b.json"), "later");
    await first.replica.close();
    const content = await contentOf(folder);
    expect(Object.keys(content)).toEqual(["a.json", "b.json"]);
    for (const lose of [() => keys.put("head.control", older), () => keys.purge("head.control")]) {
      await lose();
      await (await stage.owner(2, folder)).replica.close();
      expect(await (await stage.follower())()).toEqual(content);
    }

    const backup = await stage.open();
    await writeFile(backup.at("a.json"), "from the backup");
    expect(await backup.replica.relation()).toBe("other");
    await backup.replica.takeOver(3, { keepsOtherData: true });
    const standby = await stage.open(folder);
    standby.replica.mirror();
    await until("the mirror", () => standby.replica.isUpToDate);
    expect(await contentOf(folder)).toEqual(await contentOf(backup.folder));
    expect(await setAsideIn(folder)).toEqual(content);
  });

  it("is not offered by a copy that cannot tell what an emptied JetStream had, and sets aside what a copy lacked", async () => {
    const stage = newStage();
    const first = await stage.owner();
    await first.data.write(first.at("tokens.json"), "admin");
    const copy = await testFolder();
    await cp(first.folder, copy, { recursive: true });
    await first.data.write(first.at("tokens.json"), "revoked");
    await first.replica.close();
    await (await stage.jetStream.buckets()).keys.purge("head.control");

    const stale = await stage.open(copy);
    const reads = vi.spyOn(ReplicaStore.prototype, "readHead");
    stale.replica.mirror();
    await until("a second look", () => reads.mock.calls.length > 1);
    expect(stale.replica.isUpToDate).toBe(false);

    await stale.replica.takeOver(2);
    for (const text of ["1", "2", "3"]) await stale.data.write(stale.at("later.json"), text);
    const returned = await stage.open(first.folder);
    returned.replica.mirror();
    await until("the mirror", () => returned.replica.isUpToDate);
    expect(Object.keys(await setAsideIn(first.folder))).toEqual(["tokens.json"]);
  });
});
