// Sorts a log's records into boots, and drops those with a stray time. Neither format has a checksum, so a jump in
// time counts only when the records after it bear it out.

/** Records are only roughly in order. A larger step, either way, is a jump. */
const SLACK_MS = 5000;
const CONFIRMING_RECORDS = 16;
/** At the end of the log, fewer records are left to confirm a jump. A short one needs none. */
const CONFIRMING_AT_END = 4;
const SHORT_JUMP_MS = 60_000;
/** PX4's simulator counts from 1970. */
const LATEST_MS = Date.UTC(2100, 0);

export type RecordReader<Boot> = (record: number, timeMs: number, boot: Boot) => void;

interface Held<Boot> {
  read: RecordReader<Boot>;
  record: number;
  timeMs: number | undefined;
  isStray: boolean;
}

export class RecordClock<Boot> {
  readonly boots: Boot[] = [];
  strays = 0;

  readonly #newBoot: (startMs: number) => Boot;
  #nowMs = Number.NaN;
  #isAfterHeader = false;
  /** All records since a jump, and those of them whose times still agree. */
  #held: Held<Boot>[] = [];
  #agreeing: Array<Held<Boot> & { timeMs: number }> = [];

  constructor(newBoot: (startMs: number) => Boot) {
    this.#newBoot = newBoot;
  }

  /** A record without a time gets the last one seen. */
  add(read: RecordReader<Boot>, record: number, timeMs?: number): void {
    if (timeMs === undefined) {
      if (this.#held.length > 0 || this.#isAfterHeader || this.boots.length === 0) {
        this.#held.push({ read, record, timeMs, isStray: false });
      } else this.#deliver(read, record, this.#nowMs);
    } else if (!(timeMs >= 0 && timeMs < LATEST_MS)) {
      this.strays++;
    } else if (Math.abs(timeMs - this.#nowMs) <= SLACK_MS) {
      if (this.#held.length > 0) this.#rejectJump();
      this.#isAfterHeader = false;
      this.#deliver(read, record, timeMs);
    } else {
      this.#hold({ read, record, timeMs, isStray: false });
    }
  }

  #hold(held: Held<Boot> & { timeMs: number }): void {
    const agreeing = this.#agreeing;
    const isBefore = (index: number): boolean => (agreeing.at(index)?.timeMs ?? 0) > held.timeMs + SLACK_MS;
    // One record does not outvote two. A second in a row does.
    held.isStray = isBefore(-2) && !this.#held.at(-1)?.isStray;
    this.#held.push(held);
    if (held.isStray) return;
    while (isBefore(-1)) this.#rejectLast();
    if (agreeing.push(held) < CONFIRMING_RECORDS) return;
    // The clock goes on from the last record, so that one must not be a jump itself.
    if (held.timeMs - agreeing[agreeing.length - CONFIRMING_AT_END].timeMs <= SLACK_MS) this.#acceptJump();
  }

  /** Where logs were joined. A jump that follows is a new boot, even if it goes forward. */
  startHeader(): void {
    this.end();
    this.#isAfterHeader = true;
  }

  end(): void {
    const agreeing = this.#agreeing;
    const lastStepMs = (): number => agreeing[agreeing.length - 1].timeMs - (agreeing.at(-2)?.timeMs ?? this.#nowMs);
    if (agreeing.length < CONFIRMING_AT_END && this.boots.length > 0) {
      while (agreeing.length > 0 && (lastStepMs() > SHORT_JUMP_MS || agreeing[0].timeMs < this.#nowMs))
        this.#rejectLast();
    } else if (agreeing.length > 1 && lastStepMs() > SHORT_JUMP_MS) this.#rejectLast();
    if (this.#held.length > 0) this.#acceptJump();
  }

  #rejectLast(): void {
    const last = this.#agreeing.pop();
    if (last) last.isStray = true;
  }

  #rejectJump(): void {
    while (this.#agreeing.length > 0) this.#rejectLast();
    this.#release();
  }

  #acceptJump(): void {
    const lastMs = this.#agreeing.at(-1)?.timeMs;
    const isNewBoot = lastMs !== undefined && (this.#isAfterHeader || lastMs < this.#nowMs);
    if (isNewBoot || this.boots.length === 0) {
      this.#nowMs = this.#agreeing[0]?.timeMs ?? 0;
      this.boots.push(this.#newBoot(this.#nowMs));
    }
    for (const held of this.#agreeing) held.isStray = held.timeMs < this.#nowMs - SLACK_MS;
    this.#isAfterHeader = false;
    this.#release();
  }

  #release(): void {
    for (const { read, record, timeMs, isStray } of this.#held) {
      if (isStray) this.strays++;
      else this.#deliver(read, record, timeMs ?? this.#nowMs);
    }
    this.#held = [];
    this.#agreeing = [];
  }

  #deliver(read: RecordReader<Boot>, record: number, timeMs: number): void {
    this.#nowMs = timeMs;
    read(record, timeMs, this.boots[this.boots.length - 1]);
  }
}
