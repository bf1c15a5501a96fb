import { type Arrival, SequenceCounter } from "#core/traffic/sequence-counter.ts";

/** A placeholder for the opcode of a rejected packet. */
export const REJECTED = 0;

const MAX_BYSTANDERS = 255;
/** Caps the score, positive or negative, for whether an opcode shares the counter. */
const MAX_SHARING_SCORE = 8;
/** A counter skips more often than this for each step only if three packets in four are lost. */
const MAX_GAPS_PER_STEP = 3;

/** How well some sequence numbers behave as a counter. */
export class Evidence {
  steps = 0;
  gaps = 0;
  clashes = 0;
  duplicates = 0;
  lost = 0;
  received = 0;

  get misfits(): number {
    return this.gaps + this.clashes;
  }

  /** A few clashes are tolerated. A number that steps once a frame clashes at least as often as it steps. */
  get isCounter(): boolean {
    const { steps, gaps, clashes } = this;
    return steps > clashes && clashes <= 2 + steps / 10 && gaps <= steps * MAX_GAPS_PER_STEP;
  }

  add(other: Evidence): void {
    this.steps += other.steps;
    this.gaps += other.gaps;
    this.clashes += other.clashes;
    this.duplicates += other.duplicates;
    if (other.isCounter) this.lost += other.lost;
    this.received += other.received;
  }
}

/**
 * The packets that would share one counter under some scheme. Sync, Poll, Command and rejected packets are bystanders:
 * they may or may not draw from that counter, so their numbers never open a gap, and can only explain one.
 */
export class SequenceLane {
  evidence = new Evidence();
  readonly #counter = new SequenceCounter();
  /** Those since the last packet, each as opcode × 256 + sequence number. */
  readonly #bystanders: number[] = [];
  #sharingScores: Map<number, number> | undefined;

  observe(sequence: number, fingerprint: number, nowMs: number): void {
    const { evidence } = this;
    const lostBefore = this.#counter.lost;
    const arrival = this.#counter.observe(sequence, fingerprint, nowMs);
    if (this.#bystanders.length > 0) this.#placeBystanders(arrival);
    const newlyLost = this.#counter.lost - lostBefore;
    evidence.lost += newlyLost;

    if (arrival === "duplicate") evidence.duplicates++;
    else evidence.received++;
    if (arrival === "clash") evidence.clashes++;
    else if (newlyLost > 0) evidence.gaps++;
    else if (arrival === "next" || arrival === "gap") evidence.steps++;
    // Random numbers leave so much missing that half of them look late.
    else if (arrival === "late" && evidence.lost < evidence.received) evidence.steps++;
  }

  noteBystander(opcode: number, sequence: number): void {
    if (this.#bystanders.length < MAX_BYSTANDERS) this.#bystanders.push(opcode * 256 + sequence);
  }

  /** Whether packets of this opcode have been seen to draw from the lane's counter. */
  isSharedWith(opcode: number): boolean {
    return (this.#sharingScores?.get(opcode) ?? 0) > 0;
  }

  #placeBystanders(arrival: Arrival): void {
    this.#sharingScores ??= new Map();
    for (const bystander of this.#bystanders) {
      const opcode = bystander >> 8;
      const sequence = bystander & 0xff;
      const score = this.#sharingScores.get(opcode) ?? 0;
      if (this.#counter.isMissing(sequence)) {
        this.#sharingScores.set(opcode, Math.min(score + 1, MAX_SHARING_SCORE));
        // A Sync that numbers frames can bear the very number of the packet that was lost.
        if (score < 0 && opcode !== REJECTED) continue;
        this.#counter.fill(sequence);
        this.evidence.received++;
      } else if (arrival === "next") {
        this.#sharingScores.set(opcode, Math.max(score - 1, -MAX_SHARING_SCORE));
      }
    }
    this.#bystanders.length = 0;
  }
}
