import { Mutex } from "#core/time/mutex.ts";
import {
  applyChanges,
  bytesIn,
  type Change,
  changesOf,
  type Head,
  type Listing,
  objectsIn,
  type Piece,
} from "./head.ts";
import { isFull, PIECE_BYTES, type ReplicaStore, type StoredHead } from "./replica-store.ts";

/** Every commit rewrites the head, so its changes move to a page at this size. */
const HEAD_CHANGES_BYTES = 24_000;
const MOST_PAGES = 64;

export class Fenced extends Error {}

interface Attempt {
  head: Head;
  changes: readonly Change[];
  onCommitted(): void;
}

/** An owner's commits, each a compare-and-set on the head, and the objects that they leave unused. */
export class HeadWriter {
  /** The folder as committed. */
  readonly listing: Listing;
  readonly #store: ReplicaStore;
  readonly #onHead: (head: Head) => Promise<void>;
  readonly #mutex = new Mutex();
  #stored: StoredHead;
  /** Sent, with no answer. It is sent again before any other, so one revision never has two candidates. */
  #inDoubt: Attempt | undefined;
  #isClosed = false;
  /** The names of objects that are being written for a commit. */
  readonly #uploads = new Set<Set<string>>();
  readonly #objects = new Set<string>();
  #hasListedObjects = false;
  #unused = new Set<string>();

  constructor(store: ReplicaStore, stored: StoredHead, listing: Listing, onHead: (head: Head) => Promise<void>) {
    this.#store = store;
    this.#stored = stored;
    this.listing = listing;
    this.#onHead = onHead;
  }

  get head(): Head {
    return this.#stored.head;
  }

  /** What `work` puts is safe from collection until it ends. */
  async uploading<Result>(work: (put: (bytes: Buffer) => Promise<Piece>) => Promise<Result>): Promise<Result> {
    const names = new Set<string>();
    const onObject = (name: string): void => {
      names.add(name);
      this.#objects.add(name);
    };
    this.#uploads.add(names);
    try {
      return await work(async (bytes) => {
        if (this.#isClosed) throw new Fenced();
        return this.#store.put(bytes, this.head.generation, onObject);
      });
    } finally {
      this.#uploads.delete(names);
    }
  }

  /** Finds out what became of a commit that had no answer. `listing` is only certain after this. */
  async settle(): Promise<void> {
    if (this.#inDoubt) await this.#mutex.run(() => this.#send());
  }

  /** If it rejects, `onCommitted` may still be called later. */
  commit(changes: readonly Change[], onCommitted: () => void, isSeeded = false): Promise<void> {
    return this.#mutex.run(async () => {
      await this.#send();
      const { sequence, isSeeding } = this.head;
      await this.uploading(async (put) => {
        const content = await this.#contentWith(changes, put);
        const head = { ...this.head, ...content, sequence: sequence + 1, isSeeding: isSeeding && !isSeeded };
        this.#inDoubt = { head, changes, onCommitted };
        await this.#send(true);
      });
    });
  }

  /**
   * Deletes the objects that were already unused at the last call, which gives a standby time to finish reading; or all
   * unused ones. No head can name them again, whoever writes it, so this is safe even for an owner that was replaced.
   */
  async collect({ isUrgent = false } = {}): Promise<void> {
    if (!this.#hasListedObjects) {
      for (const name of await this.#store.objectsUpTo(this.head.generation)) this.#objects.add(name);
      this.#hasListedObjects = true;
    }
    if (this.#inDoubt) return;
    const files = Array.from(this.listing.values(), ({ pieces }) => pieces);
    const uploads = [...this.#uploads].flatMap((names) => [...names]);
    const used = new Set([...[...files, ...this.head.pages].flatMap(objectsIn), ...uploads]);
    const unused = [...this.#objects].filter((name) => !used.has(name));
    const due = unused.filter((name) => isUrgent || this.#unused.has(name));
    this.#unused = new Set(unused);
    for (const name of due) {
      if (this.#isClosed) return;
      await this.#store.delete(name);
      this.#objects.delete(name);
    }
  }

  close(): void {
    this.#isClosed = true;
  }

  async #contentWith(added: readonly Change[], put: (bytes: Buffer) => Promise<Piece>) {
    const { pages } = this.head;
    const changes = [...this.head.changes, ...added];
    if (JSON.stringify(changes).length <= HEAD_CHANGES_BYTES) return { pages, changes };
    // The first page lists the whole folder. It is made anew once the others outweigh it, which spreads its cost.
    const [first = [], ...later] = pages;
    const isDue = pages.length >= MOST_PAGES || bytesIn(later.flat()) > bytesIn(first);
    const text = Buffer.from(JSON.stringify(isDue ? changesOf(applyChanges(new Map(this.listing), added)) : changes));
    const page: Piece[] = [];
    for (let at = 0; at < text.length; at += PIECE_BYTES) page.push(await put(text.subarray(at, at + PIECE_BYTES)));
    return { pages: isDue ? [page] : [...pages, page], changes: [] };
  }

  async #send(isFirstTry = false): Promise<void> {
    if (this.#isClosed) throw new Fenced();
    const attempt = this.#inDoubt;
    if (!attempt) return;
    const { head, changes } = attempt;
    const swapped = await this.#store.swapHead(head, this.#stored.revision).catch((error: unknown) => {
      if (isFirstTry && isFull(error)) this.#inDoubt = undefined;
      throw error;
    });
    this.#stored = { head, revision: swapped ?? (await this.#revisionOf(head)) };
    this.#inDoubt = undefined;
    applyChanges(this.listing, changes);
    attempt.onCommitted();
    await this.#onHead(head);
  }

  /** After a refusal: either an earlier try of this head got through, or another owner has written. */
  async #revisionOf({ writer, sequence }: Head): Promise<number> {
    const found = await this.#store.readHead();
    if (found?.head.writer === writer && found.head.sequence === sequence) return found.revision;
    if (found?.revision === this.#stored.revision) throw new Error("JetStream is still applying a write");
    this.close();
    throw new Fenced();
  }
}
