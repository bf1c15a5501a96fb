import { setTimeout as delay } from "node:timers/promises";
import type { z } from "zod";
import { Mutex } from "#core/time/mutex.ts";
import { msSince, stampNow, type TimeStamp, timeStamp } from "#core/time/time-stamp.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import type { StoredDocument } from "#runtime/storage/data-folder.ts";

const FORMAT = 1;
const LOOK_MS = 500;
/** One that does not change is dated anew this often, so that its age tells how long the sequencer was away. */
const REDATE_MS = 20_000;
/** After this long the show is over, and nobody expects it to take the stage again. */
export const RECENT_MS = 10 * 60_000;
/** A slow disk holds up the answer to a command no longer than this. */
const LONGEST_WAIT_MS = 250;

type Context = Pick<ServiceContext, "data" | "every">;
type Dated<Value> = TimeStamp & { doing: Value | null };

/** What the sequencer is doing, kept on disk for the start that follows a crash. A clean stop leaves none. */
export class Checkpoint<Value> {
  /** What was cut short, unless that is long ago. */
  readonly interrupted: Value | undefined;
  readonly #file: StoredDocument<Dated<Value>>;
  readonly #mutex = new Mutex();
  #read: (() => Value | null) | undefined;
  #saved: Dated<Value>;
  #waiting: Promise<void> | undefined;

  static async open<Value>(context: Context, name: string, schema: z.ZodType<Value>): Promise<Checkpoint<Value>> {
    const dated = timeStamp.extend({ doing: schema.nullable() });
    const checkpoint = new Checkpoint<Value>(await context.data.open(`checkpoints/${name}.json`, FORMAT, dated));
    context.every(LOOK_MS, () => void checkpoint.#queueSave());
    return checkpoint;
  }

  private constructor(file: StoredDocument<Dated<Value>>) {
    this.#file = file;
    this.#saved = file.initial ?? { savedAtMs: 0, doing: null };
    // If the machine has restarted with its clock set back, there is no telling how long ago it was.
    const ageMs = msSince(this.#saved);
    this.interrupted = (ageMs >= 0 && ageMs <= RECENT_MS && this.#saved.doing) || undefined;
  }

  /** Until this is called the old checkpoint stays, so a crash while it is being taken up loses nothing. */
  keep(read: () => Value | null): void {
    this.#read ??= read;
  }

  /** Before a command is acknowledged. It never fails: the data folder raises the problem, and the show goes on. */
  save(): Promise<void> {
    return Promise.race([this.#queueSave(), delay(LONGEST_WAIT_MS, undefined, { ref: false })]);
  }

  close(): Promise<void> {
    this.#read = () => null;
    return this.#queueSave();
  }

  /** Changes that come while the disk is busy are saved together. */
  #queueSave(): Promise<void> {
    this.#waiting ??= Promise.resolve().then(() =>
      this.#mutex.run(() => {
        this.#waiting = undefined;
        return this.#write().catch(() => {});
      }),
    );
    return this.#waiting;
  }

  async #write(): Promise<void> {
    if (!this.#read) return;
    const next = { ...stampNow(), doing: this.#read() };
    const isDue = next.doing !== null && Math.abs(next.savedAtMs - this.#saved.savedAtMs) >= REDATE_MS;
    if (!isDue && JSON.stringify(next.doing) === JSON.stringify(this.#saved.doing)) return;
    await this.#file.save(next);
    this.#saved = next;
  }
}
