import { Api, ApiError } from "#client/index.ts";
import { until } from "../until.ts";
import { type Machines, PATIENCE_MS, SIDES, type Side } from "./machines.ts";

interface Revoked {
  name: string;
  token: string;
  refusedBy: Set<Side>;
}

/** An address that has given many wrong tokens gets the second. */
const REFUSALS = [401, 429];
/** A step back in time would revive the latest first. */
const LATEST = 2;

/**
 * Tries revoked tokens on the gateways. None may ever change anything. A gateway that is cut off cannot know of a
 * revocation and goes on showing the picture, so reading is judged from the first time that this gateway has refused it.
 */
export class RevokedTokens {
  readonly #machines: Machines;
  readonly #onBreach: (breach: string) => void;
  readonly #revoked: Revoked[] = [];
  refusals = 0;

  constructor(machines: Machines, onBreach: (breach: string) => void) {
    this.#machines = machines;
    this.#onBreach = onBreach;
  }

  add(token: string): void {
    this.#revoked.push({ name: `revoked token no. ${this.#revoked.length + 1}`, token, refusedBy: new Set() });
  }

  /** The latest, and one of the others in turn. */
  async probe(side: Side, turn: number): Promise<void> {
    const older = this.#revoked.slice(0, -LATEST);
    const chosen = [...this.#revoked.slice(-LATEST), ...older.slice(turn % older.length).slice(0, 1)];
    await Promise.all(chosen.flatMap((revoked) => [this.#read(side, revoked), this.#change(side, revoked)]));
  }

  /** Until every gateway has refused each so far; with `again`, once more. */
  async untilRefused({ again = false } = {}): Promise<void> {
    for (const revoked of [...this.#revoked]) {
      for (const side of SIDES.filter((each) => again || !revoked.refusedBy.has(each))) {
        await until(`${side} to refuse ${revoked.name}`, () => this.#read(side, revoked), PATIENCE_MS);
      }
    }
  }

  /** Resolves to whether it was refused. */
  async #read(side: Side, { name, token, refusedBy }: Revoked): Promise<boolean> {
    const wasRefused = refusedBy.has(side);
    const status = await statusOf(this.#machines.api[side].getSession({ token }));
    if (status === 200 && wasRefused) this.#onBreach(`${name} works again on ${side}`);
    if (!REFUSALS.includes(status)) return false;
    refusedBy.add(side);
    this.refusals++;
    return true;
  }

  async #change(side: Side, { name, token }: Revoked): Promise<void> {
    const api = new Api(this.#machines.urlOf(side), { token });
    const status = await statusOf(api.patchComparison({ maxDeviationM: 2 + this.refusals / 100_000 }));
    if (status === 200) this.#onBreach(`${name} made a change on ${side}`);
  }
}

/** 0 if there was no answer. */
function statusOf(request: Promise<unknown>): Promise<number> {
  return request.then(
    () => 200,
    (error: unknown) => (error instanceof ApiError ? error.status : 0),
  );
}
