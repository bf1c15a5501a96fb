import { setTimeout as delay } from "node:timers/promises";
import type { ServiceName } from "#contract/limits/service-defaults.ts";
import { runtimeMessages } from "#contract/messages/runtime.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { ClaimService, type Heartbeat } from "#proto";
import type { Bus } from "../bus/bus.ts";

/** The singleton services: each owns state that two instances would split. */
export const SOLE_SERVICES: readonly ServiceName[] = ["state", "sequencer", "safety", "control", "simulator"];

/** This time-out only elapses for a holder that hangs. NATS reports an absent or killed one at once. */
const ANSWER_MS = 750;
/** A first connection that takes longer than this has met an outage. */
const PROMPT_MS = 250;
/** After an outage, the time that a holder is given to reconnect. */
const RETURN_MS = 500;

const { findHolder, challenge } = ClaimService.method;

interface Claimant {
  name: ServiceName;
  instance: string;
  epoch: string;
  onGranted(): void;
  onRefused(holderInstance: string): void;
}

/**
 * Leader election among services of one name and prefix. A newcomer asks for the holder, and serves if there is none.
 * If two serve all the same, the one that has served longer stays: durations are compared, since clocks differ on a
 * field. A heartbeat alone never unseats a holder, since it may be a dead process's. A refusal is final: taking over
 * while the holder restarts would swap the stage's settings, shows and tokens for those of another folder.
 */
export class SoleClaim {
  #status: "undecided" | "serving" | "over" = "undecided";
  readonly #bus: Bus;
  readonly #me: Claimant;
  readonly #now: () => number;
  #stopAnswering: Array<() => void> = [];
  #servingSinceMs = 0;
  #isChallenging = false;

  constructor(bus: Bus, me: Claimant, now: () => number) {
    this.#bus = bus;
    this.#me = me;
    this.#now = now;
  }

  async make(): Promise<void> {
    while (this.#status === "undecided") {
      const beganMs = this.#now();
      if (!this.#bus.connected) await new Promise<void>((resolve) => this.#bus.onConnect(resolve));
      if (this.#now() - beganMs > PROMPT_MS) await delay(RETURN_MS);
      const asking = this.#bus.request(findHolder, {}, { instance: this.#me.name, timeoutMs: ANSWER_MS });
      const holder = await asking.catch(() => undefined);
      if (this.#status !== "undecided") return;
      if (holder) this.#giveWay(holder.instance);
      else if (this.#bus.connected) this.#serve();
    }
  }

  /** Of two that serve, the one with the lower epoch asks and the other judges, so they cannot disagree. */
  async hear({ name, instance, epoch, leaving, refused }: Heartbeat): Promise<void> {
    const isRival = name === this.#me.name && epoch > this.#me.epoch && !leaving && !refused;
    if (!isRival || this.#status !== "serving" || this.#isChallenging) return;
    this.#isChallenging = true;
    const request = { instance: this.#me.instance, servedMs: this.#servedMs() };
    const asking = this.#bus.request(challenge, request, { instance: epoch, timeoutMs: ANSWER_MS });
    // Without an answer, the rival's next heartbeat triggers another try.
    const verdict = await asking.catch(() => undefined);
    this.#isChallenging = false;
    if (verdict?.stays && this.#status === "serving") this.#giveWay(instance);
  }

  /** Lets a successor in while this one is still tidying up. */
  withdraw(): void {
    for (const stop of this.#stopAnswering.splice(0)) stop();
    this.#status = "over";
  }

  #serve(): void {
    const { name, instance, epoch } = this.#me;
    this.#status = "serving";
    this.#servingSinceMs = this.#now();
    this.#stopAnswering = [
      this.#bus.respond(findHolder, () => ({ instance }), { instance: name }),
      this.#bus.respond(challenge, (rival) => this.#judge(rival), { instance: epoch }),
    ];
    this.#me.onGranted();
  }

  #judge(rival: { instance: string; servedMs: number }): { stays: boolean } {
    // One challenge at a time, or three services could each yield to the next.
    if (this.#isChallenging) throw new RequestFailure(409, runtimeMessages.challengeUnderWay());
    const stays = this.#servedMs() >= rival.servedMs;
    if (!stays) this.#giveWay(rival.instance);
    return { stays };
  }

  #giveWay(holderInstance: string): void {
    this.withdraw();
    this.#me.onRefused(holderInstance);
  }

  #servedMs(): number {
    return this.#now() - this.#servingSinceMs;
  }
}
