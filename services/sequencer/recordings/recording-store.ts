import { randomUUID } from "node:crypto";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { create } from "@bufbuild/protobuf";
import type { RecordingSource } from "#contract/api/show-schemas.ts";
import { attachedLogMessages } from "#contract/messages/attached-logs.ts";
import { recorderMessages } from "#contract/messages/recorder.ts";
import type { Omission } from "#contract/unchecked/omissions.ts";
import { messageOf } from "#core/errors/caught.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { LogFile } from "#formats/recording/attached-logs/attached-log.ts";
import type { RecordingIndex } from "#formats/recording/format.ts";
import type { RecordingFileKind } from "#formats/recording/import/import-recording.ts";
import { openRecording } from "#formats/recording/open-recording.ts";
import { indexAt } from "#formats/recording/read-index.ts";
import { restoreEnding } from "#formats/recording/recording-settings.ts";
import { recoverRecording } from "#formats/recording/recover.ts";
import type { PlanCopy } from "#formats/recording/setup/plan-copy.ts";
import type { FlownPlan } from "#formats/recording/setup/plan-marks.ts";
import { type Periods, readFlownPlan } from "#formats/recording/setup/read-setup.ts";
import type { NewPlan } from "#formats/recording/setup/replace-plan.ts";
import type { ShowSettings } from "#model/shows/show-settings.ts";
import type { Player } from "#model/swarm/player.ts";
import { ShowKind, type ShowSummary, ShowSummarySchema } from "#proto";
import type { Deadline } from "#runtime/bus/deadline.ts";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { UNFINISHED_SUFFIX } from "#runtime/storage/atomic-file.ts";
import { noteChange } from "#runtime/storage/changes.ts";
import { discard, remove } from "#runtime/storage/discard.ts";
import { restoreReplaced } from "#runtime/storage/rename.ts";
import type { CheckpointContext } from "../checkpoints/checkpoint.ts";
import type { ShowExport, ShowStore, SummaryChange } from "../library/library.ts";
import { checkRevision, excerptOf, refuseWhileRecording } from "../library/refusals.ts";
import { FlightRecorder } from "../recorder/flight-recorder.ts";
import { Recorders, type RecordersCheckpoint } from "../recorder/recorders.ts";
import { type RecordingStats, statsOf } from "../recorder/recording-stats.ts";
import type { SetupMonitor } from "../recorder/setup-monitor.ts";
import { type RecordingImport, runImport } from "./import-recording.ts";
import { RECORDINGS_FOLDER, type RecordingFile, StoredRecording } from "./stored-recording.ts";
import { Unpacker } from "./unpacker.ts";

const EXTENSION = "mcap";
/** Recordings that take longer than this to read or recover appear after start-up. */
const START_UP_MS = { afterCrash: 3000, atTakeOver: 300 };

type Context = Pick<ServiceContext, "bus" | "log" | "problems"> & CheckpointContext;

/** The recordings on disk, and those being made. */
export class RecordingStore implements ShowStore {
  /** Resolves once every recording on disk is listed. */
  readonly read: Promise<void>;
  readonly monitor: SetupMonitor;
  readonly recorders: Recorders;
  readonly flightRecorder: FlightRecorder;
  /** Migrates a recording's plan before it is read. */
  beforeUse: (id: string) => Promise<void> = async () => {};
  readonly #context: Context;
  readonly #folder: string;
  readonly #files: Promise<string[]>;
  readonly #entries = new Map<string, StoredRecording>();
  readonly #listeners: Array<(id: string, playsDifferently: boolean) => void> = [];
  readonly #unpacker = new Unpacker();
  readonly #tasks = new Map<() => void, Promise<unknown>>();
  /** Each is read once, by whoever needs it first. */
  readonly #readings = new Map<string, Promise<void>>();
  #isClosing = false;

  static async open(context: Context): Promise<RecordingStore> {
    const store = new RecordingStore(context, await Recorders.openCheckpoint(context));
    const startUpMs = START_UP_MS[context.predecessors ? "atTakeOver" : "afterCrash"];
    await Promise.race([store.read, delay(startUpMs, undefined, { ref: false })]);
    context.every(HEARTBEAT_MS, () => void store.recorders.checkDisk());
    return store;
  }

  private constructor(context: Context, checkpoint: RecordersCheckpoint) {
    this.#context = context;
    this.#folder = join(context.data.path, RECORDINGS_FOLDER);
    this.recorders = new Recorders(context, checkpoint, {
      folder: this.#folder,
      pathOf: (id) => this.pathOf(id),
      entryOf: (id) => this.#entries.get(id),
      add: (id, label, stats) => this.#register(id, label, stats),
      update: async (id, stats) => {
        if (!stats) return this.#read(id);
        this.#entry(id).stats = stats;
        this.#changed(id, false);
      },
      onEnd: (id) => {
        if (!this.#isClosing) this.#unpacker.prepare();
        void this.#flushSettings(id);
        this.#changed(id, true);
      },
    });
    this.monitor = this.recorders.monitor;
    this.flightRecorder = new FlightRecorder(context, this.recorders);
    this.#files = this.#listFolder();
    this.read = this.#readFolder();
  }

  /** Reads a finished recording ahead of the others. Resolves whether or not there is one. */
  async untilListed(id: string): Promise<void> {
    const files = await this.#files;
    if (files.includes(`${id}.${EXTENSION}`)) await this.#readOnce(id);
  }

  pathOf(id: string): string {
    return join(this.#folder, `${id}.${EXTENSION}`);
  }

  list(): ShowSummary[] {
    return [...this.#entries.keys()].map((id) => this.#summaryOf(id));
  }

  summary(id: string): ShowSummary | undefined {
    return this.#entries.has(id) ? this.#summaryOf(id) : undefined;
  }

  /** Increases whenever a finished recording's file is replaced. 0 for any other show. */
  editionOf(id: string): number {
    return this.#entries.get(id)?.replacements ?? 0;
  }

  /** The file, with its plan migrated and no write in progress. */
  async fileOf(id: string): Promise<RecordingFile> {
    await this.beforeUse(id);
    return this.#withLock(id, ({ file }) => file);
  }

  /** The omissions besides those in its file. */
  omissionsOf(id: string): Omission[] {
    return this.#entry(id).file.omissions;
  }

  /** Its anchors and limits. */
  async setupOf(id: string): Promise<Periods> {
    return (await this.recorders.of(id)?.setupSummary()) ?? this.#entry(id).periods();
  }

  async flownPlanOf(id: string): Promise<FlownPlan | undefined> {
    const setupSummary = await this.recorders.of(id)?.setupSummary();
    return setupSummary ? setupSummary.flown : readFlownPlan((await this.fileOf(id)).path);
  }

  planCopyOf(id: string, name: string): Promise<PlanCopy<ArrayBuffer>> {
    return this.#entry(id).planCopy(name);
  }

  /** Only for a finished recording. Calls must not overlap. */
  replacePlan(id: string, plan: NewPlan | null): Promise<void> {
    return this.#untilClosing(recorderMessages.setPlanWhileStopping(), (signal) =>
      this.#withLock(id, (entry) => entry.replacePlan(plan, signal, () => this.#changed(id, true))),
    );
  }

  /** Only for a finished recording. */
  replaceLog(id: string, droneId: number, log: LogFile | null): Promise<void> {
    return this.#untilClosing(attachedLogMessages.attachLogWhileStopping(), (signal) =>
      this.#withLock(id, (entry) => entry.replaceLog(droneId, log, signal, () => this.#changed(id, true))),
    );
  }

  async start(name: string, source: RecordingSource, { isRehearsal = false } = {}): Promise<ShowSummary> {
    const id = randomUUID();
    await this.#context.data.admit();
    await this.recorders.start(id, name, source, isRehearsal);
    return this.#summaryOf(id);
  }

  async stop(id: string): Promise<ShowSummary> {
    this.flightRecorder.onStop(id);
    await this.recorders.stop(id);
    noteChange(this.pathOf(id));
    return this.#withLock(id, () => this.#summaryOf(id));
  }

  /** `path` is the file or a ZIP that holds it, and is not changed. A failure stores nothing. */
  async importFile(kind: RecordingFileKind, path: string, request: RecordingImport): Promise<ShowSummary> {
    const id = randomUUID();
    await this.#context.data.admit();
    const { stats, ...label } = await this.#untilClosing(recorderMessages.importWhileStopping(), (closing) =>
      runImport(kind, path, this.pathOf(id), { ...request, signal: AbortSignal.any([closing, request.signal]) }),
    );
    await this.#register(id, label, stats, await indexAt(this.pathOf(id)));
    if (!this.#isClosing) this.#unpacker.prepare();
    return this.#summaryOf(id);
  }

  update(id: string, change: SummaryChange, ifRevision: number | undefined, deadline: Deadline): Promise<ShowSummary> {
    return this.#withLock(id, async (entry) => {
      checkRevision(this.#summaryOf(id), ifRevision);
      await deadline.confirm();
      const label = {
        name: change.name ?? entry.label.name,
        cues: change.cues?.map(({ timeS, name }) => ({ timeS, name })) ?? entry.label.cues,
        revision: entry.label.revision + 1,
      };
      await entry.save({ label }, this.#isRecording(id));
      this.#changed(id, false);
      return this.#summaryOf(id);
    });
  }

  async settingsOf(id: string): Promise<ShowSettings> {
    return this.#entry(id).settings;
  }

  changeSettings(id: string, change: (settings: ShowSettings) => ShowSettings): Promise<ShowSettings> {
    return this.#withLock(id, async (entry) => {
      await entry.save(change(entry.settings), this.#isRecording(id));
      this.#changed(id, false);
      return entry.settings;
    });
  }

  remove(id: string, ifRevision: number | undefined): Promise<void> {
    return this.#withLock(id, async (entry) => {
      checkRevision(this.#summaryOf(id), ifRevision);
      refuseWhileRecording(this.#summaryOf(id), recorderMessages.stopThenDelete());
      await this.#context.data.storing(this.pathOf(id), () => remove(this.pathOf(id)));
      this.#entries.delete(id);
      this.#changed(id, true);
      await entry.discardAuxiliaryFiles();
    });
  }

  async openPlayer(id: string): Promise<Player> {
    refuseWhileRecording(this.#summaryOf(id), recorderMessages.stopThenOpen());
    return openRecording(this.pathOf(id), this.#unpacker.unpack);
  }

  async export(id: string, format: string): Promise<ShowExport> {
    if (format !== "" && format !== EXTENSION) {
      const reason = recorderMessages.recordingExportFormatUnknown({ format: excerptOf(format) });
      throw new RequestFailure(400, reason, { field: "format" });
    }
    // Export must work even if the migration cannot write.
    await this.beforeUse(id).catch(() => {});
    const body = await this.#withLock(id, (entry) => entry.export());
    return { contentType: "application/octet-stream", extension: EXTENSION, body };
  }

  onChange(listener: (id: string, playsDifferently: boolean) => void): void {
    this.#listeners.push(listener);
  }

  async close(): Promise<void> {
    this.#isClosing = true;
    for (const abort of this.#tasks.keys()) abort();
    await Promise.allSettled([this.recorders.close(), ...this.#tasks.values()]);
    await Promise.all(Array.from(this.#entries.values(), ({ mutex }) => mutex.run(() => {})));
    await this.#unpacker.close();
  }

  async #untilClosing<Result>(reason: CodedMessage, work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    if (this.#isClosing) throw new RequestFailure(503, reason);
    const closing = new AbortController();
    const abort = (): void => closing.abort(new RequestFailure(503, reason));
    const task = work(closing.signal);
    this.#tasks.set(abort, task);
    return task.finally(() => this.#tasks.delete(abort));
  }

  async #listFolder(): Promise<string[]> {
    await restoreReplaced(this.#folder);
    // The folder is made with the first recording. An unusable one is reported when a recording starts.
    const files = await readdir(this.#folder).catch(() => []);
    const leftovers = files.filter((file) => file.endsWith(UNFINISHED_SUFFIX));
    await Promise.all(leftovers.map((file) => discard(join(this.#folder, file))));
    return files;
  }

  async #readFolder(): Promise<void> {
    const files = await this.#files;
    await this.recorders.resumeInterrupted();
    this.flightRecorder.run();
    for (const file of files.filter((name) => name.endsWith(`.${EXTENSION}`))) {
      await this.#readOnce(file.slice(0, -EXTENSION.length - 1));
    }
  }

  async #readOnce(id: string): Promise<void> {
    if (!this.#readings.has(id) && !this.#entries.has(id) && !this.#isClosing) this.#readings.set(id, this.#read(id));
    await this.#readings.get(id);
  }

  async #read(id: string): Promise<void> {
    const path = this.pathOf(id);
    try {
      await restoreEnding(path);
      const index = await recoverRecording(path);
      await this.#register(id, index.contents, statsOf(index, index.fileBytes), index);
      await this.#flushSettings(id);
      if (!this.#isClosing) this.#unpacker.prepare();
    } catch (error) {
      this.#context.log.warn(`${path} cannot be read: ${messageOf(error)}.`);
      this.#context.data.noteUnreadable(path, true);
    }
  }

  /** Without `index`, it is being recorded. */
  async #register(
    id: string,
    { name, createdAtMs }: { name: string; createdAtMs: number },
    stats: RecordingStats,
    index?: RecordingIndex,
  ): Promise<void> {
    const about = { id, path: this.pathOf(id), name, createdAtMs, stats };
    // Its file was written in another thread.
    noteChange(about.path);
    const opened = await StoredRecording.open(this.#context.data, about, index);
    this.#entries.set(id, Object.assign(this.#entries.get(id) ?? opened, { stats }));
    this.#changed(id, false);
  }

  /** Looks the entry up again under the lock, since it may be deleted while the task waits. */
  async #withLock<Result>(id: string, task: (entry: StoredRecording) => Result | Promise<Result>): Promise<Result> {
    return this.#entry(id).mutex.run(() => task(this.#entry(id)));
  }

  async #flushSettings(id: string): Promise<void> {
    const entry = this.#entries.get(id);
    await entry?.mutex.run(async () => this.#isRecording(id) || entry.flushSettings());
  }

  #isRecording(id: string): boolean {
    return this.recorders.of(id) !== undefined;
  }

  #entry(id: string): StoredRecording {
    const entry = this.#entries.get(id);
    if (entry) return entry;
    throw new RequestFailure(404, recorderMessages.noSuchRecording({ id: excerptOf(id) }));
  }

  #summaryOf(id: string): ShowSummary {
    const { createdAtMs, stats, label } = this.#entry(id);
    const isRecording = this.#isRecording(id);
    return create(ShowSummarySchema, { id, kind: ShowKind.RECORDING, createdAtMs, isRecording, ...stats, ...label });
  }

  #changed(id: string, playsDifferently: boolean): void {
    for (const listener of this.#listeners) listener(id, playsDifferently);
  }
}
