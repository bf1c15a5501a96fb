import { setTimeout as delay } from "node:timers/promises";
import type { OscStatus } from "#contract/api/show-control-schemas.ts";
import { oscMessages } from "#contract/messages/gateway.ts";
import { caughtMessage } from "#contract/messages/general.ts";
import type { Finding } from "#contract/problems/board.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RateLimit } from "#core/traffic/rate-limit.ts";
import { AddressSet } from "#runtime/network/address-set.ts";
import type { Origin } from "#runtime/network/udp-port.ts";
import { type OscAction, readOscRequests } from "./osc-requests.ts";

/** Each command is also a line in the audit log. */
const COMMANDS_PER_SECOND = 20;
const MOST_WAITING = 16;
/** A show must not start long after its button was pressed. */
const LONGEST_WAIT_MS = 2000;
const PROBLEM_LASTS_MS = 10_000;

/** Rejects with the reason if the command is refused. */
export type RunAction = (action: OscAction, address: string) => Promise<void>;

interface Sent {
  message: string;
  sender: string;
  atMs: number;
}

/** Carries out the OSC commands of allowed senders, one at a time and in order, and remembers what became of them. */
export class OscReceiver {
  readonly #run: RunAction;
  readonly #now: () => number;
  readonly #limit = new RateLimit(COMMANDS_PER_SECOND);
  readonly #waiting: Array<Sent & { action: OscAction }> = [];
  #allowed = new AddressSet([]);
  #isWorking = false;
  #lastCommand: Sent | undefined;
  #lastRefusal: (Sent & { reason: string; reasonNote: CodedMessage }) | undefined;
  #recentRefusals: { count: number; sender: string; reason: CodedMessage; atMs: number } | undefined;

  constructor(run: RunAction, now: () => number) {
    this.#run = run;
    this.#now = now;
  }

  allow(entries: readonly string[]): void {
    this.#allowed = new AddressSet(entries);
  }

  receive(datagram: Uint8Array, { address: sender }: Origin): void {
    const atMs = this.#now();
    if (!this.#allowed.has(sender)) {
      this.#refuse({ message: "", sender, atMs }, oscMessages.oscSenderNotAllowed());
      return;
    }
    for (const request of readOscRequests(datagram)) {
      const sent = { message: request.message, sender, atMs };
      if ("action" in request) this.#enqueue(sent, request.action);
      else if (!request.isForeign) this.#refuse(sent, request.refusal);
      else if (!this.refusals())
        this.#lastRefusal = { ...sent, reason: request.refusal.detail, reasonNote: request.refusal };
    }
    if (!this.#isWorking) void this.#work();
  }

  history(): Pick<OscStatus, "lastCommand" | "lastRefusal"> {
    const dated = <Event extends Sent>({ atMs, ...rest }: Event): Omit<Event, "atMs"> & { time: string } => ({
      ...rest,
      time: new Date(atMs).toISOString(),
    });
    return {
      lastCommand: this.#lastCommand ? dated(this.#lastCommand) : null,
      lastRefusal: this.#lastRefusal ? dated(this.#lastRefusal) : null,
    };
  }

  /** Unset once nothing has been refused for a while. */
  refusals(): Finding<"oscRefused"> | undefined {
    if (!this.#recentRefusals || this.#now() - this.#recentRefusals.atMs > PROBLEM_LASTS_MS) return undefined;
    const { count, sender, reason } = this.#recentRefusals;
    return { count, params: { sender, reason } };
  }

  #enqueue(sent: Sent, action: OscAction): void {
    // Every command is safe to repeat, and of a fader's many seeks only the last matters.
    const last = this.#waiting.at(-1);
    const isSuperseded = last?.message === sent.message || (last?.action.verb === "seek" && action.verb === "seek");
    if (isSuperseded) this.#waiting.pop();
    this.#waiting.push({ ...sent, action });
    // The oldest is dropped, so that a stop at the end of a flood still counts.
    const dropped = this.#waiting.length > MOST_WAITING && this.#waiting.shift();
    if (dropped) this.#refuse(dropped, oscMessages.oscTooFast({ most: COMMANDS_PER_SECOND }));
  }

  async #work(): Promise<void> {
    this.#isWorking = true;
    while (this.#waiting.length > 0) {
      const next = this.#limit.allows(this.#now()) ? this.#waiting.shift() : undefined;
      if (next) await this.#carryOut(next);
      else await delay(1000 / COMMANDS_PER_SECOND);
    }
    this.#isWorking = false;
  }

  async #carryOut({ action, ...sent }: Sent & { action: OscAction }): Promise<void> {
    if (this.#now() - sent.atMs > LONGEST_WAIT_MS) {
      this.#refuse(sent, oscMessages.oscWaitedTooLong());
      return;
    }
    try {
      await this.#run(action, sent.sender);
      this.#lastCommand = sent;
    } catch (error) {
      this.#refuse(sent, caughtMessage(error));
    }
  }

  #refuse({ message, sender, atMs }: Sent, reason: CodedMessage): void {
    this.#lastRefusal = { message, sender, atMs, reason: reason.detail, reasonNote: reason };
    this.#recentRefusals = { count: (this.refusals()?.count ?? 0) + 1, sender, reason, atMs: this.#now() };
  }
}
