import { mkdir, open, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { Mutex } from "#core/time/mutex.ts";
import { syncFolder } from "#runtime/storage/atomic-file.ts";
import type { DataFolder } from "#runtime/storage/data-folder.ts";
import { discard } from "#runtime/storage/discard.ts";
import { type Entry, lineOf, newestFirst, segmentName, segmentsAmong } from "./segment.ts";

/** Small files keep a page quick, however long the log is. */
const SIZE = { segmentBytes: 512 * 1024, segments: 128 };
/** For deduplication: a gateway resends only unacknowledged entries, which are among the newest. */
const REMEMBERED_IDS = 5000;

/** What is known of the log's end. */
interface Tail {
  segment: number;
  bytes: number;
  /** Whether the last line lacks its newline, as after a crash. */
  isTorn: boolean;
  nextNumber: number;
  /** The oldest first. */
  ids: Set<string>;
}

/** An append-only log in segment files, of which the oldest is dropped. */
export class AuditLog {
  readonly #data: DataFolder;
  readonly #path: string;
  readonly #size: typeof SIZE;
  readonly #mutex = new Mutex();
  #tail: Tail | undefined;

  constructor(data: DataFolder, size = SIZE) {
    this.#data = data;
    this.#path = join(data.path, "audit");
    this.#size = size;
  }

  /** Resolves once they are on disk. Those that already are, by their id, are left out. */
  append(entries: ReadonlyArray<Omit<Entry, "number">>): Promise<void> {
    const write = async (): Promise<void> => {
      const tail = this.#tail ?? (await this.#readTail());
      // After a failure only the disk knows how much was written.
      this.#tail = undefined;
      let lines = "";
      for (const entry of entries) {
        const line = tail.ids.has(entry.id) ? undefined : lineOf({ ...entry, number: tail.nextNumber });
        if (!line) continue;
        const bytes = Buffer.byteLength(line);
        if (tail.bytes > 0 && tail.bytes + bytes >= this.#size.segmentBytes) {
          await this.#write(tail, lines);
          lines = "";
          Object.assign(tail, { segment: tail.nextNumber, bytes: 0, isTorn: false });
        }
        lines += line;
        tail.bytes += bytes;
        tail.nextNumber++;
        remember(tail.ids, entry.id);
      }
      await this.#write(tail, lines);
      this.#tail = tail;
    };
    return this.#mutex.run(() => this.#data.storing(this.#path, write));
  }

  /** The newest `limit` of those with a number below `before`, the newest first. */
  list(limit: number, before = Number.POSITIVE_INFINITY): Promise<Entry[]> {
    return this.#mutex.run(() => this.#read(limit, before));
  }

  async #read(limit: number, before: number): Promise<Entry[]> {
    const entries: Entry[] = [];
    for (const segment of (await this.#segments()).filter((first) => first < before).reverse()) {
      for (const entry of newestFirst(await this.#textOf(segment))) {
        if (entries.length >= limit) return entries;
        if (entry.number < before) entries.push(entry);
      }
    }
    return entries;
  }

  async #readTail(): Promise<Tail> {
    const newest = await this.#read(REMEMBERED_IDS, Number.POSITIVE_INFINITY);
    const segment = (await this.#segments()).at(-1) ?? 1;
    const text = await this.#textOf(segment);
    return {
      segment,
      bytes: Buffer.byteLength(text),
      isTorn: text !== "" && !text.endsWith("\n"),
      nextNumber: Math.max(segment, (newest.at(0)?.number ?? 0) + 1),
      ids: new Set(newest.flatMap(({ id }) => id || []).reverse()),
    };
  }

  async #write(tail: Tail, lines: string): Promise<void> {
    if (!lines) return;
    const isNewFile = tail.bytes === Buffer.byteLength(lines);
    if (isNewFile) await mkdir(this.#path, { recursive: true });
    const file = await open(this.#pathOf(tail.segment), "a");
    try {
      await file.appendFile(tail.isTorn ? `\n${lines}` : lines);
      await file.datasync();
    } finally {
      await file.close();
    }
    tail.isTorn = false;
    if (!isNewFile) return;
    for (const old of (await this.#segments()).slice(0, -this.#size.segments)) await discard(this.#pathOf(old));
    await Promise.all([syncFolder(this.#path), syncFolder(this.#data.path)]);
  }

  async #segments(): Promise<number[]> {
    return segmentsAmong(await readdir(this.#path).catch(ifAbsent([])));
  }

  #textOf(segment: number): Promise<string> {
    return readFile(this.#pathOf(segment), "utf8").catch(ifAbsent(""));
  }

  #pathOf(segment: number): string {
    return join(this.#path, segmentName(segment));
  }
}

function remember(ids: Set<string>, id: string): void {
  if (id) ids.add(id);
  if (ids.size <= REMEMBERED_IDS) return;
  const [oldest] = ids;
  ids.delete(oldest);
}

function ifAbsent<Value>(value: Value): (error: NodeJS.ErrnoException) => Value {
  return (error) => {
    if (error.code === "ENOENT" || error.code === "ENOTDIR") return value;
    throw error;
  };
}
