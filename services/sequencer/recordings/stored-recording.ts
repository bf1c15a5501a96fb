import { dirname, join } from "node:path";
import { transfer } from "comlink";
import type { Omission } from "#contract/unchecked/omissions.ts";
import { Mutex } from "#core/time/mutex.ts";
import type { LogFile } from "#formats/recording/attached-logs/attached-log.ts";
import type { RecordingIndex } from "#formats/recording/format.ts";
import {
  exportedFile,
  JOURNAL_SUFFIX,
  type Label,
  label,
  type RecordingSettings,
  readSettings,
  recordingSettings,
  restoreEnding,
  writeSettings,
} from "#formats/recording/recording-settings.ts";
import type { PlanCopy } from "#formats/recording/setup/plan-copy.ts";
import type { Periods } from "#formats/recording/setup/read-setup.ts";
import type { NewPlan } from "#formats/recording/setup/replace-plan.ts";
import { syncFolder, UNFINISHED_SUFFIX } from "#runtime/storage/atomic-file.ts";
import type { DataFolder, StoredDocument } from "#runtime/storage/data-folder.ts";
import { discard } from "#runtime/storage/discard.ts";
import { replaceOpenFile } from "#runtime/storage/rename.ts";
import { Thread } from "#runtime/threads/thread.ts";
import type { RecordingStats } from "../recorder/recording-stats.ts";
import type { setupCalls } from "./setup-thread.ts";

export const RECORDINGS_FOLDER = "recordings";
const FORMAT = 2;
/** Format 1 held only the name and the cues, permanently. */
const format1 = label.transform((old): RecordingSettings => ({ label: old }));

export interface RecordingFile {
  path: string;
  /** Increases whenever its bytes change. */
  edition: number;
  /** The omissions besides those in the file. */
  omissions: Omission[];
}

interface Description {
  id: string;
  path: string;
  name: string;
  createdAtMs: number;
  stats: RecordingStats;
}

/**
 * One recording's file and its settings. These are stored in the file, but are pending in `<id>.json` while the recorder
 * is writing that. Hold `mutex` to write to it or export it.
 */
export class StoredRecording {
  readonly mutex = new Mutex();
  readonly createdAtMs: number;
  stats: RecordingStats;
  settings: RecordingSettings = {};
  /** Increases whenever the file is replaced. */
  replacements = 0;
  readonly #data: DataFolder;
  readonly #path: string;
  readonly #firstName: string;
  readonly #pendingPath: string;
  readonly #pendingFile: StoredDocument<RecordingSettings>;
  #pending: RecordingSettings;
  #writes = 0;
  #periods: Promise<Periods> | undefined;

  /** Without `index`, it is being recorded, and its file has no settings. */
  static async open(data: DataFolder, about: Description, index?: RecordingIndex): Promise<StoredRecording> {
    const inFile = index ? await readSettings(about.path, index) : {};
    const pendingFile = await data.open(pendingNameOf(about.id), FORMAT, recordingSettings, { 1: format1 });
    const recording = new StoredRecording(data, about, pendingFile);
    recording.settings = { ...inFile, ...pendingFile.initial };
    return recording;
  }

  private constructor(data: DataFolder, about: Description, pendingFile: StoredDocument<RecordingSettings>) {
    this.#data = data;
    this.#path = about.path;
    this.#firstName = about.name;
    this.#pendingPath = join(data.path, pendingNameOf(about.id));
    this.#pendingFile = pendingFile;
    this.#pending = pendingFile.initial ?? {};
    this.createdAtMs = about.createdAtMs;
    this.stats = about.stats;
  }

  get label(): Label {
    return this.settings.label ?? { name: this.#firstName, cues: [], revision: 1 };
  }

  /** An unreadable pending file is an omission, so that no check, bake or export passes without it. */
  get file(): RecordingFile {
    const omissions: Omission[] = this.#isPendingDamaged ? [{ code: "notesUnreadable", params: {} }] : [];
    return { path: this.#path, edition: this.#writes, omissions };
  }

  /** Its anchors and limits. They are read once. */
  periods(): Promise<Periods> {
    this.#periods ??= setupThread().callOnce("readPeriods", this.#path);
    return this.#periods.catch((error: unknown) => {
      this.#periods = undefined;
      throw error;
    });
  }

  planCopy(name: string): Promise<PlanCopy<ArrayBuffer>> {
    return setupThread().callOnce("readCopyOfPlan", this.#path, name);
  }

  /** Durable when it resolves. A 409 if the pending file is damaged. */
  async save(changed: RecordingSettings, isRecording: boolean): Promise<void> {
    // The pending file wins at the next start, so it must never be older than the recording's settings.
    if (isRecording || this.#hasPending || this.#isPendingDamaged) {
      await this.#pendingFile.save({ ...this.#pending, ...changed });
      this.#pending = { ...this.#pending, ...changed };
    } else await this.#writeSettings(changed);
    this.settings = { ...this.settings, ...changed };
    if (!isRecording) await this.flushSettings();
  }

  /** Moves pending settings into the finished file. On failure they stay pending. */
  async flushSettings(): Promise<void> {
    if (!this.#hasPending) return;
    try {
      await this.#writeSettings(this.#pending);
      await this.#pendingFile.save({});
      this.#pending = {};
      await discard(this.#pendingPath);
    } catch {
      // The data folder has reported the failure as a problem.
    }
  }

  replacePlan(plan: NewPlan | null, signal: AbortSignal, onReplaced: () => void): Promise<void> {
    const transferred = plan && transfer(plan, plan.copy?.tracks.flat() ?? []);
    return this.#replace(
      (outPath) => setupThread(signal).callOnce("replacePlan", this.#path, outPath, transferred),
      onReplaced,
    );
  }

  replaceLog(droneId: number, log: LogFile | null, signal: AbortSignal, onReplaced: () => void): Promise<void> {
    return this.#replace(
      (outPath) => setupThread(signal).callOnce("replaceLog", this.#path, outPath, droneId, log),
      onReplaced,
    );
  }

  /** Atomic: a crash leaves the old file, and open readers keep reading it. */
  async #replace(writeCopy: (outPath: string) => Promise<RecordingStats>, onReplaced: () => void): Promise<void> {
    const path = this.#path;
    const outPath = path + UNFINISHED_SUFFIX;
    try {
      await restoreEnding(path);
      const stats = await writeCopy(outPath);
      await this.#data.storing(path, () => replaceOpenFile(outPath, path));
      this.stats = stats;
      this.replacements++;
      this.#writes++;
      this.#periods = undefined;
      onReplaced();
      await syncFolder(dirname(path));
    } finally {
      await discard(outPath);
    }
  }

  export(): Promise<AsyncIterable<Uint8Array>> {
    return exportedFile(this.#path, this.stats.notes, this.#pending, this.file.omissions);
  }

  /** Call after the recording's file is removed. */
  async discardAuxiliaryFiles(): Promise<void> {
    await Promise.all([this.#pendingPath, this.#path + JOURNAL_SUFFIX].map(discard));
    this.#data.noteUnreadable(this.#pendingPath, false);
  }

  get #isPendingDamaged(): boolean {
    return this.#data.isUnreadable(this.#pendingPath);
  }

  get #hasPending(): boolean {
    return Object.keys(this.#pending).length > 0;
  }

  async #writeSettings(settings: RecordingSettings): Promise<void> {
    const sizeBytes = await this.#data.storing(this.#path, () => writeSettings(this.#path, settings));
    this.stats = { ...this.stats, sizeBytes };
    this.#writes++;
  }
}

function pendingNameOf(id: string): string {
  return join(RECORDINGS_FOLDER, `${id}.json`);
}

export function setupThread(signal?: AbortSignal): Thread<typeof setupCalls> {
  return new Thread(new URL("./setup-thread.js", import.meta.url), { signal });
}
