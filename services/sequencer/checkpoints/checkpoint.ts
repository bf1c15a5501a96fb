import { setTimeout as delay } from "node:timers/promises";
import type { z } from "zod";
import { replicaMessages } from "#contract/messages/replica.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { nowMs } from "#core/time/clock.ts";
import { Mutex } from "#core/time/mutex.ts";
import { msSince, stampNow, type TimeStamp, timeStamp } from "#core/time/time-stamp.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { apartFromRequest, withholdAcknowledgement } from "#runtime/storage/changes.ts";
import type { StoredDocument } from "#runtime/storage/data-folder.ts";
import type { Predecessors } from "./predecessors.ts";

const FORMAT = 1;
const POLL_MS = 500;
/** An unchanged checkpoint is rewritten this often, so that its age measures the sequencer's downtime. */
const REWRITE_MS = 20_000;
/** An older checkpoint is ignored: the show is over. */
export const RECENT_MS = 10 * 60_000;
/** The longest that a slow disk may delay a command's reply. */
const LONGEST_WAIT_MS = 250;

/** `predecessors` is set in a sequencer that has stood by. */
export type CheckpointContext = Pick<ServiceContext, "data" | "every"> & { predecessors?: Predecessors | undefined };
type Dated<Value> = TimeStamp & { doing: Value | null };

/** The sequencer's running state, saved for crash recovery. A clean stop clears it. */
export class Checkpoint<Value> {
  /** The state at the last crash, if that was recent. */
  readonly interrupted: Value | undefined;
  /** When that was, by `nowMs`. Set only after a take-over, and if it can be told exactly. */
  readonly interruptedAtMs: number | undefined;
  /** The state of a sequencer that this standby never heard. Its machine's clock may be anything, and so may its age. */
  readonly undated: Value | undefined;
  readonly #file: StoredDocument<Dated<Value>>;
  readonly #isReplicated: boolean;
  readonly #mutex = new Mutex();
  #read: (() => Value | null) | undefined;
  #saved: Dated<Value>;
  #waiting: Promise<boolean> | undefined;

  static async open<Value>(
    context: CheckpointContext,
    name: string,
    schema: z.ZodType<Value>,
  ): Promise<Checkpoint<Value>> {
    const dated = timeStamp.extend({ doing: schema.nullable() });
    const file = await context.data.open(`checkpoints/${name}.json`, FORMAT, dated);
    const checkpoint = new Checkpoint<Value>(file, context);
    context.every(POLL_MS, () => void checkpoint.#queueSave());
    return checkpoint;
  }

  private constructor(file: StoredDocument<Dated<Value>>, { data, predecessors }: CheckpointContext) {
    this.#isReplicated = data.isReplicated;
    this.#file = file;
    this.#saved = file.initial ?? { savedAtMs: 0, doing: null };
    this.interruptedAtMs = predecessors?.timeOf(this.#saved);
    // A negative age means that the clock was set back, so the real age is unknown.
    const ageMs = this.interruptedAtMs === undefined ? msSince(this.#saved) : nowMs() - this.interruptedAtMs;
    this.interrupted = (ageMs >= 0 && ageMs <= RECENT_MS && this.#saved.doing) || undefined;
    this.undated = (predecessors && this.interruptedAtMs === undefined && this.#saved.doing) || undefined;
  }

  /** Starts saving what `read` returns. Until then the old checkpoint stays, in case recovery crashes too. */
  keep(read: () => Value | null): void {
    this.#read ??= read;
  }

  /**
   * Call before acknowledging a command. Never rejects: the data folder reports a failed write as a problem. A standby
   * would undo a command that is not replicated, so such a one is not acknowledged.
   */
  async save(): Promise<void> {
    const saving = this.#queueSave();
    if (!this.#isReplicated) await Promise.race([saving, delay(LONGEST_WAIT_MS, undefined, { ref: false })]);
    else if (!(await saving)) withholdAcknowledgement(new RequestFailure(503, replicaMessages.changeUnconfirmed()));
  }

  /** Saves it for a standby, and then leaves it alone. */
  async handOver(): Promise<void> {
    await this.#queueSave();
    this.#read = undefined;
  }

  async close(): Promise<void> {
    this.#read = () => null;
    await this.#queueSave();
  }

  /** Coalesces saves that are requested while one is in progress. Resolves to whether it was stored. */
  #queueSave(): Promise<boolean> {
    this.#waiting ??= Promise.resolve().then(() =>
      this.#mutex.run(() => {
        this.#waiting = undefined;
        // One write may serve several requests.
        return apartFromRequest(() => this.#write()).then(
          () => true,
          () => false,
        );
      }),
    );
    return this.#waiting;
  }

  async #write(): Promise<void> {
    if (!this.#read) return;
    const next = { ...stampNow(), doing: this.#read() };
    // A standby can date only the stamps of a sequencer that it has heard.
    const isInherited = next.clock?.id !== this.#saved.clock?.id;
    const isDue =
      next.doing !== null && (isInherited || Math.abs(next.savedAtMs - this.#saved.savedAtMs) >= REWRITE_MS);
    if (!isDue && JSON.stringify(next.doing) === JSON.stringify(this.#saved.doing)) return;
    await this.#file.save(next);
    this.#saved = next;
  }
}
