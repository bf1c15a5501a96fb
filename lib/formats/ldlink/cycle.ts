import { CycleEnds } from "./cycle-ends.ts";
import { type Beat, likeliestStart } from "./cycle-start.ts";
import type { Entries } from "./entries.ts";

/** Bounds the memory of a sender whose packets never come round. */
const MAX_BEATS = 8192;
/** A beat that stays away for more laps than this has left the cycle. Fewer are put down to loss. */
const MAX_ABSENT_LAPS = 3;
/** How long another start must look likelier. The backlog after a stall is many laps, but takes next to no time. */
const OVERTURN = { laps: 3, ms: 250 };

class TimedBeat implements Beat {
  key = 0;
  firstId = 0;
  lastId = 0;
  droneCount = 0;
  hasPositions = false;
  previous: TimedBeat | undefined;
  pauseMs = 0;
  lap = -1;
  frame = -1;
  #lastPauseMs = Number.NaN;
  #pauseBeforeMs = 0;

  /** Keeps the median of the last three pauses, which one stall does not move. */
  notePause(pauseMs: number): void {
    const last = this.#lastPauseMs;
    const before = this.#pauseBeforeMs;
    if (Number.isNaN(last)) {
      this.pauseMs = pauseMs;
    } else {
      this.pauseMs = Math.max(Math.min(pauseMs, last), Math.min(Math.max(pauseMs, last), before));
      this.#pauseBeforeMs = last;
    }
    this.#lastPauseMs = pauseMs;
  }
}

/**
 * Learns where the frames of a sender without Sync begin and end. A lap runs from any packet until one comes a second
 * time. After each lap the start is judged from the pauses, and an end is whatever keeps coming just before the start.
 */
export class Cycle {
  /** The longest usual pause inside a frame; 0 until the start is known. */
  innerPauseMs = 0;
  /** The quiet after the packet last observed that closes its frame: 0 at a sure end, infinite at no end. */
  closingQuietMs = Number.POSITIVE_INFINITY;

  readonly #beats = new Map<number, TimedBeat>();
  #latest: TimedBeat | undefined;
  #latestAtMs = 0;
  #lap = 0;
  #lapPackets = 0;
  /** The packets of this lap that followed the same packet as last time. */
  #lapPacketsInOrder = 0;
  #start: TimedBeat | undefined;
  #challenger: { beat: TimedBeat; sinceMs: number; laps: number } | undefined;
  readonly #ends = new CycleEnds();
  #frame = 0;

  /** Whether the packet last observed opens a frame. */
  get isAtStart(): boolean {
    return this.#start !== undefined && this.#latest === this.#start;
  }

  observe(entries: Entries, nowMs: number): void {
    const beat = this.#beatOf(entries);
    const previous = this.#latest;
    if (previous) beat.notePause(nowMs - this.#latestAtMs);
    const isInOrder = beat.previous === previous;
    beat.previous = previous;
    if (beat.lap === this.#lap) this.#finishLap(nowMs);
    if (previous) this.#noteStep(previous, beat, nowMs);

    beat.lap = this.#lap;
    beat.frame = this.#frame;
    beat.firstId = entries.ids[0];
    beat.lastId = entries.ids[entries.count - 1];
    beat.droneCount = entries.count;
    beat.hasPositions = entries.hasPositions;
    this.#lapPackets++;
    if (previous && isInOrder) this.#lapPacketsInOrder++;
    this.#latest = beat;
    this.#latestAtMs = nowMs;
    this.closingQuietMs = this.#ends.quietMsAfter(beat, nowMs);
  }

  #beatOf({ ids, hasPositions, hasColors }: Entries): TimedBeat {
    const key = ids[0] * 4 + Number(hasPositions) * 2 + Number(hasColors);
    let beat = this.#beats.get(key);
    if (!beat) {
      if (this.#beats.size === MAX_BEATS) for (const [oldKey, old] of this.#beats) this.#forget(oldKey, old);
      beat = new TimedBeat();
      beat.key = key;
      this.#beats.set(key, beat);
    }
    return beat;
  }

  #forget(key: number, beat: TimedBeat): void {
    this.#beats.delete(key);
    // Otherwise the living beats would hold on to a chain of all that ever were.
    beat.previous = undefined;
    if (beat === this.#start) this.#startAt(undefined);
  }

  #finishLap(nowMs: number): void {
    const isSteady = this.#lapPacketsInOrder * 2 >= this.#lapPackets;
    const beats: TimedBeat[] = [];
    for (const [key, beat] of this.#beats) {
      if (this.#lap - beat.lap > MAX_ABSENT_LAPS) this.#forget(key, beat);
      else beats.push(beat);
    }
    this.#lap++;
    this.#lapPackets = 0;
    this.#lapPacketsInOrder = 0;
    if (!isSteady) return;

    const likeliest = likeliestStart(beats);
    if (likeliest) this.#consider(likeliest, nowMs);
    this.innerPauseMs = 0;
    for (const beat of beats) if (beat !== this.#start) this.innerPauseMs = Math.max(this.innerPauseMs, beat.pauseMs);
  }

  #consider(beat: TimedBeat, nowMs: number): void {
    if (beat === this.#start) {
      this.#challenger = undefined;
      return;
    }
    if (this.#challenger?.beat !== beat) this.#challenger = { beat, sinceMs: nowMs, laps: 0 };
    const hasLasted = ++this.#challenger.laps >= OVERTURN.laps && nowMs - this.#challenger.sinceMs >= OVERTURN.ms;
    if (!this.#start || hasLasted) this.#startAt(beat);
  }

  #startAt(beat: TimedBeat | undefined): void {
    this.#start = beat;
    this.#challenger = undefined;
    this.#ends.clear();
    this.innerPauseMs = 0;
  }

  #noteStep(from: TimedBeat, to: TimedBeat, nowMs: number): void {
    const start = this.#start;
    if (!start) return;
    // A packet that comes round opens a frame too: the start may have been lost.
    if (to === start || to.frame === this.#frame) {
      this.#frame++;
      this.#ends.noteEnding(from);
      return;
    }
    // A rare packet after a long pause may lead the next frame rather than trail this one.
    const mayLead = to.frame < this.#frame - 1 && to.pauseMs * 2 > start.pauseMs;
    if (!mayLead) this.#ends.noteFollower(from, to.pauseMs, nowMs);
  }
}
