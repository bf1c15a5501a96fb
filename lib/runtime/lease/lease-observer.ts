import { nowMs } from "#core/time/clock.ts";
import { LeaseService } from "#proto";
import type { Bus } from "../bus/bus.ts";
import type { LeaseEntry, LeaseKey } from "./lease-key.ts";
import { LeaseWatch } from "./lease-watch.ts";

const PING_TIMEOUT_MS = 500;
/** About as long as an election takes. */
const MOST_FAILED_READS = 8;

/** Reads a lease that another holds, and pings that holder, for a `LeaseWatch` to judge. */
export class LeaseObserver {
  readonly #key: LeaseKey;
  readonly #bus: Bus;
  readonly #watch: LeaseWatch;
  #failedReads = 0;
  #pingedAtMs = nowMs();

  constructor(key: LeaseKey, bus: Bus, me: { epoch: string; folder: string }) {
    this.#key = key;
    this.#bus = bus;
    this.#watch = new LeaseWatch(me);
  }

  get hasQuorum(): boolean {
    return this.#failedReads <= MOST_FAILED_READS;
  }

  get isFree(): boolean {
    return this.#watch.isFree;
  }

  get isHolderAnswering(): boolean {
    return this.#watch.isHolderAnswering;
  }

  get isHolderSilent(): boolean {
    return this.#watch.isHolderSilent;
  }

  /** Unset if JetStream did not answer. */
  async observe(): Promise<LeaseEntry | undefined> {
    const entry = await this.#key.read().catch(() => undefined);
    this.#failedReads = entry ? 0 : this.#failedReads + 1;
    this.#watch.read(entry, nowMs());
    const holder = this.#watch.entry?.holder;
    if (holder && !holder.released) await this.#ping(holder.epoch);
    return entry;
  }

  async #ping(epoch: string): Promise<void> {
    const beganMs = nowMs();
    const pinging = this.#bus.request(LeaseService.method.ping, {}, { instance: epoch, timeoutMs: PING_TIMEOUT_MS });
    const isAnswered = await pinging.then(
      () => true,
      () => false,
    );
    // A pause of this thread, or an outage of its own NATS node, is not the holder's silence.
    const waitedMs = this.#bus.connected ? Math.min(nowMs() - this.#pingedAtMs, 4 * PING_TIMEOUT_MS) : 0;
    // Only NATS's word that nobody listens comes before the time-out.
    const isAbsent = this.#bus.connected && nowMs() - beganMs < PING_TIMEOUT_MS / 2;
    this.#pingedAtMs = nowMs();
    this.#watch.called(isAnswered ? "answered" : isAbsent ? "absent" : "unanswered", waitedMs);
  }
}
