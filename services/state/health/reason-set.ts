import type { HealthState } from "#contract/health/fleet-health.ts";
import { REASON_CODES, REASONS, type ReasonCode } from "#contract/health/reasons.ts";

/** Each reason's bit in a `ReasonSet`. */
export const REASON = Object.fromEntries(REASON_CODES.map((code, bit) => [code, bit])) as Record<ReasonCode, number>;

const STATE_OF_SEVERITY = { error: "fault", warning: "warning", info: "unknown" } as const;

/** Up to 53 reasons as bits, so that judging a fleet allocates nothing. */
export class ReasonSet {
  #low = 0;
  #high = 0;

  static of(codes: readonly ReasonCode[]): ReasonSet {
    const set = new ReasonSet();
    for (const code of codes) set.add(REASON[code]);
    return set;
  }

  /** The whole set as one number, to store and to compare. 0 is the empty set. */
  get key(): number {
    return this.#high * 2 ** 32 + (this.#low >>> 0);
  }

  set key(key: number) {
    this.#low = key | 0;
    this.#high = (key / 2 ** 32) | 0;
  }

  /** The worst first. */
  get codes(): ReasonCode[] {
    return REASON_CODES.filter((_, bit) => this.has(bit));
  }

  /** The worst reason decides, so what is known to be wrong outranks what is not known. */
  get state(): HealthState {
    const worst = this.codes.at(0);
    return worst ? STATE_OF_SEVERITY[REASONS[worst].severity] : "ready";
  }

  add(bit: number): void {
    if (bit < 32) this.#low |= 1 << bit;
    else this.#high |= 1 << (bit - 32);
  }

  has(bit: number): boolean {
    return (bit < 32 ? this.#low & (1 << bit) : this.#high & (1 << (bit - 32))) !== 0;
  }

  hasAny(others: ReasonSet): boolean {
    return ((this.#low & others.#low) | (this.#high & others.#high)) !== 0;
  }
}
