import { sameElements } from "../columns/columns.ts";
import { Cycle } from "./cycle.ts";
import type { Entries } from "./entries.ts";
import type { Packet } from "./packet.ts";
import { type Frame, PendingFrame } from "./pending-frame.ts";

/** A sender that has sent Sync within this time is trusted to send it again. */
const SYNC_MEMORY_MS = 1000;
const SYNC_TIMEOUT_MS = 100;
const QUIET_TIMEOUT_MS = 50;
/** A slow sender may pause for up to this long between the packets of one frame. */
const MAX_INNER_PAUSE_MS = 250;
/** Ends the frame of a sender that neither pauses nor repeats a drone. */
const MAX_FRAME_MS = 1500;
/** The same packet again within this time is the network's doing, not the next frame. */
const ECHO_MS = 2;

/** Gathers one sender's data packets into frames. */
export class FrameAssembler {
  /** When the pending frame times out; infinite while there is none. */
  deadlineMs = Number.POSITIVE_INFINITY;

  readonly #onFrame: (frame: Frame) => void;
  readonly #pending = new PendingFrame();
  #cycle: Cycle | undefined;
  #syncAtMs = Number.NEGATIVE_INFINITY;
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
    if (nowMs - this.#syncAtMs <= SYNC_MEMORY_MS) this.#addBeforeSync(packet, entries, nowMs);
    else if (!this.#isEcho(packet, nowMs)) this.#addByCycle(packet, entries, nowMs);
  }

  sync(nowMs: number): void {
    this.#syncAtMs = nowMs;
    this.#cycle = undefined;
    this.#lastPayload = undefined;
    this.flush();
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
    if (!this.#pending.isEmpty) this.#onFrame(this.#pending.take(this.#arrivedAtMs));
  }

  /** If Sync is overdue but data keeps coming, the frame ends where it comes round, and so is still whole. */
  #addBeforeSync(packet: Packet, entries: Entries, nowMs: number): void {
    if (nowMs - this.#openedAtMs >= SYNC_TIMEOUT_MS && keyOf(packet, entries) === this.#openingKey) this.flush();
    this.#append(packet, entries, nowMs, SYNC_TIMEOUT_MS);
  }

  #addByCycle(packet: Packet, entries: Entries, nowMs: number): void {
    this.#cycle ??= new Cycle();
    const cycle = this.#cycle;
    cycle.observe(entries, nowMs);
    if (cycle.isAtStart || this.#pending.isRepeatedBy(entries)) this.flush();
    const expectedPauseMs = cycle.innerPauseMs <= MAX_INNER_PAUSE_MS ? cycle.innerPauseMs : 0;
    this.#append(packet, entries, nowMs, expectedPauseMs + QUIET_TIMEOUT_MS);
    if (cycle.isAtEnd) this.flush();
  }

  #append(packet: Packet, entries: Entries, nowMs: number, timeoutMs: number): void {
    if (this.#pending.isEmpty) {
      this.#openedAtMs = nowMs;
      this.#openingKey = keyOf(packet, entries);
    }
    this.#pending.add(entries);
    this.#arrivedAtMs = nowMs;
    this.deadlineMs = Math.min(nowMs + timeoutMs, this.#openedAtMs + MAX_FRAME_MS);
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
