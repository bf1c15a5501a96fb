import { randomUUID } from "node:crypto";
import { JetStreamApiError } from "@nats-io/jetstream";
import { isWrongRevision, type JetStream } from "../bus/jetstream.ts";
import { applyChanges, changeList, type Head, head, type Listing, type Piece, sha256Of } from "./head.ts";

/** One message, and no larger than a part of a frame: hashing or sending it holds nothing else up. */
export const PIECE_BYTES = 250_000;
const INLINE_BYTES = 4096;
/** The account's limit, the server's, and a store that failed, as on a full disk or at a stream's own limit. */
const FULL_CODES = [10002, 10023, 10047, 10077];

export interface StoredHead {
  head: Head;
  revision: number;
}

export function isFull(error: unknown): boolean {
  return error instanceof JetStreamApiError && FULL_CODES.includes(error.code);
}

/** One service's head and objects in JetStream. An object is never rewritten, and its name is never used again. */
export class ReplicaStore {
  readonly #jetStream: Pick<JetStream, "buckets">;
  readonly #service: string;
  /** The folder as of the pages that were read last. */
  #paged: { ids: string[]; listing: Listing } = { ids: [], listing: new Map() };

  constructor(jetStream: Pick<JetStream, "buckets">, service: string) {
    this.#jetStream = jetStream;
    this.#service = service;
  }

  async readHead(): Promise<StoredHead | undefined> {
    const { keys } = await this.#jetStream.buckets();
    const entry = await keys.get(`head.${this.#service}`);
    return entry?.operation === "PUT" ? { head: head.parse(entry.json()), revision: entry.revision } : undefined;
  }

  /** Gives the new revision, or nothing if the head is not at `revision` (0: there is none). */
  async swapHead(next: Head, revision: number): Promise<number | undefined> {
    const { keys } = await this.#jetStream.buckets();
    const [key, text] = [`head.${this.#service}`, JSON.stringify(next)];
    return (revision === 0 ? keys.create(key, text) : keys.update(key, text, revision)).catch((error: unknown) => {
      if (!isWrongRevision(error)) throw error;
      return undefined;
    });
  }

  /** A write that means nothing: only a quorum can answer it. */
  async probe(): Promise<void> {
    const { keys } = await this.#jetStream.buckets();
    await keys.put(`probe.${this.#service}`, "");
  }

  /** `onObject` is told an object's name before it is written. */
  async put(bytes: Buffer, generation: number, onObject: (name: string) => void): Promise<Piece> {
    const about = { bytes: bytes.length, sha256: sha256Of(bytes) };
    if (bytes.length <= INLINE_BYTES) return { ...about, data: bytes.toString("base64") };
    const { manager, objectsName: bucket } = await this.#jetStream.buckets();
    const name = `${this.#service}/${generation}/${randomUUID()}`;
    onObject(name);
    // The library's `put` would purge its chunk after a failure; see `delete`.
    const { nuid, chunk, meta } = subjectsOf(bucket, name);
    const digest = `SHA-256=${about.sha256}=`;
    const info = { bucket, name, nuid, size: bytes.length, chunks: 1, digest, mtime: new Date().toISOString() };
    const client = manager.jetstream();
    await Promise.all([client.publish(meta, JSON.stringify(info)), client.publish(chunk, bytes)]);
    return { ...about, object: name };
  }

  async get(piece: Piece): Promise<Uint8Array> {
    const bytes = "data" in piece ? Buffer.from(piece.data, "base64") : await this.#getObject(piece.object);
    if (bytes?.length === piece.bytes && sha256Of(bytes) === piece.sha256) return bytes;
    throw new Error(`a piece of a file is ${bytes ? "damaged in" : "missing from"} JetStream`);
  }

  async listingOf({ pages, changes }: Head): Promise<Listing> {
    const ids = pages.map((page) => page.map(({ sha256 }) => sha256).join());
    const known = this.#paged.ids.every((id, index) => id === ids[index]) ? this.#paged : undefined;
    const listing: Listing = new Map(known?.listing);
    for (const page of pages.slice(known?.ids.length)) {
      const parts: Uint8Array[] = [];
      for (const piece of page) parts.push(await this.get(piece));
      applyChanges(listing, changeList.parse(JSON.parse(Buffer.concat(parts).toString())));
    }
    this.#paged = { ids, listing };
    return applyChanges(new Map(listing), changes);
  }

  /** The objects that generations up to this one wrote. */
  async objectsUpTo(generation: number): Promise<string[]> {
    const { manager, objectsName } = await this.#jetStream.buckets();
    const prefix = `$O.${objectsName}.M.`;
    const { state } = await manager.streams.info(`OBJ_${objectsName}`, { subjects_filter: `${prefix}>` });
    return Object.keys(state.subjects ?? {})
      .map((subject) => Buffer.from(subject.slice(prefix.length), "base64url").toString())
      .filter((name) => name.startsWith(`${this.#service}/`) && Number(name.split("/")[1]) <= generation);
  }

  /**
   * The library's `delete` leaves a marker for ever, and needs room for it. Nor can it be purged: nats-server 2.9.10 goes
   * on counting purged bytes against its limit, and then refuses every write, the lease's too.
   */
  async delete(name: string): Promise<void> {
    const { manager, objectsName } = await this.#jetStream.buckets();
    const { chunk, meta } = subjectsOf(objectsName, name);
    for (const subject of [chunk, meta]) {
      const message = await manager.streams.getMessage(`OBJ_${objectsName}`, { last_by_subj: subject });
      if (message) await manager.streams.deleteMessage(`OBJ_${objectsName}`, message.seq, false);
    }
  }

  /** The library's `get` makes a consumer for each object, and waits for ever if its server goes meanwhile. */
  async #getObject(name: string): Promise<Uint8Array | undefined> {
    const { manager, objectsName } = await this.#jetStream.buckets();
    const { chunk } = subjectsOf(objectsName, name);
    return (await manager.streams.getMessage(`OBJ_${objectsName}`, { last_by_subj: chunk }))?.data;
  }
}

/** An object is one chunk, whose id is the end of its name. */
function subjectsOf(bucket: string, name: string): { nuid: string; chunk: string; meta: string } {
  const nuid = name.slice(name.lastIndexOf("/") + 1);
  const encoded = Buffer.from(name).toString("base64").replaceAll("+", "-").replaceAll("/", "_");
  return { nuid, chunk: `$O.${bucket}.C.${nuid}`, meta: `$O.${bucket}.M.${encoded}` };
}
