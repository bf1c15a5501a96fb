import { constants, copyFile, type FileHandle, mkdir, open, rmdir } from "node:fs/promises";
import { dirname, join, posix } from "node:path";
import { syncFolder } from "../storage/atomic-file.ts";
import { remove } from "../storage/discard.ts";
import { renamePatiently } from "../storage/rename.ts";
import { piecesHeld } from "./file-pieces.ts";
import type { FolderRecord } from "./folder-record.ts";
import { type FileState, SET_ASIDE_FOLDER, scanFolder, stateOf } from "./folder-scan.ts";
import { bytesIn, commonPieces, type Head, type Listing, type Piece, type StoredFile } from "./head.ts";
import type { ReplicaStore } from "./replica-store.ts";

const PIECES_AT_ONCE = 4;

/** Brings a folder to a head. What JetStream has never seen is moved to `set-aside/`, not overwritten. */
export class FolderMirror {
  readonly #folder: string;
  readonly #store: ReplicaStore;
  readonly #record: FolderRecord;
  readonly #onSetAside: (folder: string) => void;
  /** The files as they were written here. */
  readonly #held: Listing = new Map();
  #aside: string | undefined;

  constructor(folder: string, store: ReplicaStore, record: FolderRecord, onSetAside: (folder: string) => void) {
    this.#folder = folder;
    this.#store = store;
    this.#record = record;
    this.#onSetAside = onSetAside;
  }

  /** With `isThorough`, it also finds files that something else has changed. After a failure it goes on where it was. */
  async bringTo(head: Head, isThorough: boolean, signal?: AbortSignal): Promise<Listing> {
    const listing = await this.#store.listingOf(head);
    const record = this.#record;
    const isNewHistory = !record.precedes(head);
    if (isNewHistory) await record.beginCopy(head);
    const scan = isThorough || isNewHistory ? await scanFolder(this.#folder) : undefined;

    // A manifest is written after the files that it names, and those that it no longer names go last.
    const isManifest = (path: string): number => Number(path.endsWith(".json"));
    const isHeld = (path: string, { version }: StoredFile): boolean => {
      const known = record.files.get(path);
      return known?.version === version && (!scan || scan.get(path)?.stamp === known.stamp);
    };
    const due = [...listing].filter(([path, file]) => !isHeld(path, file));
    for (const [path, file] of due.sort(([a], [b]) => isManifest(a) - isManifest(b))) {
      await this.#bringFile(path, file, signal);
    }
    const gone = [...new Set([...record.files.keys(), ...(scan?.keys() ?? [])])].filter((path) => !listing.has(path));
    for (const path of gone.sort((a, b) => isManifest(b) - isManifest(a))) await this.#removeFile(path);

    for (const [path, file] of listing) this.#held.set(path, file);
    if (record.position?.sequence !== head.sequence) await record.moveTo(head);
    return listing;
  }

  async #bringFile(path: string, file: StoredFile, signal?: AbortSignal): Promise<void> {
    const target = join(this.#folder, path);
    const state = await stateOf(target);
    const isCommitted = state !== undefined && this.#isCommitted(path, state);
    const kept = state ? await this.#piecesHeld(path, file.pieces, isCommitted) : 0;
    const keptBytes = bytesIn(file.pieces.slice(0, kept));
    const hasOwnBytes = state !== undefined && !isCommitted && state.bytes > keptBytes;
    const isInPlace = kept > 0 && !hasOwnBytes;

    const written = isInPlace ? target : join(this.#record.path, "incoming");
    if (!isInPlace) await remove(written);
    if (!isInPlace && kept > 0) await copyFile(target, written, constants.COPYFILE_FICLONE);
    const handle = await open(written, constants.O_WRONLY | constants.O_CREAT, file.mode);
    try {
      await this.#download(handle, file.pieces.slice(kept), keptBytes, signal);
      await handle.chmod(file.mode);
      await handle.sync();
    } catch (error) {
      // What is there so far came from JetStream, and is nothing to set aside.
      if (isInPlace) await this.#remember(path, { ...file, version: "" });
      throw error;
    } finally {
      await handle.close();
    }
    if (!isInPlace) {
      if (hasOwnBytes) await this.#setAside(path);
      await mkdir(dirname(target), { recursive: true });
      await renamePatiently(written, target);
      await syncFolder(dirname(target));
    }
    await this.#remember(path, file);
    this.#held.set(path, file);
  }

  async #piecesHeld(path: string, pieces: readonly Piece[], isCommitted: boolean): Promise<number> {
    const held = this.#held.get(path);
    if (isCommitted && held && held.version === this.#record.files.get(path)?.version) {
      return commonPieces(held.pieces, pieces);
    }
    const file = await open(join(this.#folder, path), "r");
    return piecesHeld(file, pieces, 0).finally(() => file.close());
  }

  async #download(file: FileHandle, pieces: readonly Piece[], fromByte: number, signal?: AbortSignal): Promise<void> {
    let position = fromByte;
    for (let first = 0; first < pieces.length; first += PIECES_AT_ONCE) {
      signal?.throwIfAborted();
      const batch = pieces.slice(first, first + PIECES_AT_ONCE);
      const bytes = Buffer.concat(await Promise.all(batch.map((piece) => this.#store.get(piece))));
      for (let done = 0; done < bytes.length; ) {
        done += (await file.write(bytes, done, bytes.length - done, position + done)).bytesWritten;
      }
      position += bytes.length;
    }
    await file.truncate(position);
  }

  async #removeFile(path: string): Promise<void> {
    const state = await stateOf(join(this.#folder, path));
    if (state) await (this.#isCommitted(path, state) ? remove(join(this.#folder, path)) : this.#setAside(path));
    this.#record.files.delete(path);
    this.#held.delete(path);
    // An empty folder would be taken for a damaged show. One that still holds something refuses.
    for (let parent = posix.dirname(path); parent !== "."; parent = posix.dirname(parent)) {
      await rmdir(join(this.#folder, parent)).catch(() => {});
    }
  }

  async #setAside(path: string): Promise<void> {
    const now = new Date().toISOString().replaceAll(":", "-");
    this.#aside ??= join(this.#folder, SET_ASIDE_FOLDER, now);
    const target = join(this.#aside, (await stateOf(join(this.#aside, path))) ? `${path}.${now}` : path);
    await mkdir(dirname(target), { recursive: true });
    await renamePatiently(join(this.#folder, path), target);
    this.#onSetAside(this.#aside);
  }

  #isCommitted(path: string, { stamp }: FileState): boolean {
    return this.#record.files.get(path)?.stamp === stamp;
  }

  async #remember(path: string, { version }: StoredFile): Promise<void> {
    const state = await stateOf(join(this.#folder, path));
    if (state) this.#record.files.set(path, { stamp: state.stamp, version });
  }
}
