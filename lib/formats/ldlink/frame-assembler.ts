import { sameElements } from "#core/drones/columns.ts";
import { Cycle } from "./cycle.ts";
import type { Entries } from "./entries.ts";
import type { Packet } from "./packet.ts";
import { type Frame, PendingFrame } from "./pending-frame.ts";
import { SYNC_TIMEOUT_MS, SyncDetector } from "./sync-detector.ts";

const QUIET_TIMEOUT_MS = 50;
/** A slow sender may pause for up to this long between the packets of one frame. */
const MAX_INNER_PAUSE_MS = 250;
/** Ends the frame of a sender without Sync that neither pauses nor repeats a drone. */
const MAX_FRAME_MS = 1500;
/** The same packet again within this time is a network duplicate, not the next frame. */
const ECHO_MS = 2;

/** Gathers one sender's data packets into frames. */
export class FrameAssembler {
  /** When the pending frame times out; infinite while there is none. */
  deadlineMs = Number.POSITIVE_INFINITY;

  readonly #onFrame: (frame: Frame) => void;
  readonly #pending = new PendingFrame();
  #cycle: Cycle | undefined;
  readonly #syncDetector = new SyncDetector();
  #openedAtMs = 0;
  #openingKey = 0;
  #arrivedAtMs = 0;
  /** The universe, opcode and sequence number of the last packet. */
  #lastLabel = 0;
  #lastPayload: Uint8Array | undefined;

  constructor(onFrame: (frame: Frame) => void) {
    this.#onFrame = onFrame;
  }

  add(packet: Packet, entries: Entries, nowMs: number): void {
    if (entries.count === 0) return;
    this.#syncDetector.noteData(keyOf(packet, entries), nowMs);
    if (this.#syncDetector.isExpected(nowMs)) this.#addBeforeSync(packet, entries, nowMs);
    else if (!this.#isEcho(packet, nowMs)) this.#addByCycle(packet, entries, nowMs);
  }

  sync(nowMs: number): void {
    this.#cycle = undefined;
    this.#lastPayload = undefined;
    this.flush();
    this.#syncDetector.noteSync(nowMs);
  }

  /**
   * Ends the pending frame if it had timed out at `readUpToMs`. Every datagram that arrived by then must have been
   * added: after a stall the clock alone cannot tell a quiet sender from one whose packets wait in the socket.
   */
  expire(readUpToMs: number): void {
    if (readUpToMs >= this.deadlineMs) this.flush();
  }

  flush(): void {
    this.deadlineMs = Number.POSITIVE_INFINITY;
    if (this.#pending.isEmpty) return;
    this.#syncDetector.noteFrame();
    this.#onFrame(this.#pending.take(this.#arrivedAtMs));
  }

  /** If Sync is overdue but data keeps coming, the frame ends when its first packet repeats, and so is still whole. */
  #addBeforeSync(packet: Packet, entries: Entries, nowMs: number): void {
    const ageMs = nowMs - this.#openedAtMs;
    if (ageMs >= SYNC_TIMEOUT_MS && !this.#pending.isEmpty) {
      if (keyOf(packet, entries) === this.#openingKey) this.flush();
      else if (this.#pending.isRepeatedBy(entries)) this.#syncDetector.noteRepeat(ageMs);
    }
    this.#append(packet, entries, nowMs);
    this.deadlineMs = nowMs + this.#syncDetector.timeoutMs;
  }

  #addByCycle(packet: Packet, entries: Entries, nowMs: number): void {
    this.#cycle ??= new Cycle();
    const cycle = this.#cycle;
    cycle.observe(entries, nowMs);
    if (cycle.isAtStart || this.#pending.isRepeatedBy(entries)) this.flush();
    const expectedPauseMs = cycle.innerPauseMs <= MAX_INNER_PAUSE_MS ? cycle.innerPauseMs : 0;
    const quietMs = Math.min(cycle.closingQuietMs, expectedPauseMs + QUIET_TIMEOUT_MS);
    this.#append(packet, entries, nowMs);
    this.deadlineMs = Math.min(nowMs + quietMs, this.#openedAtMs + MAX_FRAME_MS);
    if (quietMs === 0) this.flush();
  }

  #append(packet: Packet, entries: Entries, nowMs: number): void {
    if (this.#pending.isEmpty) {
      this.#openedAtMs = nowMs;
      this.#openingKey = keyOf(packet, entries);
    }
    this.#pending.add(entries);
    this.#arrivedAtMs = nowMs;
  }

  #isEcho(packet: Packet, nowMs: number): boolean {
    const last = this.#lastPayload;
    const label = (packet.universe * 256 + packet.opcode) * 256 + packet.sequence;
    const mayBeEcho = label === this.#lastLabel && nowMs - this.#arrivedAtMs <= ECHO_MS;
    this.#lastLabel = label;
    this.#lastPayload = packet.payload();
    return mayBeEcho && last !== undefined && sameElements(last, this.#lastPayload);
  }
}

function keyOf(packet: Packet, entries: Entries): number {
  return entries.ids[0] * 256 + packet.opcode;
}
