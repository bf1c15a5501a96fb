import { randomUUID } from "node:crypto";
import { permissionMessages } from "#contract/messages/gateway.ts";
import { generalMessages } from "#contract/messages/general.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import type { AuditEntry } from "#proto";
import { KeyedRateLimiter } from "./keyed-rate-limiter.ts";

export type AuditRecord = Pick<
  AuditEntry,
  "actor" | "action" | "detail" | "status" | "via" | "address" | "code" | "params"
> & { note?: CodedMessage | undefined };
export type QueuedEntry = AuditRecord & Pick<AuditEntry, "id" | "timeMs">;

const MOST_WAITING = 5000;
const BATCH = 100;
/** Keeps a batch within the size of a bus message. A longer note keeps only its sentence. */
const MOST_NOTE_BYTES = 2000;
const MINUTE_MS = 60_000;
/** For all anonymous callers together, and for each viewer. */
const ENTRIES_PER_MINUTE = { anonymous: 30, viewer: 120 };

/** Buffers audit entries for control, also while it is down. */
export class AuditQueue {
  readonly #append: (entries: QueuedEntry[]) => Promise<unknown>;
  readonly #now: () => number;
  readonly #waiting: QueuedEntry[] = [];
  readonly #anonymous = new KeyedRateLimiter(ENTRIES_PER_MINUTE.anonymous, MINUTE_MS);
  readonly #viewers = new KeyedRateLimiter(ENTRIES_PER_MINUTE.viewer, MINUTE_MS);
  #overflowed = 0;
  #leftOut = { count: 0, sinceMs: 0 };
  #sending: Promise<void> | undefined;
  /** The batch under way: whether control stored it. */
  #batch: Promise<boolean> | undefined;

  constructor(append: (entries: QueuedEntry[]) => Promise<unknown>, now: () => number) {
    this.#append = append;
    this.#now = now;
  }

  add(record: AuditRecord): void {
    if (this.#waiting.length < MOST_WAITING) this.#waiting.push(entryOf(record));
    else this.#overflowed++;
    void this.flush();
  }

  /** For viewers and anonymous callers, who could otherwise flood the log. Beyond the limit, entries are only counted. */
  addRateLimited(record: AuditRecord, viewerId: string | undefined): void {
    const nowMs = this.#now();
    if (viewerId ? this.#viewers.take(viewerId, nowMs) : this.#anonymous.take("", nowMs)) this.add(record);
    else if (this.#leftOut.count++ === 0) this.#leftOut.sinceMs = nowMs;
  }

  /** Resolves when all that waits is stored, or control has failed to answer. */
  flush(): Promise<void> {
    if (this.#sending) return this.#sending;
    this.#noteOmissions();
    if (this.#waiting.length === 0) return Promise.resolve();
    const batch = this.#waiting.slice(0, BATCH);
    this.#batch = this.#append(batch).then(
      () => this.#waiting.splice(0, batch.length).length > 0,
      () => false,
    );
    this.#sending = this.#batch.then((isStored) => {
      this.#sending = undefined;
      return isStored ? this.flush() : undefined;
    });
    return this.#sending;
  }

  /** As `flush`, but it does not wait for entries that are added later. */
  async untilStored(): Promise<void> {
    const last = this.#waiting.at(-1);
    while (last && this.#waiting.includes(last)) if (!(await this.#batch)) return;
  }

  #noteOmissions(): void {
    if (this.#waiting.length >= MOST_WAITING) return;
    if (this.#overflowed > 0) {
      this.#note(permissionMessages.auditEntriesLost({ count: this.#overflowed }));
      this.#overflowed = 0;
    }
    if (this.#leftOut.count > 0 && this.#now() - this.#leftOut.sinceMs >= MINUTE_MS) {
      this.#note(permissionMessages.auditEntriesOmitted({ count: this.#leftOut.count }));
      this.#leftOut.count = 0;
    }
  }

  #note(note: CodedMessage): void {
    const source = { actor: "Swarmstage", via: "control", address: "" };
    const event = { code: "leaveOut", params: {}, action: "Entries left out", status: 200 };
    this.#waiting.push(entryOf({ ...source, ...event, detail: note.detail, note }));
  }
}

function entryOf(record: AuditRecord): QueuedEntry {
  const { note } = record;
  const isTooLong = note && Buffer.byteLength(JSON.stringify(note)) > MOST_NOTE_BYTES;
  const kept = isTooLong ? generalMessages.text({ text: note.detail }) : note;
  return { ...record, note: kept, id: randomUUID(), timeMs: Date.now() };
}
