import { randomUUID } from "node:crypto";
import { mkdir, truncate, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { DmxTake, ShowDmxTake } from "#contract/api/dmx-take-schemas.ts";
import { dmxTakeMessages as messages } from "#contract/messages/dmx-take.ts";
import { caughtMessage } from "#contract/messages/general.ts";
import { stagingMessages } from "#contract/messages/staging.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { Mutex } from "#core/time/mutex.ts";
import { type Pass, passesToRecording, passesToShow } from "#formats/dmx-take/passes.ts";
import { type ShowSummary, TakeUniversesSchema } from "#proto";
import { DmxFeed } from "#runtime/dmx/dmx-feed.ts";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import { discard } from "#runtime/storage/discard.ts";
import { refuseWhileRecording } from "../library/refusals.ts";
import { DmxCapture } from "./dmx-capture.ts";
import type { DmxFile } from "./dmx-thread.ts";
import { type DmxParts, newDmxThread, StoredDmx } from "./stored-dmx.ts";

const NO_TAKE: DmxTake = { spans: [], universes: [], sizeBytes: 0 };

/** Which take a request changes. */
export interface TakeEdit {
  id: string;
  ifRevision?: number | undefined;
  signal?: AbortSignal | undefined;
}

/** Writes a take's file at this path. */
type TakeWriter = (path: string) => Promise<DmxTake>;

/** Makes and replaces shows' DMX takes, one change at a time. A failed change leaves the take as it was. */
export class DmxTakes {
  readonly stored: StoredDmx;
  readonly #parts: DmxParts;
  readonly #scratch: string;
  readonly #mutex = new Mutex();
  #capture: DmxCapture | undefined;
  /** Why the capture has ended, and could not be saved. */
  #failure: CodedMessage | undefined;
  #wasDriving = false;

  /** It also feeds the recorders with the desks' levels and the show's clock. */
  constructor(parts: DmxParts) {
    const { data, recordings, transport } = parts;
    const { lighting } = recordings.monitor;
    this.stored = new StoredDmx(parts);
    this.#parts = parts;
    this.#scratch = join(data.path, "dmx-scratch");
    void this.#mutex.run(() => discard(this.#scratch));
    new DmxFeed(parts, (levels) => {
      lighting.setLevels(levels);
      if (levels.size === 0) void this.#publishDriven();
    });
    parts.every(HEARTBEAT_MS, () => void this.#publishDriven());
    const readClock = (): void => {
      const [{ state, timeS, atMs, rate }, showId = ""] = [transport.clock.read(), transport.showId];
      const mark = { showId, timeS: state === "stopped" ? null : timeS, rate: state === "playing" ? rate : 0 };
      lighting.setShowClock(mark, atMs);
    };
    transport.onFrame(readClock);
    transport.onChange(() => {
      readClock();
      if (this.#capture && this.#capture.showId !== transport.showId) void this.#saveUnasked();
    });
  }

  async describe(id: string): Promise<ShowDmxTake> {
    const { revision, value } = await this.#parts.staging.read(id, "dmxTake");
    const universes = [...this.#parts.recordings.monitor.lighting.levels.keys()].sort((a, b) => a - b);
    const running = this.#capture?.showId === id ? this.#capture : undefined;
    const capture = running ? { universes, sizeBytes: running.sizeBytes, failure: this.#failure ?? null } : null;
    return { revision, take: value?.spans.length ? value : null, capture };
  }

  delete(edit: TakeEdit): Promise<void> {
    return this.#change(edit, async () => {
      if (this.#summaryOf(edit.id).staging.dmxTake) await this.#parts.staging.setDmxTake(edit.id, NO_TAKE);
    });
  }

  upload(edit: TakeEdit, bytes: AsyncIterable<Uint8Array>): Promise<void> {
    return this.#change(edit, async () => {
      await this.#replace(edit.id, async (path) => {
        await writeFile(path, bytes, { flush: true });
        return newDmxThread(edit).callOnce("checkTakeFile", path);
      });
    });
  }

  /** By the recording's plan if that is the show, since a user may have corrected it. Else by the clock as it ran. */
  copyFrom(edit: TakeEdit, recordingId: string): Promise<void> {
    return this.#change(edit, async () => {
      const [{ name }, recording] = [this.#summaryOf(edit.id), this.#summaryOf(recordingId)];
      const notOfShow = new RequestFailure(409, messages.notRecordingOfShow({ name, recording: recording.name }));
      const source = await this.stored.fileOf(recordingId);
      if (source?.kind !== "recording") throw notOfShow;
      refuseWhileRecording(recording);
      if (!recording.staging.dmx) throw new RequestFailure(409, messages.recordingHasNoDmx({ name: recording.name }));
      const plan = await this.#parts.recordings.flownPlanOf(recordingId);
      const marks = plan?.showId === edit.id ? plan.marks : await this.stored.thread.call("showMarks", source, edit.id);
      const passes = passesToShow(marks, recording.durationS);
      if (passes.length === 0) throw notOfShow;
      if (!(await this.#replace(edit.id, retimed(source, passes, edit.signal)))) throw nothingHeard();
    });
  }

  /** Calls `add` to store the show that is baked from a recording, and gives it a take. `lack` says why it gets none. */
  withBakedTake(
    recordingId: string,
    signal: AbortSignal,
    add: (lack?: CodedMessage) => Promise<ShowSummary>,
  ): Promise<ShowSummary> {
    return this.#mutex.run(async () => {
      const write = await this.#bakedTakeOf(recordingId, signal);
      if (!write) return add();
      const path = await this.#scratchPath();
      try {
        const take = await write(path).catch(caughtMessage);
        signal.throwIfAborted();
        if ("code" in take) return await add(messages.dmxTakeNotBaked({ reason: take }));
        const { id } = await add();
        if (take.spans.length > 0) await this.#parts.staging.setDmxTake(id, take, path);
        return this.#summaryOf(id);
      } finally {
        await discard(path);
      }
    });
  }

  startCapture(edit: TakeEdit): Promise<void> {
    const { library, recordings, transport } = this.#parts;
    return this.#change(edit, async () => {
      if (this.#capture && library.has(this.#capture.showId)) throw this.#captureRunning(this.#capture.showId);
      await this.#dropCapture();
      const [{ name }, path] = [this.#summaryOf(edit.id), await this.#scratchPath()];
      if (transport.showId !== edit.id) throw new RequestFailure(409, messages.dmxCaptureNeedsLoadedShow({ name }));
      this.#capture = new DmxCapture(edit.id, path, recordings.monitor.lighting, () => void this.#saveUnasked());
    });
  }

  /** If it cannot be stored, it is kept for another try. */
  saveCapture(id: string): Promise<void> {
    return this.#mutex.run(async () => {
      if (!(await this.#save(this.#captureOf(id)))) throw nothingHeard();
    });
  }

  discardCapture(id: string): Promise<void> {
    return this.#mutex.run(() => this.#captureOf(id) && this.#dropCapture());
  }

  async close(): Promise<void> {
    await this.#saveUnasked();
    await this.stored.close();
  }

  /** The recording's own DMX. If it has none, the take of the show that it flew. */
  async #bakedTakeOf(recordingId: string, signal: AbortSignal): Promise<TakeWriter | undefined> {
    const { curves, recordings } = this.#parts;
    const { staging, durationS } = this.#summaryOf(recordingId);
    const own = { showId: recordingId, marks: [{ recordingS: 0, planS: 0, rate: 1 }] };
    const from = staging.dmx ? own : await recordings.flownPlanOf(recordingId);
    if (!from || (from !== own && !curves.summary(from.showId)?.staging.dmxTake)) return undefined;
    return async (path) => {
      const source = await this.stored.fileOf(from.showId);
      return source ? retimed(source, passesToRecording(from.marks, durationS), signal)(path) : NO_TAKE;
    };
  }

  #saveUnasked(): Promise<unknown> {
    const capture = this.#capture;
    void capture?.end();
    // `#save` keeps the reason of a failure, for whoever asks.
    return this.#mutex.run(() => capture && capture === this.#capture && this.#save(capture)).catch(() => {});
  }

  async #save(capture: DmxCapture): Promise<boolean> {
    try {
      const [passes, { showId, path, sizeBytes }] = [await capture.end(), capture];
      const isSaved = await this.#replace(showId, async (outPath) => {
        // A failed write may have left part of a block.
        await truncate(path, sizeBytes);
        return retimed({ kind: "take", path, edition: 0 }, passes)(outPath);
      });
      await this.#dropCapture();
      return isSaved;
    } catch (error) {
      this.#failure = caughtMessage(error);
      throw error;
    }
  }

  async #dropCapture(): Promise<void> {
    const capture = this.#capture;
    this.#capture = this.#failure = undefined;
    await capture?.end().then(() => discard(capture.path));
  }

  /** Resolves to false, and changes nothing, if the new take would be empty. */
  async #replace(id: string, write: TakeWriter): Promise<boolean> {
    const path = await this.#scratchPath();
    try {
      const take = await this.#parts.data.storing(this.#scratch, () => write(path));
      if (take.spans.length > 0) await this.#parts.staging.setDmxTake(id, take, path);
      return take.spans.length > 0;
    } finally {
      await discard(path);
    }
  }

  /** Runs `work` if the edit is allowed. While a show's take is captured, nothing else may change it. */
  #change({ id, ifRevision }: TakeEdit, work: () => Promise<void>): Promise<void> {
    const { library, curves } = this.#parts;
    return this.#mutex.run(() => {
      const { store, summary } = library.find(id);
      const { name, staging } = summary;
      if (store !== curves) throw new RequestFailure(409, stagingMessages.recordingHasNoStaging({ name }));
      if (this.#capture?.showId === id) throw this.#captureRunning(id);
      if (ifRevision !== undefined && ifRevision !== (staging.dmxTake ?? 0)) {
        throw new RequestFailure(412, stagingMessages.stagingChanged({ name }));
      }
      return work();
    });
  }

  #captureOf(id: string): DmxCapture {
    const { name } = this.#summaryOf(id);
    if (this.#capture?.showId !== id) throw new RequestFailure(409, messages.noDmxCapture({ name }));
    return this.#capture;
  }

  #captureRunning(id: string): RequestFailure {
    return new RequestFailure(409, messages.dmxCaptureRunning({ name: this.#summaryOf(id).name }));
  }

  /** Ingest does not warn of a silent desk in these universes. A take that cannot be read drives none. */
  async #publishDriven(): Promise<void> {
    const universes = await this.#drivenUniverses().catch(() => []);
    if (universes.length > 0 || this.#wasDriving) this.#parts.bus.publish(TakeUniversesSchema, { universes });
    this.#wasDriving = universes.length > 0;
  }

  /** None while any desk is heard, since that wins, or during a capture, which needs the desk. */
  async #drivenUniverses(): Promise<number[]> {
    const { recordings, transport } = this.#parts;
    const { showId } = transport;
    if (!showId || this.#capture || recordings.monitor.lighting.levels.size > 0) return [];
    if (!this.#summaryOf(showId).staging.dmxTake) return [];
    const { universes } = await this.stored.played();
    return universes.map(({ universe }) => universe);
  }

  #summaryOf(id: string): ShowSummary {
    return this.#parts.library.find(id).summary;
  }

  async #scratchPath(): Promise<string> {
    await this.#parts.data.storing(this.#scratch, () => mkdir(this.#scratch, { recursive: true }));
    return join(this.#scratch, randomUUID());
  }
}

function retimed(source: DmxFile, passes: Pass[], signal?: AbortSignal): TakeWriter {
  return (path) => newDmxThread({ signal }).callOnce("writeTake", source, passes, path);
}

function nothingHeard(): RequestFailure {
  return new RequestFailure(409, messages.noDmxWhilePlaying());
}
