import type { MessageInitShape } from "@bufbuild/protobuf";
import type { EventQuery } from "#contract/api/event-schemas.ts";
import { columnOf } from "#core/drones/columns.ts";
import { nowMs } from "#core/time/clock.ts";
import type { SampleShowRequest, ShowSampleSchema } from "#proto";
import { LASTING_YOUNG_MIB, Thread } from "#runtime/threads/thread.ts";
import type { RecordingStore } from "./recording-store.ts";
import type { reviewCalls } from "./review-thread.ts";

const THREAD = new URL("./review-thread.js", import.meta.url);
const IDLE_MS = 60_000;

/** Answers questions about recordings, finished or not, from a thread that runs only while they are asked. */
export class Reviewer {
  readonly #recordings: RecordingStore;
  #thread: Thread<typeof reviewCalls> | undefined;
  #calls = 0;
  #usedAtMs = 0;

  constructor(recordings: RecordingStore) {
    this.#recordings = recordings;
    recordings.onChange((id, playsDifferently) => playsDifferently && void this.forget(id));
  }

  sample({ id, timeS, ids, withAircraft }: SampleShowRequest): Promise<MessageInitShape<typeof ShowSampleSchema>> {
    const wanted = ids && columnOf(Uint16Array, ids);
    return this.#using((thread) => thread.call("sample", this.#recordings.pathOf(id), timeS, wanted, withAircraft));
  }

  /** As JSON. */
  events(id: string, query: EventQuery): Promise<Uint8Array> {
    return this.#using((thread) => thread.call("events", this.#recordings.pathOf(id), query));
  }

  /** Closes its file, which is about to be deleted or has been replaced. */
  async forget(id: string): Promise<void> {
    await this.#thread?.call("forget", this.#recordings.pathOf(id)).catch(() => {});
  }

  closeIfIdle(): void {
    const thread = this.#thread;
    if (!thread || this.#calls > 0 || nowMs() - this.#usedAtMs < IDLE_MS) return;
    this.#thread = undefined;
    thread.callOnce("forget").catch(() => {});
  }

  async #using<Result>(call: (thread: Thread<typeof reviewCalls>) => Promise<Result>): Promise<Result> {
    this.#thread ??= new Thread(THREAD, {
      onCrash: () => (this.#thread = undefined),
      youngGenerationMib: LASTING_YOUNG_MIB,
    });
    this.#calls++;
    return call(this.#thread).finally(() => {
      this.#calls--;
      this.#usedAtMs = nowMs();
    });
  }
}
