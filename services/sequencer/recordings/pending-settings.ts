import { join } from "node:path";
import type { Omission } from "#contract/unchecked/omissions.ts";
import type { RecordingIndex } from "#formats/recording/format.ts";
import {
  label,
  type RecordingSettings,
  readSettings,
  recordingSettings,
  writeSettings,
} from "#formats/recording/recording-settings.ts";
import type { DataFolder, StoredDocument } from "#runtime/storage/data-folder.ts";
import { discard } from "#runtime/storage/discard.ts";

export const RECORDINGS_FOLDER = "recordings";
const FORMAT = 2;
/** Format 1 held only the name and the cues, permanently. */
const format1 = label.transform((old): RecordingSettings => ({ label: old }));

/**
 * One recording's settings. They are stored in its file, but are pending in `<id>.json` while the recorder is writing
 * that. The caller must not run two methods at once.
 */
export class PendingSettings {
  current: RecordingSettings;
  /** Those that are not in the recording's file yet. */
  pending: RecordingSettings;
  readonly #data: DataFolder;
  readonly #path: string;
  readonly #pendingPath: string;
  readonly #pendingFile: StoredDocument<RecordingSettings>;

  /** Without `index`, the file is being recorded, and has no settings. */
  static async open(data: DataFolder, id: string, path: string, index?: RecordingIndex): Promise<PendingSettings> {
    const name = join(RECORDINGS_FOLDER, `${id}.json`);
    const inFile = index ? await readSettings(path, index) : {};
    return new PendingSettings(
      data,
      path,
      name,
      await data.open(name, FORMAT, recordingSettings, { 1: format1 }),
      inFile,
    );
  }

  private constructor(
    data: DataFolder,
    path: string,
    pendingName: string,
    waiting: StoredDocument<RecordingSettings>,
    inFile: RecordingSettings,
  ) {
    this.#data = data;
    this.#path = path;
    this.#pendingPath = join(data.path, pendingName);
    this.#pendingFile = waiting;
    this.pending = waiting.initial ?? {};
    this.current = { ...inFile, ...this.pending };
  }

  /** Keeps a check, bake or export from passing while the pending file is unreadable. */
  get omissions(): Omission[] {
    return this.#isDamaged ? [{ code: "notesUnreadable", params: {} }] : [];
  }

  /**
   * Durable when it resolves, to the recording's new size if that was written. A 409 if the pending file is damaged.
   */
  async save(changed: RecordingSettings, isRecording: boolean): Promise<number | undefined> {
    // The pending file wins at the next start, so it must never be older than the recording's settings.
    if (isRecording || this.#hasPending || this.#isDamaged) {
      await this.#pendingFile.save({ ...this.pending, ...changed });
      this.pending = { ...this.pending, ...changed };
      this.current = { ...this.current, ...changed };
      return isRecording ? undefined : this.flush();
    }
    const sizeBytes = await this.#data.storing(this.#path, () => writeSettings(this.#path, changed));
    this.current = { ...this.current, ...changed };
    return sizeBytes;
  }

  /** Moves pending settings into the finished file, and resolves to its size. On failure they stay pending. */
  async flush(): Promise<number | undefined> {
    if (!this.#hasPending) return undefined;
    try {
      const sizeBytes = await this.#data.storing(this.#path, () => writeSettings(this.#path, this.pending));
      await this.#pendingFile.save({});
      this.pending = {};
      await discard(this.#pendingPath);
      return sizeBytes;
    } catch {
      // The data folder has reported the failure as a problem.
      return undefined;
    }
  }

  async remove(): Promise<void> {
    await discard(this.#pendingPath);
    this.#data.noteUnreadable(this.#pendingPath, false);
  }

  get #isDamaged(): boolean {
    return this.#data.isUnreadable(this.#pendingPath);
  }

  get #hasPending(): boolean {
    return Object.keys(this.pending).length > 0;
  }
}
