import { CycleEnds } from "./cycle-ends.ts";
import { type CyclePacket, likeliestStart } from "./cycle-start.ts";
import type { Entries } from "./entries.ts";

/** Bounds the memory of a sender whose packets never repeat. */
const MAX_PACKETS = 8192;
/** A packet that stays away for more laps than this has left the cycle. Fewer are put down to loss. */
const MAX_ABSENT_LAPS = 3;
/** How long another start must look likelier. The backlog after a stall is many laps, but takes next to no time. */
const OVERTURN = { laps: 3, ms: 250 };

class TimedPacket implements CyclePacket {
  key = 0;
  firstId = 0;
  lastId = 0;
  droneCount = 0;
  hasPositions = false;
  previous: TimedPacket | undefined;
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

  readonly #packets = new Map<number, TimedPacket>();
  #latest: TimedPacket | undefined;
  #latestAtMs = 0;
  #lap = 0;
  #lapPackets = 0;
  /** The packets of this lap that followed the same packet as last time. */
  #lapPacketsInOrder = 0;
  #start: TimedPacket | undefined;
  #challenger: { packet: TimedPacket; sinceMs: number; laps: number } | undefined;
  readonly #ends = new CycleEnds();
  #frame = 0;

  /** Whether the packet last observed opens a frame. */
  get isAtStart(): boolean {
    return this.#start !== undefined && this.#latest === this.#start;
  }

  observe(entries: Entries, nowMs: number): void {
    const packet = this.#packetOf(entries);
    const previous = this.#latest;
    if (previous) packet.notePause(nowMs - this.#latestAtMs);
    const isInOrder = packet.previous === previous;
    packet.previous = previous;
    if (packet.lap === this.#lap) this.#finishLap(nowMs);
    if (previous) this.#noteStep(previous, packet, nowMs);

    packet.lap = this.#lap;
    packet.frame = this.#frame;
    packet.firstId = entries.ids[0];
    packet.lastId = entries.ids[entries.count - 1];
    packet.droneCount = entries.count;
    packet.hasPositions = entries.hasPositions;
    this.#lapPackets++;
    if (previous && isInOrder) this.#lapPacketsInOrder++;
    this.#latest = packet;
    this.#latestAtMs = nowMs;
    this.closingQuietMs = this.#ends.quietMsAfter(packet, nowMs);
  }

  #packetOf({ ids, hasPositions, hasColors }: Entries): TimedPacket {
    const key = ids[0] * 4 + Number(hasPositions) * 2 + Number(hasColors);
    let packet = this.#packets.get(key);
    if (!packet) {
      if (this.#packets.size === MAX_PACKETS) for (const [oldKey, old] of this.#packets) this.#forget(oldKey, old);
      packet = new TimedPacket();
      packet.key = key;
      this.#packets.set(key, packet);
    }
    return packet;
  }

  #forget(key: number, packet: TimedPacket): void {
    this.#packets.delete(key);
    // Otherwise the living packets would hold on to a chain of all that ever were.
    packet.previous = undefined;
    if (packet === this.#start) this.#startAt(undefined);
  }

  #finishLap(nowMs: number): void {
    const isSteady = this.#lapPacketsInOrder * 2 >= this.#lapPackets;
    const packets: TimedPacket[] = [];
    for (const [key, packet] of this.#packets) {
      if (this.#lap - packet.lap > MAX_ABSENT_LAPS) this.#forget(key, packet);
      else packets.push(packet);
    }
    this.#lap++;
    this.#lapPackets = 0;
    this.#lapPacketsInOrder = 0;
    if (!isSteady) return;

    const likeliest = likeliestStart(packets);
    if (likeliest) this.#consider(likeliest, nowMs);
    this.innerPauseMs = 0;
    for (const packet of packets)
      if (packet !== this.#start) this.innerPauseMs = Math.max(this.innerPauseMs, packet.pauseMs);
  }

  #consider(packet: TimedPacket, nowMs: number): void {
    if (packet === this.#start) {
      this.#challenger = undefined;
      return;
    }
    if (this.#challenger?.packet !== packet) this.#challenger = { packet, sinceMs: nowMs, laps: 0 };
    const hasLasted = ++this.#challenger.laps >= OVERTURN.laps && nowMs - this.#challenger.sinceMs >= OVERTURN.ms;
    if (!this.#start || hasLasted) this.#startAt(packet);
  }

  #startAt(packet: TimedPacket | undefined): void {
    this.#start = packet;
    this.#challenger = undefined;
    this.#ends.clear();
    this.innerPauseMs = 0;
  }

  #noteStep(from: TimedPacket, to: TimedPacket, nowMs: number): void {
    const start = this.#start;
    if (!start) return;
    // A repeated packet opens a frame too: the start may have been lost.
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
