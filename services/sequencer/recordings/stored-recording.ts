import { dirname } from "node:path";
import { transfer } from "comlink";
import type { Omission } from "#contract/unchecked/omissions.ts";
import { Mutex } from "#core/time/mutex.ts";
import type { RecordingIndex } from "#formats/recording/format.ts";
import {
  exportedFile,
  JOURNAL_SUFFIX,
  type Label,
  type RecordingSettings,
  restoreEnding,
} from "#formats/recording/recording-settings.ts";
import type { PlanCopy } from "#formats/recording/setup/plan-copy.ts";
import type { Periods } from "#formats/recording/setup/read-setup.ts";
import type { NewPlan } from "#formats/recording/setup/replace-plan.ts";
import { syncFolder, UNFINISHED_SUFFIX } from "#runtime/storage/atomic-file.ts";
import type { DataFolder } from "#runtime/storage/data-folder.ts";
import { discard } from "#runtime/storage/discard.ts";
import { replaceOpenFile } from "#runtime/storage/rename.ts";
import { Thread } from "#runtime/threads/thread.ts";
import type { RecordingStats } from "../recorder/recording-stats.ts";
import { PendingSettings } from "./pending-settings.ts";
import type { setupCalls } from "./setup-thread.ts";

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

/** One recording's file and its metadata. Hold `mutex` to write to it or export it. */
export class StoredRecording {
  readonly mutex = new Mutex();
  readonly createdAtMs: number;
  stats: RecordingStats;
  /** Increases whenever the file is replaced. */
  replacements = 0;
  readonly #data: DataFolder;
  readonly #path: string;
  readonly #firstName: string;
  readonly #settings: PendingSettings;
  #writes = 0;
  #periods: Promise<Periods> | undefined;

  /** Without `index`, it is being recorded. */
  static async open(data: DataFolder, about: Description, index?: RecordingIndex): Promise<StoredRecording> {
    return new StoredRecording(data, about, await PendingSettings.open(data, about.id, about.path, index));
  }

  private constructor(data: DataFolder, { path, name, createdAtMs, stats }: Description, settings: PendingSettings) {
    this.#data = data;
    this.#path = path;
    this.#firstName = name;
    this.#settings = settings;
    this.createdAtMs = createdAtMs;
    this.stats = stats;
  }

  get settings(): RecordingSettings {
    return this.#settings.current;
  }

  get label(): Label {
    return this.settings.label ?? { name: this.#firstName, cues: [], revision: 1 };
  }

  get file(): RecordingFile {
    return { path: this.#path, edition: this.#writes, omissions: this.#settings.omissions };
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

  async save(changed: RecordingSettings, isRecording: boolean): Promise<void> {
    this.#countWrite(await this.#settings.save(changed, isRecording));
  }

  /** Moves pending settings into the finished file. */
  async flushSettings(): Promise<void> {
    this.#countWrite(await this.#settings.flush());
  }

  /** Atomic: a crash leaves the old file, and open readers keep reading it. */
  async replacePlan(plan: NewPlan | null, signal: AbortSignal, onReplaced: () => void): Promise<void> {
    const path = this.#path;
    const outPath = path + UNFINISHED_SUFFIX;
    const transferList = plan?.copy?.tracks.flat() ?? [];
    try {
      await restoreEnding(path);
      const stats = await setupThread(signal).callOnce(
        "replacePlan",
        path,
        outPath,
        plan && transfer(plan, transferList),
      );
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
    return exportedFile(this.#path, this.stats.notes, this.#settings.pending, this.#settings.omissions);
  }

  /** Call after the recording's file is removed. */
  async discardAuxiliaryFiles(): Promise<void> {
    await Promise.all([this.#settings.remove(), discard(this.#path + JOURNAL_SUFFIX)]);
  }

  #countWrite(sizeBytes: number | undefined): void {
    if (sizeBytes === undefined) return;
    this.stats = { ...this.stats, sizeBytes };
    this.#writes++;
  }
}

function setupThread(signal?: AbortSignal): Thread<typeof setupCalls> {
  return new Thread(new URL("./setup-thread.js", import.meta.url), { signal });
}
