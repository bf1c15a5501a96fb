import { randomUUID } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import type { Logger } from "pino";
import { replicaMessages } from "#contract/messages/replica.ts";
import type { ProblemBoard } from "#contract/problems/board.ts";
import { messageOf } from "#core/errors/caught.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { nowMs } from "#core/time/clock.ts";
import { Mutex } from "#core/time/mutex.ts";
import type { JetStream } from "../bus/jetstream.ts";
import { followChanges, type Replication } from "../storage/changes.ts";
import { FolderMirror } from "./folder-mirror.ts";
import { FolderRecord } from "./folder-record.ts";
import { scanFolder } from "./folder-scan.ts";
import type { Head, Listing } from "./head.ts";
import { HeadWriter } from "./head-writer.ts";
import { OwnedFolder } from "./owned-folder.ts";
import { ReplicaStore, type StoredHead } from "./replica-store.ts";

const POLL_MS = 200;
const SAVE_RECORD_MS = 5000;
/** A standby that has been behind the head for longer could not take over promptly. */
const MOST_LAG_MS = 5000;
/** Longer than an election. A standby that cannot read the head for this long may have missed anything. */
const MOST_SILENCE_MS = 15_000;
/** The longest that a start or a stop waits for the folder's differences to be committed. */
const CATCH_UP_MS = 2000;
const COMMIT_BUCKETS_S = [0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10];

/** A folder is `replaced` if it once served, or was a copy, and another's data has served since. */
type Relation = "same" | "empty" | "other" | "replaced";

export interface ReplicaParts {
  jetStream: Pick<JetStream, "buckets">;
  name: string;
  folder: string;
  problems: Pick<ProblemBoard, "report">;
  log: Pick<Logger, "warn" | "debug">;
  metrics?: {
    gauge(series: { name: string; help: string }, read: () => number | undefined): void;
    histogram(series: { name: string; help: string }, buckets: number[]): (value: number) => void;
  };
  /** Another owner has written the head. Nothing is committed here any more. */
  onFenced(): void;
}

export async function openReplica(parts: ReplicaParts): Promise<Replica> {
  return new Replica(parts, await FolderRecord.open(parts.folder));
}

/** A service's folder and its copy in JetStream. It may mirror, then it may take over, and then it is closed for good. */
export class Replica implements Replication {
  readonly #parts: ReplicaParts;
  readonly #store: ReplicaStore;
  readonly #record: FolderRecord;
  readonly #mirror: FolderMirror;
  readonly #mutex = new Mutex();
  readonly #writerId = randomUUID();
  readonly #onCommit: (seconds: number) => void;
  #mirroring: AbortController | undefined;
  #hasMirrored = false;
  #readAtMs = 0;
  #behindSinceMs: number | undefined;
  #owned: OwnedFolder | undefined;
  #stopFollowing: (() => void) | undefined;
  #isClosed = false;

  constructor(parts: ReplicaParts, record: FolderRecord) {
    const { jetStream, name, folder, problems, metrics } = parts;
    this.#parts = parts;
    this.#record = record;
    this.#store = new ReplicaStore(jetStream, name);
    this.#mirror = new FolderMirror(folder, this.#store, record, (aside) => {
      problems.report("dataSetAside", { count: 1, params: { folder: aside } });
    });
    const commits = { name: "commit_seconds", help: "How long a change took to be replicated." };
    this.#onCommit = metrics?.histogram(commits, COMMIT_BUCKETS_S) ?? (() => {});
    metrics?.gauge({ name: "standby_lag_seconds", help: "How long the standby's folder has been behind." }, () =>
      this.#mirroring ? this.#lagMs / 1000 : undefined,
    );
  }

  /** Whether the folder has held a whole head, and is not far behind the last that was seen. */
  get isUpToDate(): boolean {
    return this.#hasMirrored && this.#lagMs < MOST_LAG_MS && nowMs() - this.#readAtMs < MOST_SILENCE_MS;
  }

  /** Whether the folder is a copy of what JetStream holds, has no data, or has other data; or JetStream has none. */
  async relation(): Promise<Relation | "unseeded"> {
    const stored = await this.#store.readHead();
    return stored ? this.#relationTo(stored.head) : "unseeded";
  }

  /** Whether JetStream lacks what the folder has: it was emptied, or put back from a backup. */
  async isAhead(): Promise<boolean> {
    const stored = await this.#store.readHead();
    return this.#record.hasHeldHead && (!stored || this.#record.covers(stored.head));
  }

  async headGeneration(): Promise<number> {
    return Math.max((await this.#store.readHead())?.head.generation ?? 0, this.#record.position?.generation ?? 0);
  }

  /** Keeps the folder at the head, in the background. */
  mirror(): void {
    if (this.#mirroring || this.#owned || this.#isClosed) return;
    this.#mirroring = new AbortController();
    void this.#keepMirroring(this.#mirroring.signal);
  }

  /**
   * Fences every earlier owner, and then brings the folder to the head; or the head to the folder, if JetStream is empty
   * or older, or with `keepsOtherData` holds another stage's data. If it rejects, it may be called again.
   */
  takeOver(generation: number, { keepsOtherData = false } = {}): Promise<void> {
    this.#stopMirroring();
    return this.#mutex.run(async () => {
      if (this.#isClosed || this.#owned) throw new Error("This replica has served already.");
      const { stored, isFolderKept } = await this.#fence(generation, keepsOtherData);
      const { head } = stored;
      const listing = isFolderKept ? await this.#store.listingOf(head) : await this.#mirror.bringTo(head, true);
      await this.#record.moveTo(head);
      if (this.#isClosed) throw new Error("This replica was closed.");
      this.#own(stored, listing);
      if (isFolderKept) await this.#catchUp();
    });
  }

  async admit(): Promise<void> {
    if (!this.#owned) throw new RequestFailure(503, replicaMessages.changeRefusedWithoutQuorum());
    await this.#owned.admit();
  }

  note(path: string, fromByte: number): void {
    this.#owned?.note(path, fromByte);
  }

  /** Without `paths`, everything. */
  async commit(paths?: Iterable<string>): Promise<void> {
    if (!this.#owned) throw new RequestFailure(503, replicaMessages.changeUnconfirmed());
    await (paths ? this.#owned.commit(paths) : this.#owned.commitAll());
  }

  /** An owner first commits what it can. */
  async close(): Promise<void> {
    this.#isClosed = true;
    this.#stopMirroring();
    await this.#catchUp();
    this.#owned?.close();
    this.#stopFollowing?.();
    await this.#mutex.run(() => this.#record.saveFiles()).catch(() => {});
  }

  async #fence(generation: number, keepsOtherData: boolean): Promise<{ stored: StoredHead; isFolderKept: boolean }> {
    for (;;) {
      const found = await this.#store.readHead();
      if (found && found.head.generation > generation) throw new Error("A later generation holds the data");
      const { head, isFolderKept } = await this.#firstHeadAfter(found?.head, keepsOtherData);
      const writing = { generation, writer: this.#writerId, folder: this.#record.mark };
      const next: Head = { ...head, ...writing, sequence: head.sequence + 1 };
      const revision = await this.#store.swapHead(next, found?.revision ?? 0);
      if (revision !== undefined) return { stored: { head: next, revision }, isFolderKept };
    }
  }

  async #firstHeadAfter(head: Head | undefined, keepsOtherData: boolean) {
    const { position } = this.#record;
    const isAhead = head !== undefined && this.#record.covers(head);
    if (isAhead && head.sequence >= (position?.sequence ?? 0)) return { head, isFolderKept: true };
    if (head && !isAhead && !(keepsOtherData && (await this.#relationTo(head)) === "other")) {
      if (head.isSeeding) throw new Error("JetStream holds only a part of another folder; start that folder's service");
      return { head, isFolderKept: false };
    }
    // Nothing of an older head is kept, since its objects may have been collected.
    const { lineage = randomUUID(), sequence = 0 } = position ?? {};
    const empty = {
      format: 1 as const,
      lineage,
      seed: randomUUID(),
      sequence,
      isSeeding: true,
      pages: [],
      changes: [],
    };
    return { head: empty, isFolderKept: true };
  }

  async #relationTo({ lineage, generation }: Head): Promise<Relation> {
    const { position } = this.#record;
    if (position?.lineage === lineage) return "same";
    if ((await scanFolder(this.#parts.folder)).size === 0) return "empty";
    return position && position.generation < generation ? "replaced" : "other";
  }

  #own(stored: StoredHead, listing: Listing): void {
    const [store, record] = [this.#store, this.#record];
    // A position that falls behind only makes the next start restore the folder from the head.
    const writer = new HeadWriter(store, stored, listing, (head) => record.moveTo(head).catch(() => {}));
    this.#owned = new OwnedFolder({ ...this.#parts, store, record, writer, onCommit: this.#onCommit });
    this.#stopFollowing = followChanges(this.#parts.folder, this);
  }

  async #catchUp(): Promise<void> {
    await Promise.race([this.#owned?.commitAll().catch(() => {}), delay(CATCH_UP_MS, null, { ref: false })]);
  }

  async #keepMirroring(signal: AbortSignal): Promise<void> {
    let [revision, savedAtMs, warning] = [0, 0, ""];
    const follow = async (): Promise<void> => {
      const found = await this.#store.readHead().catch(() => null);
      if (found === null || signal.aborted) return;
      this.#readAtMs = nowMs();
      if (found?.revision === revision) return;
      if (!found || this.#record.covers(found.head)) {
        // A JetStream that has lost heads cannot tell what a folder missed, unless that was level with it until now.
        const wasLevel = this.#hasMirrored && this.#behindSinceMs === undefined;
        this.#hasMirrored = found?.head.folder === this.#record.mark ? this.#record.hasHeldHead : wasLevel;
      } else if (found.head.isSeeding) this.#hasMirrored = false;
      else {
        this.#behindSinceMs ??= nowMs();
        await this.#mirror.bringTo(found.head, !this.#hasMirrored || revision === 0, signal);
        this.#hasMirrored = true;
      }
      this.#behindSinceMs = undefined;
      revision = found?.revision ?? 0;
    };
    while (!signal.aborted) {
      try {
        await this.#mutex.run(follow);
        if (nowMs() - savedAtMs >= SAVE_RECORD_MS) {
          savedAtMs = nowMs();
          await this.#record.saveFiles();
        }
      } catch (error) {
        const text = `The standby's folder cannot be brought up to date: ${messageOf(error)}.`;
        if (text !== warning && !signal.aborted) this.#parts.log.warn(text);
        warning = text;
      }
      await delay(POLL_MS, null, { ref: false });
    }
  }

  #stopMirroring(): void {
    this.#mirroring?.abort();
    this.#mirroring = undefined;
  }

  get #lagMs(): number {
    return this.#behindSinceMs === undefined ? 0 : nowMs() - this.#behindSinceMs;
  }
}
