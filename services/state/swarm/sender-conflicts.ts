import type { Finding } from "#contract/problems/board.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { idsWhere } from "#core/drones/id-ranges.ts";

/** Two senders conflict when they alternate on one drone within this time. The problem lasts as long again. */
const WINDOW_MS = 3000;
const MAX_NAMES = 2 * MAX_DRONES;

/** Notices two senders that place the same drone in turn. One that takes over from another for good is no conflict. */
export class SenderConflicts {
  /** Senders are numbered from 1. */
  readonly #numbers = new Map<string, number>();
  readonly #names = [""];
  readonly #writers = new Int32Array(MAX_DRONES);
  readonly #firstHeardAtMs = [0];
  /** When each drone last passed from one sender to another. */
  readonly #takenAtMs = new Float64Array(MAX_DRONES).fill(Number.NEGATIVE_INFINITY);
  readonly #conflictAtMs = new Float64Array(MAX_DRONES).fill(Number.NEGATIVE_INFINITY);
  #latest = { atMs: Number.NEGATIVE_INFINITY, first: "", second: "" };
  #lastSender: string | undefined;
  #senderChangedAtMs = Number.NEGATIVE_INFINITY;

  /** While there is only one sender, this costs nothing for each drone. */
  placed(sender: string, ids: ArrayLike<number>, atMs: number): void {
    if (sender !== (this.#lastSender ?? sender)) this.#senderChangedAtMs = atMs;
    this.#lastSender = sender;
    if (atMs - this.#senderChangedAtMs > WINDOW_MS) return;

    const writer = this.#numberOf(sender, atMs);
    for (let i = 0; i < ids.length; i++) if (this.#writers[ids[i]] !== writer) this.#take(ids[i], writer, atMs);
  }

  finding(nowMs: number): Finding<"senderConflict"> | undefined {
    const { atMs, first, second } = this.#latest;
    if (nowMs - atMs > WINDOW_MS) return undefined;
    const droneIds = idsWhere((id) => nowMs - this.#conflictAtMs[id] <= WINDOW_MS);
    const names = [first, second].sort();
    return { count: droneIds.length, droneIds, params: { first: names[0], second: names[1] } };
  }

  #take(id: number, writer: number, atMs: number): void {
    // A script that opens a socket for each frame appears as successive senders that never overlap: no conflict.
    const wasAlreadyThere = this.#firstHeardAtMs[writer] <= this.#takenAtMs[id];
    if (wasAlreadyThere && atMs - this.#takenAtMs[id] <= WINDOW_MS) {
      this.#conflictAtMs[id] = this.#latest.atMs = atMs;
      this.#latest.first = this.#names[writer];
      this.#latest.second = this.#names[this.#writers[id]];
    }
    if (this.#writers[id] !== 0) this.#takenAtMs[id] = atMs;
    this.#writers[id] = writer;
  }

  #numberOf(sender: string, atMs: number): number {
    const known = this.#numbers.get(sender);
    if (known !== undefined) return known;
    if (this.#names.length > MAX_NAMES) {
      this.#numbers.clear();
      this.#names.length = this.#firstHeardAtMs.length = 1;
      this.#writers.fill(0);
    }
    this.#numbers.set(sender, this.#names.length);
    this.#firstHeardAtMs.push(atMs);
    return this.#names.push(sender) - 1;
  }
}
