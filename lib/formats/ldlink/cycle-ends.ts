/** Bounds the memory of a sender whose packets never repeat. */
const MAX_PACKETS = 8192;
/** A packet is judged by this many of its last arrivals, and is an end if it closed a frame in enough of them. */
const EVIDENCE = { arrivals: 8, endings: 2, share: 1 / 3 };
/** A packet that used to have followers is a certain end after closing this many frames in a row. Fewer may be loss. */
const SURE_ENDINGS = 4;
/**
 * How long an end is distrusted after more packets followed it within a frame. Covers positions sent only every few
 * seconds.
 */
const DOUBT_MS = 10_000;
/** How much longer than usual the rest of a frame may take to begin. */
const GRACE_MS = 4;

class Outcomes {
  /** A packet's size is part of it: one that has filled up may no longer be the last. */
  readonly droneCount: number;
  /** For each recent arrival, whether it closed a frame. */
  readonly recent: boolean[] = [];
  doubtUntilMs = Number.NEGATIVE_INFINITY;
  /** The usual pause before whatever last followed it within a frame. */
  pauseAfterMs = 0;

  constructor(droneCount: number) {
    this.droneCount = droneCount;
  }

  get isEnd(): boolean {
    let endings = 0;
    for (const hasEnded of this.recent) if (hasEnded) endings++;
    return endings >= EVIDENCE.endings && endings >= this.recent.length * EVIDENCE.share;
  }

  get hasEndedSteadily(): boolean {
    return this.recent.length >= EVIDENCE.endings && !this.recent.includes(false, -SURE_ENDINGS);
  }

  note(hasEnded: boolean): void {
    if (this.recent.push(hasEnded) > EVIDENCE.arrivals) this.recent.shift();
  }
}

interface KnownPacket {
  key: number;
  droneCount: number;
}

/** Learns which packets close a frame. There may be several, as when positions follow colours in some frames only. */
export class CycleEnds {
  readonly #outcomes = new Map<number, Outcomes>();

  /** The quiet after `packet` that ends a frame: none for a sure end, infinite for a packet that is no end. */
  quietMsAfter({ key, droneCount }: KnownPacket, nowMs: number): number {
    const outcomes = this.#outcomes.get(key);
    if (outcomes?.droneCount !== droneCount) return Number.POSITIVE_INFINITY;
    if (outcomes.hasEndedSteadily && nowMs >= outcomes.doubtUntilMs) return 0;
    return outcomes.isEnd ? outcomes.pauseAfterMs + GRACE_MS : Number.POSITIVE_INFINITY;
  }

  noteEnding(packet: KnownPacket): void {
    this.#outcomesOf(packet).note(true);
  }

  noteFollower(packet: KnownPacket, usualPauseMs: number, nowMs: number): void {
    const outcomes = this.#outcomesOf(packet);
    if (outcomes.isEnd) outcomes.doubtUntilMs = nowMs + DOUBT_MS;
    outcomes.pauseAfterMs = usualPauseMs;
    outcomes.note(false);
  }

  clear(): void {
    this.#outcomes.clear();
  }

  #outcomesOf({ key, droneCount }: KnownPacket): Outcomes {
    let outcomes = this.#outcomes.get(key);
    if (outcomes?.droneCount !== droneCount) {
      if (this.#outcomes.size === MAX_PACKETS) this.clear();
      outcomes = new Outcomes(droneCount);
      this.#outcomes.set(key, outcomes);
    }
    return outcomes;
  }
}
