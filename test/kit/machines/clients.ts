import { setTimeout as delay } from "node:timers/promises";
import { messageOf } from "#core/errors/caught.ts";
import { until } from "../until.ts";
import { type Kind, kindsOfChange } from "./changes.ts";
import { History, type Value, type Write } from "./history.ts";
import { type Machines, otherThan, PATIENCE_MS, SIDES, type Side } from "./machines.ts";
import { RevokedTokens } from "./revoked-tokens.ts";

/** A client then goes on, though its request stays open and its answer still counts. */
const LONGEST_WAIT_MS = 1000;
const PROBE_MS = 250;

interface Writer {
  name: string;
  kind: Kind;
  history: History;
  last: Map<string, Value>;
}

export interface Attempt {
  kind: string;
  side: Side;
  write: Write;
  refusal?: string;
}

/** Clients that change everything through both gateways without a pause, and check all the while that it stays. */
export class Clients {
  /** What must never happen, in sentences. */
  readonly breaches = new Set<string>();
  readonly attempts: Attempt[] = [];
  readonly revoked: RevokedTokens;
  /** The machine in trouble. It is written to as before, but what it reads may be old. */
  faulty: Side = "north";
  readonly #machines: Machines;
  readonly #writers: Writer[] = [];
  readonly #open = new Set<Promise<unknown>>();
  readonly #loops: Promise<void>[] = [];
  #isStopped = false;

  constructor(machines: Machines) {
    this.#machines = machines;
    this.revoked = new RevokedTokens(machines, (breach) => this.breaches.add(breach));
  }

  async start(): Promise<void> {
    const api = this.#machines.api.north;
    for (const [name, kind] of Object.entries(await kindsOfChange(api, (secret) => this.revoked.add(secret)))) {
      const last = await kind.read(api);
      this.#writers.push({ name, kind, last, history: new History(last) });
    }
    for (const writer of this.#writers) {
      this.#repeat(writer.kind.pauseMs, async (turn) => {
        await this.#briefly(this.#check(writer, otherThan(this.faulty)));
        // Two turns each, or one gateway would make all the tokens and the other revoke them.
        await this.#briefly(this.#write(writer, SIDES[(turn >> 1) % 2], turn));
      });
    }
    for (const side of SIDES) this.#repeat(PROBE_MS, (turn) => this.#briefly(this.revoked.probe(side, turn)));
    await until("a revoked token", () => this.revoked.refusals > 0, PATIENCE_MS);
  }

  /** The changes that one gateway was both asked for and has acknowledged since then. */
  acknowledged(side: Side, sinceMs = 0): Attempt[] {
    return this.attempts.filter((one) => one.side === side && one.write.isAcknowledged && one.write.beganMs > sinceMs);
  }

  /** Until each of these gateways has acknowledged a new change of every kind. */
  async untilAcknowledged(...sides: Side[]): Promise<void> {
    const sinceMs = performance.now();
    for (const side of sides) {
      for (const { name } of this.#writers) {
        const hasOne = (): boolean => {
          if (this.acknowledged(side, sinceMs).some(({ kind }) => kind === name)) return true;
          throw new Error(this.attempts.findLast((one) => one.kind === name && one.side === side)?.refusal);
        };
        await until(`${side} to take a change of ${name}`, hasOne, PATIENCE_MS);
      }
    }
  }

  /** Reads everything through both gateways, and tries every revoked token. The machines must be whole. */
  async checkAll(): Promise<void> {
    for (const side of SIDES) {
      for (const writer of this.#writers) {
        await until(`${writer.name} on ${side}`, () => this.#check(writer, side).then(() => true), PATIENCE_MS);
      }
    }
    await this.revoked.untilRefused({ again: true });
  }

  /** Resolves once every request has ended. */
  async stop(): Promise<void> {
    this.#isStopped = true;
    await Promise.all(this.#loops);
    await Promise.all(this.#open);
  }

  #repeat(pauseMs: number, step: (turn: number) => Promise<void>): void {
    const loop = async (): Promise<void> => {
      for (let turn = 1; !this.#isStopped; turn++) await step(turn).then(() => delay(pauseMs));
    };
    this.#loops.push(loop());
  }

  async #briefly(request: Promise<unknown>): Promise<void> {
    const ended: Promise<unknown> = request.catch(() => {}).then(() => this.#open.delete(ended));
    this.#open.add(ended);
    await Promise.race([ended, delay(LONGEST_WAIT_MS)]);
  }

  async #check(writer: Writer, side: Side): Promise<void> {
    const askedMs = performance.now();
    writer.last = await writer.kind.read(this.#machines.api[side]);
    for (const breach of writer.history.judge(writer.last, askedMs)) this.breaches.add(`On ${side}, ${breach}`);
  }

  async #write({ name, kind, history, last }: Writer, side: Side, serial: number): Promise<void> {
    const { key, value, send } = kind.next(serial, last);
    const attempt: Attempt = { kind: name, side, write: history.begin(key, value, performance.now()) };
    this.attempts.push(attempt);
    try {
      await send(this.#machines.api[side]);
      attempt.write.isAcknowledged = true;
    } catch (error) {
      attempt.refusal = messageOf(error);
    }
    attempt.write.endedMs = performance.now();
  }
}
