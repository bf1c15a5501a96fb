import { z } from "zod";
import { type RecordingSource, recordingRequest } from "#contract/api/show-schemas.ts";
import { caughtMessage } from "#contract/messages/general.ts";
import { recorderMessages } from "#contract/messages/recorder.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { durationSOf } from "#formats/recording/format.ts";
import { endsInHeader, indexAt } from "#formats/recording/read-index.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { discard } from "#runtime/storage/discard.ts";
import { Checkpoint, type CheckpointContext } from "../checkpoints/checkpoint.ts";
import { DiskMonitor } from "./disk-monitor.ts";
import { WITH_INDEX } from "./disk-space.ts";
import type { PreRoll } from "./pre-roll.ts";
import { type Beginning, Recorder } from "./recorder.ts";
import { clockReading } from "./recording-clock.ts";
import type { RecordingStats } from "./recording-stats.ts";
import { SetupMonitor } from "./setup-monitor.ts";
import type { WriterOptions } from "./write-session.ts";

/** The flight recorder's `automatic` records the live swarm too, so that it and a person never end each other's. */
const slot = z.enum([...recordingRequest.shape.source.unwrap().options, "automatic"]);
type Slot = z.infer<typeof slot>;

const label = z.object({ name: z.string(), createdAtMs: z.number() });
const underWay = z.array(
  z.object({ id: z.uuid(), source: slot, clock: clockReading.optional(), label: label.optional() }),
);
type UnderWay = z.infer<typeof underWay>[number];
export type RecordersCheckpoint = Checkpoint<z.infer<typeof underWay>>;

interface InProgress {
  id: string;
  label: z.infer<typeof label>;
  recorder: Recorder;
  /** Its length when it was resumed, if it was. */
  resumedAfterS: number | undefined;
  /** Resolves once the store has its final summary. */
  settled: Promise<void>;
}

/** What recordings in progress need of the store that lists them. */
interface RecordingList {
  folder: string;
  pathOf(id: string): string;
  entryOf(id: string): { stats: RecordingStats; label: { name: string } } | undefined;
  add(id: string, label: { name: string; createdAtMs: number }, stats: RecordingStats): Promise<void>;
  /** Without `stats`, it reads them from the file. */
  update(id: string, stats: RecordingStats | undefined): Promise<void>;
  onEnd(id: string): void;
}

type NewFile = Omit<WriterOptions, "path">;
type Context = Pick<ServiceContext, "bus" | "log" | "problems"> & CheckpointContext;

/** The recordings in progress, at most one per source and one automatic. They resume after a crash. */
export class Recorders {
  readonly monitor: SetupMonitor;
  readonly disk: DiskMonitor;
  isClosing = false;
  /** The automatic recording could not be started, or has ended for a failure. */
  onAutomaticFailure: () => void = () => {};
  isFlying: () => boolean = () => false;
  readonly #context: Context;
  readonly #checkpoint: RecordersCheckpoint;
  readonly #store: RecordingList;
  readonly #inProgress = new Map<Slot, InProgress>();
  #unresumedId: string | undefined;

  static openCheckpoint(context: Context): Promise<RecordersCheckpoint> {
    return Checkpoint.open(context, "recordings", underWay);
  }

  constructor(context: Context, checkpoint: RecordersCheckpoint, store: RecordingList) {
    this.#context = context;
    this.#checkpoint = checkpoint;
    this.#store = store;
    this.disk = new DiskMonitor(store.folder, context.problems);
    this.monitor = new SetupMonitor(context.bus);
  }

  get automaticId(): string | undefined {
    return this.#inProgress.get("automatic")?.id;
  }

  list(): Recorder[] {
    return Array.from(this.#inProgress.values(), ({ recorder }) => recorder);
  }

  of(id: string): Recorder | undefined {
    return this.#running(id)?.recorder;
  }

  /** A rehearsal's recording is marked as simulated from the start, and is not resumed after a crash. */
  async start(id: string, name: string, source: RecordingSource, isRehearsal: boolean): Promise<void> {
    if (this.isClosing) throw new RequestFailure(503, recorderMessages.recordWhileStopping());
    const running = this.#inProgress.get(source);
    if (running) {
      const reason = recorderMessages[`${source}AlreadyRecording`]({ name: running.label.name });
      throw new RequestFailure(409, reason, { recordingId: running.id });
    }
    if (isRehearsal) this.#unresumedId = id;
    await this.#record(id, source, { name, createdAtMs: Date.now(), isSimulated: isRehearsal });
    await Promise.all([this.#checkpoint.save(), this.checkDisk()]);
  }

  /** Never rejects: nobody waits for it, so a failure is a problem. */
  async startAutomatic(id: string, name: string, preRoll: PreRoll): Promise<void> {
    try {
      await this.#record(id, "automatic", { name, createdAtMs: Date.now(), isAutomatic: true }, { preRoll });
      await Promise.all([this.#checkpoint.save(), this.checkDisk()]);
    } catch (error) {
      this.disk.reportFailure(name, { isDiskFull: await this.disk.isFull(), reason: caughtMessage(error) });
    }
  }

  async stop(id: string): Promise<void> {
    const running = this.#running(id);
    const isInFlight = id === this.automaticId && this.isFlying();
    await running?.recorder.stop(this.isClosing, isInFlight ? recorderMessages.recordingEndedInFlight() : undefined);
    await running?.settled;
    await this.#checkpoint.save();
  }

  /** A recording that cannot be resumed is recovered, or reported as unreadable, when the folder is read. */
  async resumeInterrupted(): Promise<void> {
    const resume = (one: UnderWay): Promise<void> =>
      this.#resume(one).catch((err) => this.#context.log.error({ err, id: one.id }, "A recording could not go on."));
    await Promise.all((this.#checkpoint.interrupted ?? []).map(resume));
    this.#checkpoint.keep(() => {
      const running = [...this.#inProgress].flatMap(([source, { id, label, recorder }]) =>
        id === this.#unresumedId ? [] : { id, source, label, clock: recorder.clock.reading },
      );
      return running.length > 0 ? running : null;
    });
  }

  checkDisk(): Promise<void> {
    const rates = [...this.#inProgress.values()].map(({ id }) => {
      const { sizeBytes = 0, durationS = 0 } = this.#store.entryOf(id)?.stats ?? {};
      return (sizeBytes * WITH_INDEX) / Math.max(durationS, 1);
    });
    return this.disk.check(rates.length === 0 ? undefined : rates.reduce((sum, rate) => sum + rate));
  }

  /** Leaves the recordings unfinished, for a standby to go on with. */
  async handOver(): Promise<void> {
    this.isClosing = true;
    await Promise.all(this.list().map((recorder) => recorder.suspend()));
    await this.#checkpoint.handOver();
  }

  async close(): Promise<void> {
    this.isClosing = true;
    await Promise.allSettled([...this.#inProgress.values()].map(({ id }) => this.stop(id)));
    await this.#checkpoint.close();
  }

  /** Resolves once the store lists it. */
  #record(id: string, source: Slot, options: NewFile, beginning?: Beginning): Promise<void> {
    const path = this.#store.pathOf(id);
    const captured = source === "automatic" ? "live" : source;
    const recorder = new Recorder(this.#context.bus, this.monitor, captured, { ...options, path }, beginning);
    const listed = recorder.started.then((stats) => this.#store.add(id, options, stats));
    const settled = listed.then(
      () => this.#follow(id, source, recorder),
      () => this.#vacate(source, true),
    );
    const { name, createdAtMs } = options;
    const resumedAfterS = options.resumed && durationSOf(options.resumed);
    this.#inProgress.set(source, { id, label: { name, createdAtMs }, recorder, resumedAfterS, settled });
    return listed;
  }

  /** Skips a file that was finished just before the crash, and one of format 1, which is recovered instead. */
  async #resume({ id, source, clock, label }: UnderWay): Promise<void> {
    const path = this.#store.pathOf(id);
    if (label && (await endsInHeader(path))) {
      await discard(path);
      return this.#record(id, source, { ...label, isAutomatic: source === "automatic", lacksBeginning: true });
    }
    const { contents, unfinished } = await indexAt(path);
    if (!unfinished || !contents.hasSampleTimes || this.isClosing || this.#inProgress.has(source)) return;
    const { name, createdAtMs, isAutomatic = false } = contents;
    const reading = clock && (this.#context.predecessors?.adopt(clock) ?? clock);
    const lacksBeginning = unfinished.chunks.length === 0;
    await this.#record(
      id,
      source,
      { name, createdAtMs, isAutomatic, lacksBeginning, resumed: unfinished },
      { reading },
    );
    this.#reportResumed();
  }

  #reportResumed(): void {
    const { id, resumedAfterS } = [...this.#inProgress.values()].find((one) => one.resumedAfterS !== undefined) ?? {};
    const name = id === undefined ? undefined : this.#store.entryOf(id)?.label.name;
    const params = name === undefined ? undefined : { name, timeS: (resumedAfterS ?? 0).toFixed(1) };
    this.#context.problems.report("recordingResumed", params && { count: 1, params });
  }

  /** Keeps a recording's summary up to date until it has ended. */
  async #follow(id: string, source: Slot, recorder: Recorder): Promise<void> {
    this.disk.clearFailure();
    recorder.onProgress = (stats) => void this.#store.update(id, stats);
    const { stats, failure } = await recorder.ended;
    await this.#store.update(id, stats);
    if (failure) this.disk.reportFailure(this.#store.entryOf(id)?.label.name ?? "", failure);
    this.#vacate(source, failure !== undefined);
    this.#reportResumed();
    this.#store.onEnd(id);
  }

  #vacate(source: Slot, hasFailed: boolean): void {
    this.#inProgress.delete(source);
    if (hasFailed && source === "automatic") this.onAutomaticFailure();
  }

  #running(id: string): InProgress | undefined {
    return [...this.#inProgress.values()].find((running) => running.id === id);
  }
}
