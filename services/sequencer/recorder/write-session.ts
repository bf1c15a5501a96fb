import { limitsInForce } from "#contract/api/limit-schemas.ts";
import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { recorderMessages } from "#contract/messages/recorder.ts";
import { updateFromWire } from "#contract/telemetry/aircraft-update.ts";
import { limitsCodec } from "#contract/wire/codecs.ts";
import { reasonOf } from "#core/errors/caught.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { Mutex } from "#core/time/mutex.ts";
import { type Attachment, packedAttachment } from "#formats/recording/attachments.ts";
import type { NewEvent } from "#formats/recording/event-log.ts";
import { type Body, CHUNK_LIMITS, CUT_SHORT } from "#formats/recording/format.ts";
import { type LightingEntry, RIGS_FOLDER } from "#formats/recording/lighting.ts";
import { problemEvents } from "#formats/recording/problem-events.ts";
import { RecordingWriter } from "#formats/recording/recording-writer.ts";
import { packRoster } from "#formats/recording/roster-codec.ts";
import { copyAttachment, keysAttachment } from "#formats/recording/setup/plan-attachments.ts";
import type { PlanCopy } from "#formats/recording/setup/plan-copy.ts";
import type { PlanMark } from "#formats/recording/setup/plan-marks.ts";
import { anchorIn } from "#formats/recording/setup/read-setup.ts";
import { SetupLog, type SetupSummary } from "#formats/recording/setup/setup-log.ts";
import { type StoredTerrain, storedTerrain } from "#formats/recording/setup/site-changes.ts";
import { lastProblemsIn } from "#formats/recording/statuses.ts";
import type { Problem, StageStatus } from "#proto";
import type { FlightEntry } from "./flight-monitor.ts";
import type { Captured } from "./frame-capture.ts";
import { type RecordingStats, statsOf } from "./recording-stats.ts";
import type { SetupChange } from "./setup-monitor.ts";

export interface WriterOptions {
  path: string;
  name: string;
  createdAtMs: number;
  /** Known before the first frame, as for a rehearsal. */
  isSimulated?: boolean;
  isAutomatic?: boolean;
  /** It goes on from a recording of which no frame was saved, so there is no place to mark the gap. */
  lacksBeginning?: boolean;
  /** What the file holds already, if the recording is resumed. */
  resumed?: Body | undefined;
}

export interface WriteFailure {
  isDiskFull: boolean;
  /** A system error's code, or why the thread crashed. */
  reason: string | CodedMessage;
}

export interface Outcome {
  /** Unset if the thread crashed, which leaves the file unfinished. */
  stats: RecordingStats | undefined;
  failure: WriteFailure | undefined;
}

export type Entry =
  | Captured
  | FlightEntry
  | LightingEntry
  | (Exclude<SetupChange, { kind: "terrain" }> & { atMs?: number })
  | { kind: "terrain"; terrain: StoredTerrain | null }
  | { kind: "mark"; mark: PlanMark };

export type LargePart =
  | { kind: "keys"; block: ArrayBuffer }
  | { kind: "copy"; copy: PlanCopy<string> }
  | { kind: "heights" | "rigFile"; bytes: Uint8Array };

/** Closes a chunk when frames pause. A steady feed closes it just before this. */
const FLUSH_AFTER_MS = CHUNK_LIMITS.spanMs + 100;

/** Writes one recording, a call at a time. A failed write ends it, and later calls resolve to undefined. */
export class WriteSession {
  readonly ended: Promise<Outcome>;
  readonly #writer: RecordingWriter;
  readonly #setup: SetupLog;
  readonly #onChunk: (stats: RecordingStats) => void;
  readonly #mutex = new Mutex();
  #onEnd: (outcome: Outcome) => void = () => {};
  #flushTimer: NodeJS.Timeout | undefined;
  #reportedChunks: number;
  #hasEnded = false;
  #problems: Problem[] = [];
  /** State's, as of those problems. Unknown for those that a resumed file holds. */
  #epoch: string | undefined;

  static async open(
    { path, resumed, lacksBeginning, ...label }: WriterOptions,
    onChunk: (stats: RecordingStats) => void,
  ): Promise<WriteSession> {
    const setup = resumed ? await SetupLog.resume(path, resumed) : new SetupLog();
    const problems = resumed ? await lastProblemsIn(path, resumed) : [];
    const writer = await (resumed ? RecordingWriter.resume(path, resumed) : RecordingWriter.create(path, label));
    writer.setup = setup;
    if (lacksBeginning) writer.addOmission({ code: "recordingLacksStart", params: {} });
    const session = new WriteSession(writer, setup, onChunk);
    session.#problems = problems;
    return session;
  }

  private constructor(writer: RecordingWriter, setup: SetupLog, onChunk: (stats: RecordingStats) => void) {
    this.#writer = writer;
    this.#setup = setup;
    this.#onChunk = onChunk;
    this.#reportedChunks = writer.body.chunks.length;
    this.ended = new Promise((resolve) => (this.#onEnd = resolve));
  }

  get stats(): RecordingStats {
    return statsOf(this.#writer.body, this.#writer.body.sizeBytes);
  }

  write(entry: Entry): Promise<void> {
    return this.#enqueue(async () => {
      const [writer, setup] = [this.#writer, this.#setup];
      switch (entry.kind) {
        case "frame":
          return this.#addFrame(entry);
        case "gap":
          return writer.markGap(entry.gap);
        case "roster":
          return writer.addMessage("roster", packRoster(entry.roster));
        case "aircraft":
        case "aircraftChanges":
          return writer.flight.addAircraft(entry.atMs, updateFromWire(entry.update));
        case "events":
          return this.#addEvents(entry.atMs, entry.events);
        case "status":
          writer.addMessage("status", entry.status);
          this.#addProblems(entry.atMs ?? 0, entry.status);
          return setup.setAnchor(anchorIn(entry.status));
        case "limits":
          return setup.setLimits(
            entry.limits && (limitsInForce.safeParse(limitsCodec.fromWire(entry.limits)).data ?? null),
          );
        case "terrain":
          return setup.setTerrain(storedTerrain.nullable().parse(entry.terrain));
        case "dmx":
        case "rig":
        case "showClock":
          return writer.addLighting(entry);
        case "mark":
          return setup.addMark(entry.mark);
      }
    });
  }

  /** Resolves to the attachment's name. It is compressed outside the queue, so that frames do not wait. */
  async attach(part: LargePart): Promise<string | undefined> {
    const attachment = await attachmentOf(part);
    return this.#enqueue(() => this.#writer.attach(attachment));
  }

  setupSummary(): Promise<SetupSummary | undefined> {
    return this.#enqueue(async () => this.#setup.summary());
  }

  flush(): Promise<void> {
    return this.#enqueue(() => this.#writer.flush());
  }

  /** `lack` says why the end of the flight is missing, if it is. */
  finish(lack: CodedMessage | undefined): Promise<void> {
    return this.#enqueue(async () => {
      await this.#writer.flush();
      await this.#end(this.#writer.body.chunks.length > 0 ? lack : undefined);
    });
  }

  #enqueue<Result>(task: () => Promise<Result>): Promise<Result | undefined> {
    return this.#mutex.run(async () => {
      try {
        return this.#hasEnded ? undefined : await task();
      } catch (error) {
        const failure = failureOf(error);
        const { recordingEndedOnFullDisk, recordingEndedOnError } = recorderMessages;
        await this.#end(
          failure.isDiskFull ? recordingEndedOnFullDisk() : recordingEndedOnError({ reason: failure.reason }),
          failure,
        );
        return undefined;
      }
    });
  }

  async #addFrame({ frame, isSimulated }: Extract<Entry, { kind: "frame" }>): Promise<void> {
    if (isSimulated) this.#writer.markSimulated();
    await this.#writer.addFrame(frame);
    this.#reportChunks();
    if (this.#writer.timeS >= SHOW_LIMITS.durationS) return this.#end(recorderMessages.recordingEndedAtLimit());
    this.#flushTimer ??= setTimeout(() => {
      this.#flushTimer = undefined;
      void this.#enqueue(() => this.#writer.flush().then(() => this.#reportChunks()));
    }, FLUSH_AFTER_MS);
  }

  #addProblems(atMs: number, { problems, epoch }: StageStatus): void {
    this.#addEvents(atMs, problemEvents(this.#problems, problems, epoch !== this.#epoch));
    this.#problems = problems;
    this.#epoch = epoch;
  }

  #addEvents(atMs: number, events: NewEvent[]): void {
    for (const event of events) this.#writer.flight.addEvent(atMs, event);
  }

  #reportChunks(): void {
    if (this.#writer.body.chunks.length === this.#reportedChunks) return;
    this.#reportedChunks = this.#writer.body.chunks.length;
    clearTimeout(this.#flushTimer);
    this.#flushTimer = undefined;
    this.#onChunk(this.stats);
  }

  /** `warning` says why it ends early, if it does. */
  async #end(warning: CodedMessage | undefined, failure?: WriteFailure): Promise<void> {
    this.#hasEnded = true;
    if (warning) this.#writer.addOmission(CUT_SHORT);
    try {
      const sizeBytes = await this.#writer.finish(warning ? [warning] : []);
      this.#onEnd({ stats: { ...this.stats, sizeBytes }, failure });
    } catch (error) {
      this.#onEnd({ stats: this.stats, failure: failure ?? failureOf(error) });
    }
  }
}

async function attachmentOf(part: LargePart): Promise<Attachment> {
  if (part.kind === "copy") return copyAttachment(part.copy);
  if (part.kind === "keys") return keysAttachment(part.block);
  return packedAttachment(part.kind === "heights" ? "heights" : RIGS_FOLDER, part.bytes);
}

function failureOf(error: unknown): WriteFailure {
  const reason = reasonOf(error);
  return { isDiskFull: reason === "ENOSPC" || reason === "EDQUOT", reason };
}
