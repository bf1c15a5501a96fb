import { randomUUID } from "node:crypto";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { DroneName, ShowExtras } from "#contract/api/import-schemas.ts";
import { libraryMessages } from "#contract/messages/library.ts";
import { codedWarnings } from "#contract/messages/warnings.ts";
import type { StoredOmission } from "#contract/unchecked/omissions.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { CurvePlayer } from "#model/curves/curve-player.ts";
import { renumber } from "#model/curves/renumber.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";
import { type FileLimits, omissionsOfFile, stageFencesFromShow } from "#model/limits/file-limits.ts";
import { type Motion, movedPlayer, UNPLACED } from "#model/shows/placement.ts";
import type { ShowSettings } from "#model/shows/show-settings.ts";
import type { Player } from "#model/swarm/player.ts";
import type { ShowSummary } from "#proto";
import type { Deadline } from "#runtime/bus/deadline.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { UNFINISHED_SUFFIX } from "#runtime/storage/atomic-file.ts";
import { discard } from "#runtime/storage/discard.ts";
import type { ExportOptions, ShowExport, ShowStore, SummaryChange } from "../library/library.ts";
import { checkRevision, excerptOf } from "../library/refusals.ts";
import { followDrones } from "./deleted-drones.ts";
import type { Audio, StoredAudio } from "./folder-files.ts";
import { type Manifest, plainCues } from "./manifest.ts";
import { documentExport, isSampledFormat, sampledExport } from "./show-export.ts";
import { type LogWriter, ShowFolder, writeShow } from "./show-folder.ts";
import { ShowPlacer } from "./show-placer.ts";
import { haveSameSections } from "./track-change.ts";

/** The picture waits for the library at a take-over. */
const OPENED_AT_ONCE = 32;

/** Enough for the show on stage, the one being edited and one more. */
const MOST_LOADED_SHOWS = 3;

type Context = Pick<ServiceContext, "bus" | "data" | "log">;

export type RevisedShow = { show: CurveShow; revision: number } & Pick<ShowFolder, "idShift" | "editedRevision">;

/** Stores the shows of curves, a folder each. Each show has its own lock. */
export class CurveStore implements ShowStore {
  readonly #context: Context;
  readonly #path: string;
  readonly placer: ShowPlacer;
  readonly #folders = new Map<string, ShowFolder>();
  /** An LRU cache of the shows whose keys are in memory, the least recently used first. */
  readonly #loaded = new Set<ShowFolder>();
  readonly #listeners: Array<(id: string, playsDifferently: boolean) => void> = [];

  private constructor(context: Context) {
    this.#context = context;
    this.#path = join(context.data.path, "shows");
    this.placer = new ShowPlacer(context.bus, () => {
      for (const [id, folder] of this.#folders) if (folder.extras.placement?.origin) this.#announce(id, true);
    });
  }

  static async open(context: Context): Promise<CurveStore> {
    const store = new CurveStore(context);
    const found = await readdir(store.#path, { withFileTypes: true }).catch(({ code }: NodeJS.ErrnoException) => {
      if (code !== "ENOENT" && code !== "ENOTDIR") context.data.noteUnreadable(store.#path, true);
      return [];
    });
    const names = found.flatMap((entry) => (entry.isFile() ? [] : entry.name));
    const open = async (name: string): Promise<void> => {
      const path = join(store.#path, name);
      const folder = name.endsWith(UNFINISHED_SUFFIX) ? await discard(path) : await ShowFolder.open(context.data, path);
      if (folder) store.#folders.set(name, folder);
    };
    while (names.length > 0) await Promise.all(names.splice(0, OPENED_AT_ONCE).map(open));
    return store;
  }

  list(): ShowSummary[] {
    return Array.from(this.#folders.values(), ({ summary }) => summary);
  }

  summary(id: string): ShowSummary | undefined {
    return this.#folders.get(id)?.summary;
  }

  add(show: CurveShow & ShowExtras): Promise<ShowSummary> {
    return this.addWritten((path) => writeShow(path, show));
  }

  async addWritten(write: LogWriter): Promise<ShowSummary> {
    const id = randomUUID();
    const folder = await ShowFolder.create(this.#context.data, join(this.#path, id), write);
    this.#folders.set(id, folder);
    this.#announce(id, false);
    return folder.summary;
  }

  /** A path for temporary files. Leftovers of a crash are removed at the next start. */
  scratchPath(): string {
    return join(this.#path, randomUUID() + UNFINISHED_SUFFIX);
  }

  async showOf(id: string): Promise<CurveShow> {
    return (await this.revisionOf(id)).show;
  }

  /** The current show and its revision. */
  async revisionOf(id: string): Promise<RevisedShow> {
    const folder = this.#folder(id);
    const withRevision = (show: CurveShow): RevisedShow => {
      const { summary, idShift, editedRevision } = folder;
      return { show, revision: summary.revision, idShift, editedRevision };
    };
    if (!folder.loaded) return this.withLock(id, undefined, () => this.#load(folder).then(withRevision));
    this.#markUsed(folder);
    return withRevision(folder.loaded);
  }

  /** The same, with its transform to the stage frame. Throws a 409 if its GPS origin has no anchor. */
  async placedRevisionOf(id: string): Promise<{ show: CurveShow; revision: number; motion: Motion }> {
    return this.withLock(id, undefined, async (folder) => {
      const motion = await this.placer.motionOf(folder.extras.placement);
      return { show: await this.#load(folder), revision: folder.summary.revision, motion };
    });
  }

  /** `change` must return a new show that shares unchanged tracks and sections: only the others are written. */
  edit(id: string, ifRevision: number | undefined, change: (show: CurveShow) => CurveShow): Promise<ShowSummary> {
    return this.editFolder(id, ifRevision, async (folder, show) => {
      const changed = change(show);
      await folder.save(changed, await followDrones(folder, show, changed));
      return folder.summary;
    });
  }

  /** For an edit that takes a while, or can be undone. `save` must save the show, or throw. */
  editFolder<Result>(
    id: string,
    ifRevision: number | undefined,
    save: (folder: ShowFolder, show: CurveShow) => Promise<Result>,
  ): Promise<Result> {
    return this.withLock(id, ifRevision, async (folder) => {
      const before = await this.#load(folder);
      const result = await save(folder, before);
      this.#announce(id, !haveSameSections(before.tracks, (await this.#load(folder)).tracks));
      this.#compactLater(id);
      return result;
    });
  }

  /** For what leaves the flight, and so the revision, as it is. */
  editManifest(
    id: string,
    ifRevision: number | undefined,
    change: (was: Manifest) => Partial<Manifest>,
  ): Promise<void> {
    return this.withLock(id, ifRevision, async (folder) => {
      const changed = change(folder.manifest);
      await folder.revise(async () => changed);
      this.#announce(id, false);
    });
  }

  manifestOf(id: string): Manifest | undefined {
    return this.#folders.get(id)?.manifest;
  }

  /** An edit that stores a take. It does not make an operator's `ifRevision` stale. */
  async storeTake(id: string, change: (show: CurveShow) => CurveShow): Promise<void> {
    const folder = this.#folder(id);
    const { revision } = await this.edit(id, undefined, change);
    const { first, last } = folder.takeRevisions;
    folder.takeRevisions = { first: last === revision - 1 ? first : revision - 1, last: revision };
  }

  update(id: string, change: SummaryChange, ifRevision: number | undefined, deadline: Deadline): Promise<ShowSummary> {
    return this.withLock(id, ifRevision, async (folder) => {
      const { name, cues, firstId, audioOffsetS } = change;
      const label = { name: name ?? folder.summary.name, cues: plainCues(cues ?? folder.summary.cues) };
      const { extras } = folder;
      if (audioOffsetS !== undefined) extras.audio = { ...audioOf(folder), offsetS: audioOffsetS };
      if (change.placement) {
        const was = extras.placement ?? UNPLACED;
        const { offsetCm = was.offsetCm, bearingDeg = was.bearingDeg, origin = was.origin } = change.placement;
        extras.placement = { offsetCm, bearingDeg, origin };
        await this.placer.motionOf(extras.placement);
      }
      const renumbered = firstId === undefined ? undefined : renumber(await this.#load(folder), firstId);
      await deadline.confirm();
      if (renumbered?.shift) {
        // A take in progress would be stored under the wrong drone.
        if (renumbered.show.tracks.some(({ sections }) => sections.some(({ isRecording }) => isRecording))) {
          throw new RequestFailure(409, libraryMessages.renumberWhileArmed({ name: label.name }));
        }
        await folder.save({ ...renumbered.show, ...label }, extras, renumbered.shift);
        this.#compactLater(id);
      } else await folder.relabel({ ...label, ...extras });
      this.#announce(id, Boolean(change.placement || renumbered?.shift));
      return folder.summary;
    });
  }

  async settingsOf(id: string): Promise<ShowSettings> {
    return this.#folder(id).cachedSettings ?? this.withLock(id, undefined, (folder) => folder.settings());
  }

  changeSettings(id: string, change: (settings: ShowSettings) => ShowSettings): Promise<ShowSettings> {
    return this.withLock(id, undefined, async (folder) => {
      const settings = await folder.settings();
      await folder.saveSettings({ ...settings, ...change(settings) });
      return folder.settings();
    });
  }

  namesOf(id: string): Promise<DroneName[]> {
    return this.withLock(id, undefined, (folder) => folder.names());
  }

  openAudio(id: string): Promise<{ info: StoredAudio; body: AsyncIterable<Uint8Array> }> {
    return this.withLock(id, undefined, async (folder) => {
      const info = audioOf(folder, 404);
      return { info, body: await folder.openAudio(info) };
    });
  }

  setAudio(id: string, audio: Audio | undefined, ifRevision: number | undefined): Promise<ShowSummary> {
    return this.withLock(id, ifRevision, async (folder) => {
      await folder.setAudio(audio);
      this.#announce(id, false);
      return folder.summary;
    });
  }

  /** The limits in the show's file, with fences in the stage frame. Empty for an unknown id. */
  fileLimitsOf(id: string): FileLimits {
    const { limits, fences } = this.#folders.get(id)?.extras ?? {};
    return { limits, fences: fences && stageFencesFromShow(fences, this.motionOf(id)) };
  }

  omissionsOf(id: string): StoredOmission[] {
    return omissionsOfFile(this.#folders.get(id)?.extras ?? {});
  }

  /** From the show's own frame to the stage. Unset while its GPS origin has no anchor. */
  motionOf(id: string): Motion | undefined {
    return this.placer.knownMotionOf(this.#folders.get(id)?.extras.placement);
  }

  remove(id: string, ifRevision: number | undefined): Promise<void> {
    return this.withLock(id, ifRevision, async (folder) => {
      await folder.remove();
      this.#loaded.delete(folder);
      this.#folders.delete(id);
      this.#announce(id, true);
    });
  }

  async openPlayer(id: string, wantedIds?: Uint16Array): Promise<Player> {
    const show = await this.showOf(id);
    return movedPlayer(new CurvePlayer(show, wantedIds), await this.#currentMotionOf(id));
  }

  async export(id: string, format: string, signal: AbortSignal, options: ExportOptions): Promise<ShowExport> {
    const { rateHz, own, omissions = [] } = options;
    if (format !== "" && format !== "json" && !isSampledFormat(format)) {
      const reason = libraryMessages.curveExportFormatUnknown({ format: excerptOf(format) });
      throw new RequestFailure(400, reason, { field: "format" });
    }
    const whole = await this.withLock(id, undefined, async (folder) => ({
      show: await this.#load(folder),
      names: await folder.names(),
      warnings: codedWarnings(folder.summary),
      staging: await folder.staging.readAll(isSampledFormat(format) ? ["pyro"] : undefined),
      extras: { ...folder.extras, omissions: [...(folder.extras.omissions ?? []), ...omissions] },
      dmxTakePath: isSampledFormat(format) ? undefined : (await folder.staging.dmxTakeFile())?.path,
      audioData: isSampledFormat(format) ? [] : await folder.audioData(),
    }));
    if (!isSampledFormat(format)) return documentExport(whole, own);
    return sampledExport(format, whole, await this.#currentMotionOf(id), signal, rateHz);
  }

  onChange(listener: (id: string, playsDifferently: boolean) => void): void {
    this.#listeners.push(listener);
  }

  async close(): Promise<void> {
    await Promise.all(Array.from(this.#folders.values(), ({ mutex }) => mutex.run(() => {})));
  }

  /** The caller must hold the show's lock. */
  async #load(folder: ShowFolder): Promise<CurveShow> {
    const show = await folder.load();
    this.#markUsed(folder);
    return show;
  }

  #markUsed(folder: ShowFolder): void {
    this.#loaded.delete(folder);
    this.#loaded.add(folder);
    if (this.#loaded.size <= MOST_LOADED_SHOWS) return;
    const [oldest] = this.#loaded;
    this.#loaded.delete(oldest);
    // Under its lock: an edit in progress compares sections by identity.
    void oldest.mutex.run(() => this.#loaded.has(oldest) || oldest.unload());
  }

  #currentMotionOf(id: string): Promise<Motion> {
    return this.placer.motionOf(this.#folder(id).extras.placement);
  }

  #compactLater(id: string): void {
    const folder = this.#folder(id);
    folder.mutex
      .run(() => folder.compact())
      .catch((error: unknown) => this.#context.log.warn({ err: error, id }, "A show could not be compacted."));
  }

  /** Checks existence and revision under the lock, since both may change while the task waits. */
  async withLock<Result>(
    id: string,
    ifRevision: number | undefined,
    task: (folder: ShowFolder) => Promise<Result>,
  ): Promise<Result> {
    return this.#folder(id).mutex.run(() => {
      const folder = this.#folder(id);
      const { first, last } = folder.takeRevisions;
      const isOnlyTakesBehind =
        last === folder.summary.revision && ifRevision !== undefined && ifRevision >= first && ifRevision < last;
      if (!isOnlyTakesBehind) checkRevision(folder.summary, ifRevision);
      return task(folder);
    });
  }

  #folder(id: string): ShowFolder {
    const folder = this.#folders.get(id);
    if (folder) return folder;
    throw new RequestFailure(404, libraryMessages.noSuchCurveShow({ id: excerptOf(id) }));
  }

  #announce(id: string, playsDifferently: boolean): void {
    for (const listener of this.#listeners) listener(id, playsDifferently);
  }
}

function audioOf({ extras: { audio }, summary }: ShowFolder, status = 409): StoredAudio {
  if (audio) return audio;
  throw new RequestFailure(status, libraryMessages.showHasNoAudio({ name: summary.name, id: summary.id }));
}
