import { setTimeout as delay } from "node:timers/promises";
import { type Holder, LEASE_INTERVAL_MS, type LeaseKey } from "./lease-key.ts";

/** Failures are counted rather than timed, so that a pause of this thread is not taken for a lost quorum. */
const MOST_FAILED_RENEWALS = 1;

/** Renews a lease until it is released or another has taken it. Without a quorum it keeps trying, and stays the holder. */
export class HeldLease {
  readonly #key: LeaseKey;
  readonly #holder: Holder;
  readonly #renewing: Promise<void>;
  readonly #releasing = new AbortController();
  #revision: number;
  #failedRenewals = 0;

  constructor(key: LeaseKey, holder: Holder, revision: number, onLost: (reason: string) => void) {
    this.#key = key;
    this.#holder = holder;
    this.#revision = revision;
    this.#renewing = this.#keepRenewing(onLost);
  }

  /** Whether JetStream has been taking writes. */
  get hasQuorum(): boolean {
    return this.#failedRenewals <= MOST_FAILED_RENEWALS;
  }

  /** Lets a standby follow at once. If JetStream does not answer, the lease runs out instead. */
  async release(successor?: string): Promise<void> {
    this.#releasing.abort();
    if (!this.hasQuorum) return;
    await this.#renewing;
    await this.#key.write({ ...this.#holder, released: { successor } }, this.#revision).catch(() => {});
  }

  async #keepRenewing(onLost: (reason: string) => void): Promise<void> {
    const { signal } = this.#releasing;
    while (await delay(LEASE_INTERVAL_MS, true, { signal }).catch(() => false)) {
      const loss = await this.#renew().catch(() => void this.#failedRenewals++);
      if (loss) return onLost(loss);
    }
  }

  /** Returns how the lease was lost, if it was. */
  async #renew(): Promise<string | undefined> {
    // A write that timed out may have been made all the same, so after a failure the revision is read first.
    let renewed = this.#failedRenewals === 0 ? await this.#key.write(this.#holder, this.#revision) : undefined;
    if (renewed === undefined) {
      const { holder, revision } = await this.#key.read();
      const { epoch, generation } = this.#holder;
      const isMine = holder?.epoch === epoch;
      if (holder && !isMine && holder.generation >= generation) return `${holder.instance} has taken its lease`;
      renewed = await this.#key.write(this.#holder, revision);
      // It was emptied, or put back from a backup. The next run finds its folder in the lease, and copies it in again.
      if (renewed !== undefined && !isMine) return "JetStream has lost its data";
    }
    if (renewed === undefined) throw new Error("the lease changed while it was renewed");
    this.#revision = renewed;
    this.#failedRenewals = 0;
    return undefined;
  }
}
