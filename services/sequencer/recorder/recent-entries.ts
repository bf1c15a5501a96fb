import { BLOCK_LIMITS, silence } from "#formats/dmx/dmx-block.ts";
import type { CapturedEntry } from "./capture.ts";

const MIB = 2 ** 20;
/** Beyond this the oldest entries go early. */
const MOST_BYTES = 128 * MIB;
/** So that the number of small entries is bounded too. */
const ENTRY_BYTES = 1024;
/** Snapshots may come this much faster than their share allows before any is dropped. */
const BURST_MS = 250;
/** Frames stay this close whatever their size, or a drone would seem to have been silent between them. */
const LONGEST_FRAME_MS = 750;
/**
 * The kinds of which each entry is whole, and replaces the one before. Those of one kind are thinned evenly until a full
 * span of them fits into its bytes. Entries of any other kind are all kept.
 */
const SNAPSHOT_BYTES: Record<string, number | undefined> = {
  frame: 40 * MIB,
  dmx: 32 * MIB,
  aircraft: 12 * MIB,
  roster: 4 * MIB,
  status: 4 * MIB,
  limits: Number.POSITIVE_INFINITY,
  terrain: Number.POSITIVE_INFINITY,
  rig: Number.POSITIVE_INFINITY,
  showClock: Number.POSITIVE_INFINITY,
};

export interface TimedEntry {
  entry: CapturedEntry;
  atMs: number;
}

interface Held extends TimedEntry {
  bytes: number;
}

/** What was captured within the last `spanMs`, in bounded memory. It knows no bus and no clock. */
export class RecentEntries {
  /** Of the entries within the span. */
  bytes = 0;
  /** The whole span, unless it is set to less. */
  keptMs: number;
  readonly #spanMs: number;
  /** Oldest first. */
  readonly #held = new Set<Held>();
  /** By kind, the snapshots that stood when the span began. */
  readonly #standing = new Map<string, Held>();
  /** By kind, the latest snapshot, and the time up to which those kept before it have used their share. */
  readonly #latest = new Map<string, { held: Held; usedUntilMs: number }>();

  constructor(spanMs: number) {
    this.#spanMs = this.keptMs = spanMs;
  }

  add(entry: CapturedEntry, atMs: number): void {
    const held = { entry, atMs, bytes: ENTRY_BYTES + bytesOf(entry) };
    this.#thin(held);
    this.#held.add(held);
    this.bytes += held.bytes;
    this.#expire(atMs);
  }

  /** In order, beginning with what stood then. */
  list(nowMs: number): TimedEntry[] {
    this.#expire(nowMs);
    return [...this.#standing.values(), ...this.#held];
  }

  /** Drops the snapshot that `next` replaces, if their kind is over its share. */
  #thin(next: Held): void {
    const { kind } = next.entry;
    const mostBytes = SNAPSHOT_BYTES[kind];
    if (mostBytes === undefined) return;
    const { held, usedUntilMs = Number.NEGATIVE_INFINITY } = this.#latest.get(kind) ?? {};
    const shareMs = (this.#spanMs * next.bytes) / mostBytes;
    const dueAtMs = usedUntilMs + (kind === "frame" ? Math.min(shareMs, LONGEST_FRAME_MS) : shareMs);
    // A desk that stands still sends no block, so the time for which its last one stood counts towards the share.
    const stillUntilMs = kind === "dmx" ? next.atMs - BLOCK_LIMITS.spanS * 1000 : Number.NEGATIVE_INFINITY;
    const isTooSoon = held !== undefined && dueAtMs > Math.max(held.atMs, stillUntilMs) + BURST_MS;
    this.#latest.set(kind, {
      held: next,
      usedUntilMs: held && !isTooSoon ? Math.max(dueAtMs, held.atMs) : usedUntilMs,
    });
    if (isTooSoon) this.#drop(held, next);
  }

  #drop(held: Held, next: Held): void {
    if (held.entry.kind === "dmx") {
      // Its levels become unknown, or those of the block before would pass for them.
      const data = silence();
      const freedBytes = held.entry.data.length - data.length;
      held.entry = { ...held.entry, data };
      held.bytes -= freedBytes;
      if (this.#held.has(held)) this.bytes -= freedBytes;
      return;
    }
    this.#remove(held);
    if (held.entry.kind === "frame" && held.entry.frame.isCut && next.entry.kind === "frame") {
      next.entry = { ...next.entry, frame: { ...next.entry.frame, isCut: true } };
    }
  }

  #expire(nowMs: number): void {
    for (const held of this.#held) {
      if (nowMs - held.atMs <= this.keptMs && this.bytes <= MOST_BYTES) return;
      this.#remove(held);
      const { kind } = held.entry;
      if (kind !== "frame" && kind in SNAPSHOT_BYTES) this.#standing.set(kind, held);
    }
  }

  #remove(held: Held): void {
    if (this.#held.delete(held)) this.bytes -= held.bytes;
  }
}

/** Roughly, the memory that plain data takes. An entry that knows its own says so in `bytes`. */
function bytesOf(value: unknown): number {
  if (ArrayBuffer.isView(value)) return value.byteLength;
  if (typeof value === "string") return value.length;
  if (typeof value !== "object" || value === null) return 8;
  if ("bytes" in value && typeof value.bytes === "number") return value.bytes;
  if (Array.isArray(value) && typeof value[0] === "number") return value.length * 8;
  return Object.values(value).reduce((sum: number, part) => sum + bytesOf(part), 0);
}
