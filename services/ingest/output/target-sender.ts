import { LdlinkWriter } from "#formats/ldlink/writer.ts";
import { openUdpLink, type UdpLink } from "#runtime/network/udp-link.ts";
import type { Target } from "#runtime/network/udp-target.ts";
import { checkTarget } from "../network/addresses.ts";
import { ChangeTracker, type Snapshot } from "./change-tracker.ts";

/** How long a target that has failed is left alone. */
const RETRY_MS = 1000;

/** What the senders to all targets share. */
export interface SharedOutputState {
  ownPorts: readonly number[];
  relayedAtMs: Float64Array;
  mark: number;
}

/** Sends to one target at that target's own pace, so one whose network is stuck holds up no other. */
export class TargetSender {
  readonly target: Target;
  /** Why nothing gets there, like `ENETUNREACH`. */
  fault: string | undefined;
  readonly #shared: SharedOutputState;
  readonly #changes: ChangeTracker;
  readonly #writer = new LdlinkWriter();
  #link: UdpLink | undefined;
  #waiting: Snapshot | undefined;
  #working: Promise<void> | undefined;
  #retryAtMs = 0;
  #isClosed = false;

  constructor(target: Target, sinceMs: number, shared: SharedOutputState) {
    this.target = target;
    this.#changes = new ChangeTracker(sinceMs);
    this.#shared = shared;
  }

  /**
   * Of the snapshots that come while it is busy, only the last is kept. Snapshots are absolute, so no change is lost.
   */
  offer(swarm: Snapshot): void {
    if (swarm.receivedAtMs < this.#retryAtMs) return;
    this.#waiting = swarm;
    this.#working ??= this.#work().finally(() => {
      this.#working = undefined;
    });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#working;
    await this.#link?.close();
  }

  async #work(): Promise<void> {
    for (let swarm = this.#waiting; swarm && !this.#isClosed; swarm = this.#waiting) {
      this.#waiting = undefined;
      try {
        // A link is opened for one snapshot and used for the latest, since finding a name can take seconds.
        if (this.#link) await this.#send(this.#link, swarm);
        else await this.#open(swarm);
      } catch (error) {
        this.fault = String(error instanceof Error ? (error.cause ?? error.message) : error);
        this.#retryAtMs = swarm.receivedAtMs + RETRY_MS;
        this.#waiting = undefined;
      }
    }
  }

  async #open(swarm: Snapshot): Promise<void> {
    const verdict = await checkTarget(this.target, this.#shared.ownPorts);
    if (verdict.fault) throw new Error(verdict.fault);
    this.#link = await openUdpLink({ host: verdict.address, port: this.target.port });
    this.fault = undefined;
    this.#waiting ??= swarm;
  }

  async #send(link: UdpLink, swarm: Snapshot): Promise<void> {
    const { relayedAtMs, mark } = this.#shared;
    const { placed, heard } = this.#changes;
    this.#changes.gather(swarm, relayedAtMs);
    if (placed.count + heard.count === 0) return;
    await link.send(this.#writer.frame(placed, { leds: heard, mark }));
    this.fault = undefined;
  }
}
