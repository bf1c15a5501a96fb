import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import type { Grounding } from "#contract/api/logbook-schemas.ts";
import { listParams } from "#contract/messages/define-messages.ts";
import { logbookMessages } from "#contract/messages/logbook.ts";
import { messageOf } from "#core/errors/caught.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { Mutex } from "#core/time/mutex.ts";
import type { ShowSummary } from "#proto";
import type { ServiceContext } from "#runtime/service/service.ts";
import { apartFromRequest } from "#runtime/storage/changes.ts";
import { ignoreRefusal } from "#runtime/storage/data-folder.ts";
import { Thread } from "#runtime/threads/thread.ts";
import type { RecordingStore } from "../recordings/recording-store.ts";
import type { ReviewIndexes } from "../review/review-indexes.ts";
import type { logbookCalls } from "./logbook-thread.ts";

const THREAD = new URL("./logbook-thread.js", import.meta.url);
/** For recordings that are still being read. A deletion must be answered before the gateway gives up. */
const WAIT_MS = { answer: 5000, deletion: 25_000 };

type Context = Pick<ServiceContext, "data" | "log">;

interface OpenLogbook {
  thread: Thread<typeof logbookCalls>;
  /** These are by recording. */
  stamps: Map<string, string>;
  damaged: Map<string, string>;
}

/** Enters each finished recording in the logbook, and answers from that. Its thread starts on first use. */
export class LogbookKeeper {
  readonly #context: Context;
  readonly #recordings: RecordingStore;
  readonly #reviews: ReviewIndexes;
  readonly #folder: string;
  readonly #closing = new AbortController();
  readonly #catchingUp = new Mutex();
  readonly #entering = new Map<string, Promise<void>>();
  /** The stamps of recordings that could not be read. They are tried again when they change, and at the next start. */
  readonly #failed = new Map<string, string>();
  #opened: Promise<OpenLogbook> | undefined;
  #isListed = false;
  #isClosing = false;
  #isUnsaved = false;

  constructor(context: Context, recordings: RecordingStore, reviews: ReviewIndexes) {
    this.#context = context;
    this.#recordings = recordings;
    this.#reviews = reviews;
    this.#folder = join(context.data.path, "logbook");
    reviews.onComplete((id) => void this.#enter(id));
    // A deletion may have made room for an entry that could not be written.
    recordings.onChange((id) => void (recordings.summary(id) || this.#save().catch(() => {})));
    void this.#catchUp();
  }

  /** As JSON. `groundings` is unset if they are not known. */
  async aircraft(groundings: Grounding[] | undefined): Promise<Uint8Array> {
    const notes = [
      ...(await this.#whatIsMissing()),
      ...(groundings ? [] : [logbookMessages.logbookWithoutGroundings()]),
    ];
    return (await this.#open()).thread.call("aircraft", groundings, notes);
  }

  /** As JSON. */
  async flightsOf(key: string): Promise<Uint8Array> {
    const notes = await this.#whatIsMissing();
    return (await this.#open()).thread.call(
      "flights",
      key,
      new Set(this.#recordings.list().map(({ id }) => id)),
      notes,
    );
  }

  /** Resolves once the recording can be deleted without its flights being lost, or if it cannot be read. */
  async beforeDeletion({ id, name }: ShowSummary): Promise<void> {
    this.#failed.delete(id);
    const isEntered = await Promise.race([this.#enter(id).then(() => true), pause(WAIT_MS.deletion)]);
    if (isEntered && !this.#isClosing) return;
    throw new RequestFailure(409, logbookMessages.logbookBeforeDeletion({ name }));
  }

  async close(): Promise<void> {
    this.#isClosing = true;
    await this.#save().catch(() => {});
    this.#closing.abort();
  }

  async #whatIsMissing(): Promise<CodedMessage[]> {
    await Promise.race([this.#catchUp(), pause(WAIT_MS.answer)]);
    const { stamps, damaged } = await this.#open();
    const missing = this.#recordings.list().filter((one) => one.isRecording || stamps.get(one.id) !== stampOf(one));
    const hasFailed = (summary: ShowSummary): boolean => this.#failed.get(summary.id) === stampOf(summary);
    const pending = [...missing.filter((one) => !hasFailed(one)).map(nameOf), ...(this.#isListed ? [] : ["…"])];
    const unreadable = [...missing.filter(hasFailed).map(nameOf), ...damaged.values()];
    return [
      ...(pending.length > 0 ? [logbookMessages.logbookPending(listParams("names", pending))] : []),
      ...(unreadable.length > 0 ? [logbookMessages.logbookUnreadable(listParams("names", unreadable))] : []),
    ];
  }

  /** One at a time, the newest first, since each may have to be indexed. */
  #catchUp(): Promise<void> {
    return this.#catchingUp.run(async () => {
      await this.#recordings.read;
      this.#isListed = true;
      for (const { id } of this.#recordings.list().sort((a, b) => b.createdAtMs - a.createdAtMs)) await this.#enter(id);
    });
  }

  /** Never fails. It looks again after an earlier call, which may have read the recording before it changed. */
  #enter(id: string): Promise<void> {
    const entering = Promise.resolve(this.#entering.get(id))
      .then(() => this.#enterIfChanged(id))
      .finally(() => this.#entering.get(id) === entering && this.#entering.delete(id));
    this.#entering.set(id, entering);
    return entering;
  }

  async #enterIfChanged(id: string): Promise<void> {
    const summary = this.#recordings.summary(id);
    if (!summary || summary.isRecording || this.#isClosing) return;
    const { startedAtMs = null, flownAtMs, durationS } = summary;
    const stamp = stampOf(summary);
    try {
      const { thread, stamps, damaged } = await this.#open();
      if (stamps.get(id) === stamp || this.#failed.get(id) === stamp) return;
      const heading = { recordingId: id, stamp, startedAtMs, durationS, isImportedLog: flownAtMs !== undefined };
      await thread.call("enter", heading, await this.#reviews.flightsOf(id));
      stamps.set(id, stamp);
      this.#isUnsaved = true;
      const damagedPath = damaged.get(id);
      if (damagedPath) this.#context.data.noteUnreadable(damagedPath, false);
      damaged.delete(id);
      await this.#save();
    } catch (error) {
      if (this.#isClosing) return;
      this.#failed.set(id, stamp);
      this.#context.log.warn(`The recording ${id} could not be entered in the logbook: ${messageOf(error)}`);
    }
  }

  async #save(): Promise<void> {
    // A write that succeeds ends the problem of another that failed, so none is claimed for nothing.
    if (!this.#isUnsaved) return;
    this.#isUnsaved = false;
    const { thread } = await this.#open();
    // Reading the logbook may lead here, and goes on while nothing can be replicated.
    await apartFromRequest(() => this.#context.data.storing(this.#folder, () => thread.call("save"))).catch(
      (error: unknown) => {
        this.#isUnsaved = true;
        ignoreRefusal(error);
      },
    );
  }

  #open(): Promise<OpenLogbook> {
    this.#opened ??= (async () => {
      const onCrash = (): void => {
        this.#opened = undefined;
      };
      const thread = new Thread<typeof logbookCalls>(THREAD, { signal: this.#closing.signal, onCrash });
      const found = await thread.call("open", this.#folder);
      for (const path of found.damaged.values()) this.#context.data.noteUnreadable(path, true);
      return { thread, ...found };
    })();
    return this.#opened;
  }
}

/** A new plan or new limits change the file's size. */
function stampOf({ durationS, sizeBytes }: ShowSummary): string {
  return `${durationS} ${sizeBytes}`;
}

function nameOf({ name }: ShowSummary): string {
  return name;
}

function pause(waitMs: number): Promise<undefined> {
  return delay(waitMs, undefined, { ref: false });
}
