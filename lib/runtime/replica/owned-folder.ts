import { relative, sep } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import type { Logger } from "pino";
import { replicaMessages } from "#contract/messages/replica.ts";
import type { ProblemBoard } from "#contract/problems/board.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { nowMs } from "#core/time/clock.ts";
import type { Replication } from "../storage/changes.ts";
import { FolderCopier } from "./folder-copier.ts";
import type { FolderRecord } from "./folder-record.ts";
import { groupOf, isReplicated, stateOf } from "./folder-scan.ts";
import { Fenced, type HeadWriter } from "./head-writer.ts";
import { isFull, type ReplicaStore } from "./replica-store.ts";

const EVERY_MS = {
  /** While there is no quorum. */
  probe: 100,
  /** Files that change with no note, as a recording does in its thread. */
  growing: 1000,
  /** The search for more of those, which reads the state of every file. A large folder is given longer. */
  search: 1000,
  saveRecord: 5000,
  collect: 30_000,
  /** A file for which JetStream had no room. */
  retryFull: 30_000,
};
/** The search takes at most this share of the time. */
const SEARCH_SHARE = 0.02;
/** A group is looked at every second for this long after it last changed with no note. */
const GROWING_MS = 10_000;

export interface Owning {
  folder: string;
  store: ReplicaStore;
  writer: HeadWriter;
  record: FolderRecord;
  problems: Pick<ProblemBoard, "report">;
  log: Pick<Logger, "debug">;
  onCommit(seconds: number): void;
  onFenced(): void;
}

/** The active service's side of replication: it admits and commits changes, and copies the rest in the background. */
export class OwnedFolder implements Replication {
  readonly #parts: Owning;
  readonly #copier: FolderCopier;
  /** Groups whose commit had no answer. Later changes may depend on them. */
  readonly #failed = new Set<string>();
  /** When each group that did not fit is tried again. */
  readonly #full = new Map<string, number>();
  /** When each group last changed with no note. */
  readonly #growing = new Map<string, number>();
  #probing: Promise<void> | undefined;
  #hasQuorum = true;
  readonly #closing = new AbortController();

  constructor(parts: Owning) {
    this.#parts = parts;
    this.#copier = new FolderCopier(parts.folder, parts.writer, parts.record);
    void this.#repeat(EVERY_MS.probe, async () => this.#hasQuorum || this.#probe());
    void this.#repeat(EVERY_MS.growing, async () => this.#copyInBackground());
    void this.#repeat(EVERY_MS.search, () => this.#search());
    void this.#repeat(EVERY_MS.saveRecord, () => parts.record.saveFiles());
    void this.#repeat(EVERY_MS.collect, () => parts.writer.collect());
  }

  async admit(): Promise<void> {
    try {
      // Changes that queue behind one another must not each wait for a time-out.
      if (this.#closing.signal.aborted || !this.#hasQuorum) throw new Error("no quorum");
      await this.#probe();
      await Promise.all([...this.#failed].map((group) => this.#commitGroup(group)));
    } catch (error) {
      // A deletion must still be tried, since it is what makes room.
      if (!isFull(error)) throw new RequestFailure(503, replicaMessages.changeRefusedWithoutQuorum());
    }
  }

  note(path: string, fromByte: number): void {
    this.#copier.note(this.#within(path), fromByte);
  }

  async commit(paths: Iterable<string>): Promise<void> {
    const startMs = nowMs();
    try {
      const groups = new Set(
        Array.from(paths, (path) => this.#within(path))
          .filter(isReplicated)
          .map(groupOf),
      );
      if (groups.size === 0) return;
      for (const top of [...groups].filter((group) => !group.includes("/"))) {
        if (await stateOf(`${this.#parts.folder}/${top}`)) continue;
        for (const group of await this.#copier.findChanges(top)) groups.add(group);
      }
      const pending = [...groups].filter((group) => this.#copier.isPending(group));
      if (pending.length === 0) return;
      try {
        if (!this.#hasQuorum) throw new Error("no quorum");
        await Promise.all(pending.map((group) => this.#commitGroup(group)));
      } catch (error) {
        if (!isFull(error)) for (const group of pending) this.#failed.add(group);
        throw error;
      }
      this.#parts.onCommit((nowMs() - startMs) / 1000);
    } catch (error) {
      if (isFull(error)) throw new RequestFailure(507, replicaMessages.replicaFull());
      throw new RequestFailure(503, replicaMessages.changeUnconfirmed());
    }
  }

  /** Commits every difference between the folder and the head. Files at the top come last, as they name the others. */
  async commitAll(): Promise<void> {
    const { writer } = this.#parts;
    await this.#copier.findChanges();
    for (const group of this.#copier.pending.sort((a, b) => Number(b.includes("/")) - Number(a.includes("/")))) {
      await this.#commitGroup(group);
    }
    if (writer.head.isSeeding) await writer.commit([], () => {}, true);
  }

  close(): void {
    this.#closing.abort();
    this.#parts.writer.close();
  }

  async #commitGroup(group: string): Promise<void> {
    const { writer, problems, log } = this.#parts;
    try {
      await this.#copier.commit(group).catch(async (error: unknown) => {
        if (!isFull(error)) throw error;
        await writer.collect({ isUrgent: true });
        await this.#copier.commit(group);
      });
      this.#failed.delete(group);
      this.#full.delete(group);
    } catch (error) {
      log.debug({ err: error, group }, "A commit failed.");
      if (isFull(error)) {
        this.#failed.delete(group);
        this.#full.set(group, nowMs() + EVERY_MS.retryFull);
        await writer.collect({ isUrgent: true }).catch(() => {});
      } else if (error instanceof Fenced) this.#onFenced();
      throw error;
    } finally {
      problems.report("replicaFull", { count: this.#full.size, params: {} });
    }
  }

  #copyInBackground(): void {
    if (!this.#hasQuorum) return;
    for (const [group, changedAtMs] of this.#growing) {
      if (nowMs() - changedAtMs > GROWING_MS) this.#growing.delete(group);
      else this.#copier.note(group, Number.POSITIVE_INFINITY);
    }
    if (this.#parts.writer.head.isSeeding) return;
    for (const group of this.#copier.pending) {
      if (nowMs() >= (this.#full.get(group) ?? 0)) this.#commitGroup(group).catch(() => {});
    }
  }

  async #search(): Promise<void> {
    if (this.#parts.writer.head.isSeeding) {
      if (this.#full.size > 0) await delay(EVERY_MS.retryFull, null, { ref: false, signal: this.#closing.signal });
      return this.commitAll();
    }
    const startMs = nowMs();
    for (const group of await this.#copier.findChanges()) this.#growing.set(group, nowMs());
    this.#copyInBackground();
    const restMs = Math.min((nowMs() - startMs) / SEARCH_SHARE, GROWING_MS / 2) - EVERY_MS.search;
    if (restMs > 0) await delay(restMs, null, { ref: false });
  }

  #probe(): Promise<void> {
    const { store, writer } = this.#parts;
    this.#probing ??= store
      .probe()
      .then(async () => {
        const stored = await store.readHead();
        if (!stored || stored.head.generation <= writer.head.generation) return;
        this.#onFenced();
        throw new Error("a successor has taken over");
      })
      .then(
        () => {
          this.#hasQuorum = true;
        },
        (error: unknown) => {
          this.#hasQuorum = isFull(error);
          throw error;
        },
      )
      .finally(() => {
        this.#probing = undefined;
      });
    return this.#probing;
  }

  #onFenced(): void {
    if (this.#closing.signal.aborted) return;
    this.close();
    this.#parts.onFenced();
  }

  #within(path: string): string {
    return relative(this.#parts.folder, path).replaceAll(sep, "/");
  }

  async #repeat(intervalMs: number, task: () => Promise<unknown>): Promise<void> {
    for (;;) {
      await delay(intervalMs, null, { ref: false });
      if (this.#closing.signal.aborted) return;
      await task().catch((error: unknown) => {
        if (error instanceof Fenced) this.#onFenced();
        else this.#parts.log.debug({ err: error }, "Replication will try again.");
      });
    }
  }
}
