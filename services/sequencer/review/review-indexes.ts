import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { proxy } from "comlink";
import type { SeriesQuery } from "#contract/api/review-schemas.ts";
import { recorderMessages } from "#contract/messages/recorder.ts";
import { messageOf } from "#core/errors/caught.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { nowMs } from "#core/time/clock.ts";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { discard } from "#runtime/storage/discard.ts";
import { LASTING_YOUNG_MIB, Thread } from "#runtime/threads/thread.ts";
import type { Jobs } from "../jobs/jobs.ts";
import { Semaphore } from "../jobs/semaphore.ts";
import type { RecordingStore } from "../recordings/recording-store.ts";
import type { IncidentOrder } from "./gather-incident.ts";
import type { indexCalls } from "./index-thread.ts";
import type { ReviewOrder } from "./recording-review.ts";

const THREAD = new URL("./index-thread.js", import.meta.url);
const EXTENSION = ".index";
/** How long after a change an index is brought up to date unasked, and after a failure. */
const DELAY_MS = { usual: 3000, afterFailure: 60_000 };
const IDLE_MS = 60_000;
/** Threads for finished recordings: at work, and kept for the next request. */
const MOST = { working: 3, idle: 2 };

type Context = Pick<ServiceContext, "data" | "log" | "every">;
type Recordings = Pick<
  RecordingStore,
  "read" | "list" | "onChange" | "summary" | "pathOf" | "editionOf" | "settingsOf" | "beforeUse"
>;
type IndexThread = Thread<typeof indexCalls>;

interface Indexer {
  thread: IndexThread;
  /** What the calls under way do with progress. */
  calls: Set<(share: number) => void>;
  usedAtMs: number;
}

/** Keeps the review index of each new or changed recording up to date, and answers from it. Each has a thread of its own. */
export class ReviewIndexes {
  readonly #context: Context;
  readonly #recordings: Recordings;
  readonly #jobs: Jobs;
  readonly #folder: string;
  readonly #indexers = new Map<string, Indexer>();
  readonly #dueAtMs = new Map<string, number>();
  /** Those that are being brought up to date unasked. */
  readonly #updating = new Set<string>();
  readonly #working = new Semaphore(MOST.working);
  readonly #closing = new AbortController();
  readonly #listeners: Array<(id: string) => void> = [];

  constructor(context: Context, recordings: Recordings, jobs: Jobs) {
    this.#context = context;
    this.#recordings = recordings;
    this.#jobs = jobs;
    this.#folder = join(context.data.path, "review");
    // Recordings that were there at the start are indexed on first use, which may be the logbook's.
    const known = new Set(recordings.list().map(({ id }) => id));
    let isListed = false;
    void recordings.read.then(() => {
      isListed = true;
      return this.#discardOrphans();
    });
    recordings.onChange((id, playsDifferently) => {
      const summary = recordings.summary(id);
      if (!summary) return void this.#forget(id);
      if (summary.isRecording || playsDifferently || (isListed && !known.has(id))) this.#schedule(id, DELAY_MS.usual);
      known.add(id);
    });
    for (const { id, isRecording } of recordings.list()) if (isRecording) this.#schedule(id, DELAY_MS.usual);
    context.every(HEARTBEAT_MS, () => this.#tick());
  }

  /** As JSON. */
  series(id: string, droneId: number, span: SeriesQuery): Promise<Uint8Array> {
    return this.#ask(id, (thread, order) => thread.call("series", order, droneId, span));
  }

  /** As JSON. */
  unusual(id: string, limit: number): Promise<Uint8Array> {
    return this.#ask(id, (thread, order) => thread.call("unusual", order, limit));
  }

  /** As HTML. */
  incidentReport(request: IncidentOrder): Promise<Uint8Array> {
    return this.#ask(request.recording.id, (thread, order) => thread.call("incidentReport", order, request));
  }

  /** `AircraftFlights[]`, as JSON. */
  flightsOf(id: string): Promise<Uint8Array> {
    return this.#ask(id, (thread, order) => thread.call("flights", order));
  }

  /** Calls back once a recording that has ended, been imported or been given a plan is wholly indexed. */
  onComplete(listener: (id: string) => void): void {
    this.#listeners.push(listener);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all(Array.from(this.#indexers.values(), ({ thread }) => thread.stop()));
  }

  async #ask<Result>(id: string, call: (thread: IndexThread, order: ReviewOrder) => Promise<Result>): Promise<Result> {
    // It can be reviewed without its plan if that cannot be migrated.
    await this.#recordings.beforeUse(id).catch(() => {});
    const run = async (): Promise<Result> => {
      const order = await this.#orderOf(id);
      return this.#withThread(id, (thread) => call(thread, order));
    };
    return this.#indexers.has(id) || this.#isRecording(id) ? run() : this.#working.take(this.#closing.signal, run);
  }

  async #orderOf(id: string): Promise<ReviewOrder> {
    const { minDistanceM, minNavAltitudeM } = (await this.#recordings.settingsOf(id)).limits ?? {};
    return {
      ...{ path: this.#recordings.pathOf(id), indexPath: this.#indexPathOf(id), isRecording: this.#isRecording(id) },
      edition: this.#recordings.editionOf(id),
      limits: {
        ...(minDistanceM !== undefined && { minDistanceM }),
        ...(minNavAltitudeM !== undefined && { minNavAltitudeM }),
      },
    };
  }

  /** Work on a finished recording that takes a while is shown as a job. */
  async #withThread<Result>(id: string, call: (thread: IndexThread) => Promise<Result>): Promise<Result> {
    const indexer = this.#indexers.get(id) ?? this.#start(id);
    const result = call(indexer.thread);
    let report: ((share: number) => void) | undefined;
    const onProgress = (share: number): void => {
      const { name = "", isRecording } = this.#recordings.summary(id) ?? {};
      report?.(share);
      if (report || isRecording) return;
      void this.#jobs.run("review", name, async (reportToJob) => {
        report = reportToJob;
        await result.catch(() => {});
      });
    };
    indexer.calls.add(onProgress);
    return result.finally(() => {
      indexer.calls.delete(onProgress);
      indexer.usedAtMs = nowMs();
      this.#stopIdle();
    });
  }

  #start(id: string): Indexer {
    const onCrash = (): void => void this.#indexers.delete(id);
    const thread: IndexThread = new Thread(THREAD, {
      signal: this.#closing.signal,
      onCrash,
      youngGenerationMib: LASTING_YOUNG_MIB,
    });
    const indexer: Indexer = { thread, calls: new Set(), usedAtMs: nowMs() };
    const toOldestCall = (share: number): void => indexer.calls.values().next().value?.(share);
    thread.call("watch", proxy(toOldestCall)).catch(() => {});
    this.#indexers.set(id, indexer);
    return indexer;
  }

  #schedule(id: string, delayMs: number): void {
    if (!this.#dueAtMs.has(id)) this.#dueAtMs.set(id, nowMs() + delayMs);
  }

  /** Imports are indexed one at a time, and never hold up a flight. */
  #tick(): void {
    for (const [id, dueAtMs] of this.#dueAtMs) {
      const mustWait = !this.#isRecording(id) && [...this.#updating].some((other) => !this.#isRecording(other));
      if (nowMs() >= dueAtMs && !mustWait && !this.#updating.has(id)) void this.#update(id);
    }
    this.#stopIdle();
  }

  async #update(id: string): Promise<void> {
    this.#dueAtMs.delete(id);
    this.#updating.add(id);
    try {
      const isComplete = await this.#ask(id, (thread, order) =>
        thread.call("update", order).then(() => !order.isRecording),
      );
      if (isComplete) for (const listener of this.#listeners) listener(id);
      else this.#schedule(id, DELAY_MS.usual);
    } catch (error) {
      if (this.#closing.signal.aborted || !this.#recordings.summary(id)) return;
      this.#context.log.warn(`The review index of ${id} could not be built: ${messageOf(error)}`);
      if (this.#isRecording(id)) this.#dueAtMs.set(id, nowMs() + DELAY_MS.afterFailure);
    } finally {
      this.#updating.delete(id);
    }
  }

  /** A thread holds the unfinished index of a recording that runs or has just ended. */
  #stopIdle(): void {
    const idle = [...this.#indexers]
      .filter(([id, { calls }]) => calls.size === 0 && !this.#isRecording(id) && !this.#dueAtMs.has(id))
      .sort(([, a], [, b]) => b.usedAtMs - a.usedAtMs);
    for (const [place, [id, { thread, usedAtMs }]] of idle.entries()) {
      if (place < MOST.idle && nowMs() - usedAtMs < IDLE_MS) continue;
      this.#indexers.delete(id);
      void thread.stop();
    }
  }

  async #forget(id: string): Promise<void> {
    const thread = this.#indexers.get(id)?.thread;
    this.#indexers.delete(id);
    this.#dueAtMs.delete(id);
    await thread?.stop(new RequestFailure(404, recorderMessages.noSuchRecording({ id })));
    await discard(this.#indexPathOf(id));
  }

  /** Those of recordings that were removed while the sequencer was stopped. */
  async #discardOrphans(): Promise<void> {
    const names = await readdir(this.#folder).catch((): string[] => []);
    const ids = names.filter((name) => name.endsWith(EXTENSION)).map((name) => name.slice(0, -EXTENSION.length));
    if (this.#closing.signal.aborted) return;
    await Promise.all(ids.filter((id) => !this.#recordings.summary(id)).map((id) => this.#forget(id)));
  }

  #indexPathOf(id: string): string {
    return join(this.#folder, id + EXTENSION);
  }

  #isRecording(id: string): boolean {
    return this.#recordings.summary(id)?.isRecording === true;
  }
}
