import { randomBytes } from "node:crypto";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { piecesHeld, readPart, withoutSmallTail } from "./file-pieces.ts";
import type { FolderRecord } from "./folder-record.ts";
import {
  type FileState,
  groupOf,
  isReplicated,
  isSameScan,
  scanFolder,
  scanGroup,
  unlessAbsent,
} from "./folder-scan.ts";
import { bytesIn, type Change, commonPieces, type Piece } from "./head.ts";
import type { HeadWriter } from "./head-writer.ts";
import { PIECE_BYTES } from "./replica-store.ts";

const PIECES_AT_ONCE = 4;

type Put = (bytes: Buffer) => Promise<Piece>;
type Copied = FileState & { pieces: readonly Piece[] };

interface Group {
  /** What changed since a copy of the group last looked: the first byte that may differ, by the path of a file or folder. */
  notes: Map<string, number>;
  /** The paths of its committed files. */
  paths: Set<string>;
  running?: Promise<void> | undefined;
  /** The copy that follows the running one. */
  next?: Promise<void> | undefined;
}

/** Commits an owner's folder, a group of files at a time. Groups do not wait for each other's uploads. */
export class FolderCopier {
  readonly #folder: string;
  readonly #writer: HeadWriter;
  readonly #record: FolderRecord;
  readonly #groups = new Map<string, Group>();

  constructor(folder: string, writer: HeadWriter, record: FolderRecord) {
    this.#folder = folder;
    this.#writer = writer;
    this.#record = record;
    for (const path of writer.listing.keys()) this.#group(groupOf(path)).paths.add(path);
  }

  /** The groups with changes that are noted and not committed. */
  get pending(): string[] {
    return [...this.#groups.keys()].filter((name) => this.isPending(name));
  }

  isPending(name: string): boolean {
    const group = this.#groups.get(name);
    return group !== undefined && (group.notes.size > 0 || group.running !== undefined);
  }

  note(path: string, fromByte: number): void {
    if (!isReplicated(path)) return;
    const { notes } = this.#group(groupOf(path));
    notes.set(path, Math.min(fromByte, notes.get(path) ?? fromByte));
  }

  /** Notes what differs from the committed files at or under `top`; by default, in the whole folder. Gives its groups. */
  async findChanges(top = ""): Promise<string[]> {
    const scan = await scanFolder(this.#folder, top);
    const isUnder = (path: string): boolean => top === "" || path.startsWith(`${top}/`);
    const gone = [...this.#writer.listing.keys()].filter((path) => isUnder(path) && !scan.has(path));
    const changed = [...scan].flatMap(([path, state]) => (this.#isCommitted(path, state) ? [] : path));
    for (const path of [...changed, ...gone]) this.note(path, Number.POSITIVE_INFINITY);
    return [...new Set([...changed, ...gone].map(groupOf))];
  }

  /** Resolves once all that was noted of the group before this call is committed. */
  commit(name: string): Promise<void> {
    const group = this.#groups.get(name);
    if (!group || group.notes.size === 0) return group?.running ?? Promise.resolve();
    if (group.running) {
      const again = (): Promise<void> => {
        group.next = undefined;
        return this.commit(name);
      };
      group.next ??= group.running.then(again, again);
      return group.next;
    }
    group.running = this.#writer
      .uploading((put) => this.#copy(name, group, put))
      .finally(() => {
        group.running = undefined;
        if (group.paths.size === 0 && group.notes.size === 0) this.#groups.delete(name);
      });
    return group.running;
  }

  /**
   * Copies until the group is the same after a pass as before it. It was then so at one instant, which is what a crash
   * would have left, and every service opens that. A later pass reads only what changed during the one before.
   */
  async #copy(name: string, group: Group, put: Put): Promise<void> {
    const taken: Array<[string, number]> = [];
    try {
      await this.#writer.settle();
      const copies = new Map<string, Copied>();
      for (let isSteady = false; !isSteady; ) {
        const notes = [...group.notes];
        taken.push(...notes);
        group.notes.clear();
        const scan = await scanGroup(this.#folder, name);
        for (const path of copies.keys()) if (!scan.has(path)) copies.delete(path);
        let isWhole = true;
        for (const [path, state] of scan) {
          const noted = notes.filter(([at]) => path === at || path.startsWith(`${at}/`)).map(([, byte]) => byte);
          const copy = await this.#copyFile(path, state, copies.get(path), Math.min(...noted), put);
          if (copy) copies.set(path, copy);
          isWhole &&= copy !== undefined && bytesIn(copy.pieces) === state.bytes;
        }
        isSteady = isSameScan(scan, await scanGroup(this.#folder, name)) && isWhole;
      }
      await this.#commitCopies(group, copies);
    } catch (error) {
      for (const [path, fromByte] of taken) this.note(path, fromByte);
      throw error;
    }
  }

  /** Unset if the file has gone. */
  async #copyFile(path: string, state: FileState, earlier: Copied | undefined, fromByte: number, put: Put) {
    const committed = this.#writer.listing.get(path);
    const known = this.#record.files.get(path);
    const stamp = earlier?.stamp ?? (known && known.version === committed?.version ? known.stamp : "");
    const before = earlier?.pieces ?? committed?.pieces ?? [];
    if (stamp === state.stamp && fromByte >= state.bytes && bytesIn(before) === state.bytes) {
      return { ...state, pieces: before };
    }
    const file = await open(join(this.#folder, path), "r").catch(unlessAbsent);
    if (!file) return undefined;
    try {
      const trustedBytes = stamp.startsWith(`${state.identity} `) ? Math.min(fromByte, state.bytes) : 0;
      let pieces = before.slice(0, await piecesHeld(file, before, trustedBytes));
      if (bytesIn(pieces) < state.bytes) pieces = withoutSmallTail(pieces);
      const step = PIECES_AT_ONCE * PIECE_BYTES;
      for (let at = bytesIn(pieces); at < state.bytes; at += step) {
        const wanted = Math.min(step, state.bytes - at);
        const bytes = await readPart(file, at, wanted);
        if (bytes.length < wanted) break;
        const starts = Array.from({ length: Math.ceil(wanted / PIECE_BYTES) }, (_, index) => index * PIECE_BYTES);
        pieces.push(...(await Promise.all(starts.map((start) => put(bytes.subarray(start, start + PIECE_BYTES))))));
      }
      return { ...state, pieces };
    } finally {
      await file.close();
    }
  }

  async #commitCopies(group: Group, copies: Map<string, Copied>): Promise<void> {
    const { listing } = this.#writer;
    const removed = [...group.paths].filter((path) => !copies.has(path));
    const changes: Change[] = removed.map((path) => ({ path }));
    for (const [path, { mode, pieces }] of copies) {
      const was = listing.get(path);
      const kept = commonPieces(pieces, was?.pieces ?? []);
      if (was?.mode === mode && kept === pieces.length && kept === was.pieces.length) continue;
      const version = randomBytes(9).toString("base64url");
      changes.push({ path, file: { version, mode, kept, pieces: pieces.slice(kept) } });
    }
    const onCommitted = (): void => {
      group.paths = new Set(copies.keys());
      for (const path of removed) this.#record.files.delete(path);
      for (const [path, { stamp }] of copies) {
        this.#record.files.set(path, { stamp, version: listing.get(path)?.version ?? "" });
      }
    };
    if (changes.length === 0) onCommitted();
    else await this.#writer.commit(changes, onCommitted);
  }

  #isCommitted(path: string, { stamp }: FileState): boolean {
    const known = this.#record.files.get(path);
    return known?.stamp === stamp && known.version === this.#writer.listing.get(path)?.version;
  }

  #group(name: string): Group {
    const group = this.#groups.get(name) ?? { notes: new Map(), paths: new Set() };
    this.#groups.set(name, group);
    return group;
  }
}
