import { mkdir, readdir, readFile, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { DroneName } from "#contract/api/import-schemas.ts";
import type { ShowStaging } from "#contract/api/staging-schemas.ts";
import { libraryMessages } from "#contract/messages/library.ts";
import { codedWarnings, warningFields } from "#contract/messages/warnings.ts";
import { codeOf } from "#core/errors/caught.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { Mutex } from "#core/time/mutex.ts";
import type { DocumentShow } from "#formats/show-document/show-document.ts";
import type { CurveShow, Track } from "#model/curves/section-pack.ts";
import type { ShowSettings } from "#model/shows/show-settings.ts";
import type { ShowSummary } from "#proto";
import { syncFolder, UNFINISHED_SUFFIX, writeAtomically } from "#runtime/storage/atomic-file.ts";
import type { DataFolder } from "#runtime/storage/data-folder.ts";
import { discard } from "#runtime/storage/discard.ts";
import { renamePatiently } from "#runtime/storage/rename.ts";
import { unreadableData } from "../library/refusals.ts";
import {
  type Audio,
  audioFileOf,
  readAudio,
  readInPieces,
  readNames,
  readSettings,
  SETTINGS_FILE,
  type StoredAudio,
  writeAudio,
  writeNames,
  writeSettings,
} from "./folder-files.ts";
import { FolderStaging } from "./folder-staging.ts";
import { DamagedLog, extendLog, isWorthRewriting, type LogExtent, readLog, writeLog } from "./key-log.ts";
import {
  type Description,
  describe,
  type Extras,
  firstVersion,
  logFileOf,
  MANIFEST_FILE,
  type Manifest,
  manifestText,
  nextGenerationOf,
  parseManifest,
  summaryOf,
  unusedFiles,
} from "./manifest.ts";
import { type StagingEntries, withRaisedRevisions, writeStaging } from "./staging-files.ts";
import { haveSameSections } from "./track-change.ts";
import { type KeyDifference, readUndo, writeUndo } from "./undo-log.ts";

export interface WrittenShow {
  description: Description;
  extent: LogExtent;
  extras?: Extras;
  staging?: StagingEntries;
  warnings?: CodedMessage[] | undefined;
  hasNotes?: boolean;
  filename?: string | undefined;
  /** Its file states its drones' ids. */
  hasOwnIds?: boolean;
}

/** Writes a new show's log at this path, and its other files beside it. */
export type LogWriter = (path: string) => Promise<WrittenShow>;

export async function writeShow(path: string, show: DocumentShow): Promise<WrittenShow> {
  const { names = [], placement, location, limits, fences, omissions, endsWithFlight, slots, dropZone, permit } = show;
  const folder = dirname(path);
  const audio = show.audioData && (await readAudio(show.audioData, show.audio ?? { filename: "audio", offsetS: 0 }));
  if (!audio && (show.audio || show.audioData)) throw new RequestFailure(400, libraryMessages.audioKindUnknown());
  if (audio) await writeAudio(folder, audio);
  await writeNames(folder, names);
  const hasNotes = Boolean(slots || dropZone || permit);
  if (hasNotes) await writeSettings(folder, { slots: slots?.toSorted((a, b) => a.slot - b.slot), dropZone, permit }, 0);
  return {
    description: describe(show),
    extent: await writeLog(path, show.tracks),
    extras: { placement, location, limits, fences, omissions, endsWithFlight, audio: audio?.info },
    staging: await writeStaging(folder, show.staging, show.dmxTakeData),
    warnings: codedWarnings(show),
    hasNotes,
  };
}

/** One show's folder. Changes are atomic. Hold `mutex` while calling its methods. */
export class ShowFolder {
  readonly mutex = new Mutex();
  /** The latest run of revisions that differ only by takes. */
  takeRevisions = { first: 0, last: -1 };
  summary: ShowSummary;
  readonly #data: DataFolder;
  readonly path: string;
  readonly staging: FolderStaging;
  #manifest: Manifest;
  #tracks: Track[] | undefined;
  /** Unset until they have been read. */
  cachedSettings: ShowSettings | undefined;

  private constructor(data: DataFolder, path: string, manifest: Manifest) {
    this.#data = data;
    this.path = path;
    this.#manifest = manifest;
    this.staging = new FolderStaging(data, this);
    this.summary = summaryOf(basename(path), manifest);
  }

  /** Reads only the manifest. Reports a problem and gives undefined if the show is damaged or from a newer version. */
  static async open(data: DataFolder, path: string): Promise<ShowFolder | undefined> {
    try {
      const folder = new ShowFolder(data, path, parseManifest(await readFile(join(path, MANIFEST_FILE), "utf8")));
      if ((await stat(folder.#logPath)).size < folder.#manifest.log.bytes) throw new DamagedLog("it is cut short");
      await folder.#sweep();
      return folder;
    } catch {
      data.noteUnreadable(path, true);
      return undefined;
    }
  }

  /** Writes a temporary folder, and renames it once it is complete. */
  static async create(data: DataFolder, path: string, write: LogWriter): Promise<ShowFolder> {
    const unfinished = path + UNFINISHED_SUFFIX;
    try {
      return await data.storing(path, async () => {
        const firstMade = await mkdir(unfinished, { recursive: true });
        const written = await write(join(unfinished, logFileOf(1)));
        const { description, extent, extras, staging, hasNotes, filename, warnings = [] } = written;
        const log = { generation: 1, ...extent };
        const manifest = {
          ...description,
          ...extras,
          staging,
          omissions: extras?.omissions ?? [],
          ...warningFields(warnings),
          ...(hasNotes && { hasNotes }),
          revision: 1,
          version: firstVersion(description.firstId, filename),
          createdAtMs: Date.now(),
          log,
        };
        await writeAtomically(join(unfinished, MANIFEST_FILE), manifestText(manifest));
        await renamePatiently(unfinished, path);
        await syncFolder(dirname(path));
        if (firstMade !== unfinished) await Promise.all([data.path, dirname(data.path)].map(syncFolder));
        return new ShowFolder(data, path, manifest);
      });
    } catch (error) {
      await Promise.all([unfinished, path].map(discard));
      throw error;
    }
  }

  /** Unset while its keys are only on disk. */
  get loaded(): CurveShow | undefined {
    return this.#tracks && this.#showWith(this.#tracks);
  }

  async load(): Promise<CurveShow> {
    try {
      this.#tracks ??= await readLog(this.#logPath, this.#manifest.log);
    } catch (error) {
      if (!(error instanceof DamagedLog || codeOf(error) === "ENOENT")) throw error;
      this.#data.noteUnreadable(this.path, true);
      throw unreadableData(this.path);
    }
    this.#data.noteUnreadable(this.path, false);
    return this.#showWith(this.#tracks);
  }

  unload(): void {
    this.staging.unload();
    this.#tracks = undefined;
  }

  get manifest(): Manifest {
    return this.#manifest;
  }

  get extras(): Extras {
    const { placement, location, limits, fences, omissions, endsWithFlight, audio } = this.#manifest;
    return { placement, location, limits, fences, omissions, endsWithFlight, audio };
  }

  /** The total shift of drone ids by renumbering. */
  get idShift(): number {
    return this.#manifest.nameShift ?? 0;
  }

  get editedRevision(): number | undefined {
    return this.#manifest.editedRevision;
  }

  names(): Promise<DroneName[]> {
    return readNames(this.path, this.idShift, this.#manifest.version.number);
  }

  async settings(): Promise<ShowSettings> {
    const path = join(this.path, SETTINGS_FILE);
    this.cachedSettings ??= await (this.#manifest.hasNotes
      ? readSettings(this.path, this.idShift).catch(() => undefined)
      : {});
    this.#data.noteUnreadable(path, !this.cachedSettings);
    if (!this.cachedSettings) throw unreadableData(path);
    return this.cachedSettings;
  }

  async saveSettings(settings: ShowSettings): Promise<void> {
    await this.#data.storing(this.path, () => writeSettings(this.path, settings, this.idShift));
    if (!this.#manifest.hasNotes) await this.#commit({ hasNotes: true });
    this.cachedSettings = settings;
  }

  async openAudio(audio: StoredAudio): Promise<AsyncIterable<Uint8Array>> {
    const path = join(this.path, audioFileOf(audio));
    return readInPieces(path, (await stat(path)).size);
  }

  /** Empty without audio. */
  async audioData(): Promise<Uint8Array[]> {
    const pieces: Uint8Array[] = [];
    if (this.#manifest.audio) for await (const piece of await this.openAudio(this.#manifest.audio)) pieces.push(piece);
    return pieces;
  }

  async setAudio(audio: Audio | undefined): Promise<void> {
    try {
      if (audio) await this.#data.storing(this.path, () => writeAudio(this.path, audio));
      await this.relabel({ audio: audio?.info });
    } finally {
      await this.#sweep();
    }
  }

  relabel(change: Partial<Pick<Description, "name" | "cues">> & Extras): Promise<void> {
    return this.#commit({ ...change, revision: this.#manifest.revision + 1 });
  }

  /** `write` stores any files that its change of the manifest names. Those that it no longer names are removed. */
  async revise(write: () => Promise<Partial<Manifest>>, tracks?: Track[]): Promise<void> {
    await this.#commit(await this.#data.storing(this.path, write), tracks);
    await this.#sweep();
  }

  /** `idShift` is what was added to every drone's id. */
  async save(
    show: CurveShow,
    extras: Extras & Pick<Manifest, "undoable" | "staging"> = {},
    idShift = 0,
  ): Promise<void> {
    const { tracks } = await this.load();
    const { log, revision, version, nameShift = 0 } = this.#manifest;
    const extent = await this.#data.storing(this.#logPath, () => extendLog(this.#logPath, log, tracks, show.tracks));
    const info = { ...describe(show), ...extras, nameShift: nameShift + idShift };
    if (idShift !== 0 || info.droneCount !== this.#manifest.droneCount) {
      info.staging = withRaisedRevisions(info.staging ?? this.#manifest.staging);
    }
    const edits = version.edits + (haveSameSections(tracks, show.tracks) ? 0 : 1);
    const edited = idShift === 0 && { editedRevision: revision + 1, version: { ...version, edits } };
    await this.#commit({ ...info, ...edited, revision: revision + 1, log: { ...log, ...extent } }, show.tracks);
    if (idShift !== 0) this.cachedSettings = undefined;
  }

  /** As `save`, and keeps the difference. `undone` is the revision that this one takes back. */
  async saveUndoably(show: CurveShow, difference: KeyDifference, staging: ShowStaging, undone?: number): Promise<void> {
    const earlier = this.#manifest.undoable?.filter(({ revision }) => revision !== undone) ?? [];
    const edit = { revision: this.#manifest.revision + 1, idShift: this.idShift };
    try {
      const undoable = await this.#data.storing(this.path, () => writeUndo(this.path, earlier, edit, difference));
      await this.save(show, { undoable, ...(await this.staging.write(staging)) });
    } finally {
      await this.#sweep();
    }
  }

  differenceOf(revision: number): Promise<KeyDifference> {
    return readUndo(this.path, this.#manifest.undoable ?? [], revision, this.idShift);
  }

  /** Compacts the key log if it needs that. */
  async compact(): Promise<void> {
    const tracks = this.#tracks;
    if (!tracks || !isWorthRewriting(this.#manifest.log, tracks)) return;
    const generation = nextGenerationOf(this.#manifest);
    const extent = await writeLog(join(this.path, logFileOf(generation)), tracks);
    await syncFolder(this.path);
    await this.#commit({ log: { generation, ...extent } });
    await this.#sweep();
  }

  async remove(): Promise<void> {
    const unfinished = this.path + UNFINISHED_SUFFIX;
    await this.#data.storing(this.path, async () => {
      await renamePatiently(this.path, unfinished).catch((error: NodeJS.ErrnoException) => {
        if (error.code !== "ENOENT") throw error;
      });
      await syncFolder(dirname(this.path));
    });
    this.#tracks = undefined;
    for (const path of [this.path, join(this.path, SETTINGS_FILE)]) this.#data.noteUnreadable(path, false);
    await discard(unfinished);
  }

  get #logPath(): string {
    return join(this.path, logFileOf(this.#manifest.log.generation));
  }

  #showWith(tracks: Track[]): CurveShow {
    const { name, cues, endsWithFlight } = this.#manifest;
    return { name, cues, tracks, ...(endsWithFlight && { endsWithFlight }) };
  }

  /** Updates the summary and the tracks together, so that no reader sees a revision with another's keys. */
  async #commit(change: Partial<Manifest>, tracks = this.#tracks): Promise<void> {
    const manifest = { ...this.#manifest, ...change };
    await this.#data.write(join(this.path, MANIFEST_FILE), manifestText(manifest));
    this.#manifest = manifest;
    this.#tracks = tracks;
    this.summary = summaryOf(this.summary.id, manifest);
  }

  async #sweep(): Promise<void> {
    const names = await readdir(this.path);
    const unfinished = names.filter((name) => name.endsWith(UNFINISHED_SUFFIX));
    for (const name of [...unfinished, ...unusedFiles(this.#manifest, names)]) await discard(join(this.path, name));
  }
}
