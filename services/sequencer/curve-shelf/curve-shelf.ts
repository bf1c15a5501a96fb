import { randomUUID } from "node:crypto";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { DroneName, ShowExtras } from "#contract/api/import-schemas.ts";
import { codedWarnings } from "#contract/messages/warnings.ts";
import type { StoredOmission } from "#contract/unchecked/omissions.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { Mutex } from "#core/time/mutex.ts";
import { CurvePlayer } from "#model/curves/curve-player.ts";
import { renumber } from "#model/curves/renumber.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";
import { type FileLimits, omissionsOfFile, stageFencesFromShow } from "#model/limits/file-limits.ts";
import type { Notes } from "#model/shows/notes.ts";
import { type Motion, UNPLACED } from "#model/shows/placement.ts";
import type { Player } from "#model/swarm/player.ts";
import type { ShowSummary } from "#proto";
import type { Deadline } from "#runtime/bus/deadline.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { UNFINISHED_SUFFIX } from "#runtime/storage/atomic-file.ts";
import { discard } from "#runtime/storage/discard.ts";
import type { Jobs } from "../jobs.ts";
import { checkRevision, type ExportOptions, type Shelf, type ShowExport, type SummaryChange } from "../shelf.ts";
import { documentExport } from "./document-export.ts";
import { plainCues } from "./manifest.ts";
import { exportableShow, isSampledFormat, sampledExport } from "./sampled-export.ts";
import { type LogWriter, ShowFolder, writeShow } from "./show-folder.ts";
import { ShowPlacer } from "./show-placer.ts";
import { ShowsInMemory } from "./shows-in-memory.ts";
import type { Audio, StoredAudio } from "./side-files.ts";
import { storeDocument, type Upload } from "./uploads.ts";

type Context = Pick<ServiceContext, "bus" | "data" | "log">;

interface Entry {
  folder: ShowFolder;
  mutex: Mutex;
  /** The revisions from the first to the last of these differ only by takes. */
  takes?: { first: number; last: number };
}

/** The shows that consist of curves, a folder each. The work on one show takes turns, and holds up no other. */
export class CurveShelf implements Shelf {
  readonly #context: Context;
  readonly #jobs: Jobs;
  readonly #path: string;
  readonly #placer: ShowPlacer;
  readonly #entries = new Map<string, Entry>();
  readonly #inMemory = new ShowsInMemory();
  readonly #listeners: Array<(id: string, playsDifferently: boolean) => void> = [];

  private constructor(context: Context, jobs: Jobs) {
    this.#context = context;
    this.#jobs = jobs;
    this.#path = join(context.data.path, "shows");
    this.#placer = new ShowPlacer(context.bus, () => {
      for (const [id, { folder }] of this.#entries) if (folder.extras.placement?.origin) this.#announce(id, true);
    });
  }

  static async open(context: Context, jobs: Jobs): Promise<CurveShelf> {
    const shelf = new CurveShelf(context, jobs);
    const found = await readdir(shelf.#path, { withFileTypes: true }).catch(({ code }: NodeJS.ErrnoException) => {
      if (code !== "ENOENT" && code !== "ENOTDIR") context.data.noteUnreadable(shelf.#path, true);
      return [];
    });
    for (const { name } of found.filter((entry) => !entry.isFile())) {
      const path = join(shelf.#path, name);
      const folder = name.endsWith(UNFINISHED_SUFFIX) ? await discard(path) : await ShowFolder.open(context.data, path);
      if (folder) shelf.#entries.set(name, { folder, mutex: new Mutex() });
    }
    return shelf;
  }

  list(): ShowSummary[] {
    return Array.from(this.#entries.values(), ({ folder }) => folder.summary);
  }

  summary(id: string): ShowSummary | undefined {
    return this.#entries.get(id)?.folder.summary;
  }

  add(show: CurveShow & ShowExtras, warnings: CodedMessage[] = []): Promise<ShowSummary> {
    return this.#create(warnings, (path) => writeShow(path, show));
  }

  addWritten(write: LogWriter): Promise<ShowSummary> {
    return this.#create([], write);
  }

  /** For a folder of work in progress. One that a kill leaves behind is removed at the next start. */
  scratchPath(): string {
    return join(this.#path, randomUUID() + UNFINISHED_SUFFIX);
  }

  /** Stores a show document as it arrives. */
  receive(upload: Upload): Promise<ShowSummary> {
    return this.#jobs.run("create", "", (report) => this.#create([], (path) => storeDocument(upload, path, report)));
  }

  async showOf(id: string): Promise<CurveShow> {
    return (await this.revisionOf(id)).show;
  }

  /** The show as it is now, with the revision that it is. */
  async revisionOf(id: string): Promise<{ show: CurveShow; revision: number; idShift: number }> {
    const entry = this.#entry(id);
    const { loaded, summary, idShift } = entry.folder;
    if (loaded) {
      this.#inMemory.noteUse(entry);
      return { show: loaded, revision: summary.revision, idShift };
    }
    return this.#inTurn(id, undefined, async (folder) => {
      const show = await this.#inMemory.load(entry);
      return { show, revision: folder.summary.revision, idShift: folder.idShift };
    });
  }

  /** The same, with where that revision stands. Throws a 409 if its GPS origin has no anchor. */
  async placedRevisionOf(id: string): Promise<{ show: CurveShow; revision: number; motion: Motion }> {
    return this.#inTurn(id, undefined, async (folder) => {
      const motion = await this.#placer.motionOf(folder.extras.placement);
      return { show: await this.#inMemory.load(this.#entry(id)), revision: folder.summary.revision, motion };
    });
  }

  /** `change` returns a new show that shares whatever it leaves alone; only the rest is written. It may throw. */
  edit(id: string, ifRevision: number | undefined, change: (show: CurveShow) => CurveShow): Promise<ShowSummary> {
    return this.#inTurn(id, ifRevision, async (folder) => {
      const entry = this.#entry(id);
      const before = await this.#inMemory.load(entry);
      const after = change(before);
      await folder.save(after);
      this.#inMemory.noteUse(entry);
      this.#announce(id, !haveSameSections(before, after));
      this.#compactLater(id);
      return folder.summary;
    });
  }

  /** An edit that stores a take. It is no operator's, so it makes nobody's edit stale. */
  async storeTake(id: string, change: (show: CurveShow) => CurveShow): Promise<void> {
    const entry = this.#entry(id);
    const { revision } = await this.edit(id, undefined, change);
    entry.takes = { first: entry.takes?.last === revision - 1 ? entry.takes.first : revision - 1, last: revision };
  }

  update(id: string, change: SummaryChange, ifRevision: number | undefined, deadline: Deadline): Promise<ShowSummary> {
    return this.#inTurn(id, ifRevision, async (folder) => {
      const { name, cues, firstId, audioOffsetS } = change;
      const label = { name: name ?? folder.summary.name, cues: plainCues(cues ?? folder.summary.cues) };
      const { extras } = folder;
      if (audioOffsetS !== undefined) extras.audio = { ...audioOf(folder), offsetS: audioOffsetS };
      if (change.placement) {
        const was = extras.placement ?? UNPLACED;
        const { offsetCm = was.offsetCm, bearingDeg = was.bearingDeg, origin = was.origin } = change.placement;
        extras.placement = { offsetCm, bearingDeg, origin };
        await this.#placer.motionOf(extras.placement);
      }
      const renumbered =
        firstId === undefined ? undefined : renumber(await this.#inMemory.load(this.#entry(id)), firstId);
      await deadline.confirm();
      if (renumbered?.shift) {
        // Keys that are on their way would land in another drone's section.
        if (renumbered.show.tracks.some(({ sections }) => sections.some(({ isRecording }) => isRecording))) {
          throw new RequestFailure(409, `"${label.name}" has sections that record. Turn that off, then renumber it.`);
        }
        await folder.save({ ...renumbered.show, ...label }, extras, renumbered.shift);
        this.#compactLater(id);
      } else await folder.relabel({ ...label, ...extras });
      this.#announce(id, Boolean(change.placement || renumbered?.shift));
      return folder.summary;
    });
  }

  async notesOf(id: string): Promise<Notes> {
    return this.#entry(id).folder.knownNotes ?? this.#inTurn(id, undefined, (folder) => folder.notes());
  }

  changeNotes(id: string, change: (notes: Notes) => Notes): Promise<Notes> {
    return this.#inTurn(id, undefined, async (folder) => {
      const notes = await folder.notes();
      await folder.saveNotes({ ...notes, ...change(notes) });
      return folder.notes();
    });
  }

  namesOf(id: string): Promise<DroneName[]> {
    return this.#inTurn(id, undefined, (folder) => folder.names());
  }

  openAudio(id: string): Promise<{ facts: StoredAudio; body: AsyncIterable<Uint8Array> }> {
    return this.#inTurn(id, undefined, async (folder) => {
      const facts = audioOf(folder, 404);
      return { facts, body: await folder.openAudio(facts) };
    });
  }

  setAudio(id: string, audio: Audio | undefined, ifRevision: number | undefined): Promise<ShowSummary> {
    return this.#inTurn(id, ifRevision, async (folder) => {
      await folder.setAudio(audio);
      this.#announce(id, false);
      return folder.summary;
    });
  }

  /** Empty for an id that is not on this shelf. Fences that move with the show are where it stands now. */
  fileLimitsOf(id: string): FileLimits {
    const { limits, fences } = this.#entries.get(id)?.folder.extras ?? {};
    return { limits, fences: fences && stageFencesFromShow(fences, this.motionOf(id)) };
  }

  omissionsOf(id: string): StoredOmission[] {
    return omissionsOfFile(this.#entries.get(id)?.folder.extras ?? {});
  }

  /** From the show's own frame to the stage. Unset while its GPS origin has no anchor. */
  motionOf(id: string): Motion | undefined {
    return this.#placer.knownMotionOf(this.#entries.get(id)?.folder.extras.placement);
  }

  remove(id: string, ifRevision: number | undefined): Promise<void> {
    return this.#inTurn(id, ifRevision, async (folder) => {
      await folder.remove();
      this.#inMemory.forget(this.#entry(id));
      this.#entries.delete(id);
      this.#announce(id, true);
    });
  }

  async openPlayer(id: string): Promise<Player> {
    const show = await this.showOf(id);
    return (await this.#placerOf(id))(new CurvePlayer(show));
  }

  async export(
    id: string,
    format: string,
    signal: AbortSignal,
    { rateHz, own = {} }: ExportOptions = {},
  ): Promise<ShowExport> {
    if (format !== "" && format !== "json" && !isSampledFormat(format)) {
      throw new RequestFailure(
        400,
        `format is ${JSON.stringify(format.slice(0, 80))}. A show of curves exports as json, skybrush-csv or vviz.`,
      );
    }
    const whole = await this.#inTurn(id, undefined, async (folder) => ({
      show: await this.#inMemory.load(this.#entry(id)),
      names: await folder.names(),
      warnings: codedWarnings(folder.summary),
      extras: folder.extras,
      audioData: isSampledFormat(format) ? [] : await folder.audioData(),
    }));
    if (!isSampledFormat(format)) return documentExport(whole, own);
    return sampledExport(format, exportableShow(whole.show, whole.names, await this.#placerOf(id)), signal, rateHz);
  }

  onChange(listener: (id: string, playsDifferently: boolean) => void): void {
    this.#listeners.push(listener);
  }

  async close(): Promise<void> {
    await Promise.all(Array.from(this.#entries.values(), ({ mutex }) => mutex.run(() => {})));
  }

  async #create(warnings: CodedMessage[], write: LogWriter): Promise<ShowSummary> {
    const id = randomUUID();
    const folder = await ShowFolder.create(this.#context.data, join(this.#path, id), warnings, write);
    this.#entries.set(id, { folder, mutex: new Mutex() });
    this.#announce(id, false);
    return folder.summary;
  }

  #placerOf(id: string): Promise<(own: Player) => Player> {
    return this.#placer.playerPlacerOf(this.#entry(id).folder.extras.placement);
  }

  #compactLater(id: string): void {
    const { mutex, folder } = this.#entry(id);
    mutex
      .run(() => folder.compact())
      .catch((error: unknown) => this.#context.log.warn({ err: error, id }, "A show could not be compacted."));
  }

  /** The show may be deleted or edited while a task waits, so both are checked once its turn has come. */
  async #inTurn<Result>(
    id: string,
    ifRevision: number | undefined,
    task: (folder: ShowFolder) => Promise<Result>,
  ): Promise<Result> {
    return this.#entry(id).mutex.run(() => {
      const { folder, takes } = this.#entry(id);
      const { first = 0, last = -1 } = takes ?? {};
      const isOnlyTakesBehind =
        last === folder.summary.revision && ifRevision !== undefined && ifRevision >= first && ifRevision < last;
      if (!isOnlyTakesBehind) checkRevision(folder.summary, ifRevision);
      return task(folder);
    });
  }

  #entry(id: string): Entry {
    const entry = this.#entries.get(id);
    if (entry) return entry;
    throw new RequestFailure(
      404,
      `There is no show of curves ${JSON.stringify(id.slice(0, 80))}. GET /shows lists them.`,
    );
  }

  #announce(id: string, playsDifferently: boolean): void {
    for (const listener of this.#listeners) listener(id, playsDifferently);
  }
}

function audioOf({ extras: { audio }, summary }: ShowFolder, status = 409): StoredAudio {
  if (audio) return audio;
  throw new RequestFailure(status, `"${summary.name}" has no audio. Give it some with PUT /shows/${summary.id}/audio.`);
}

function haveSameSections({ tracks: a }: CurveShow, { tracks: b }: CurveShow): boolean {
  return a.length === b.length && a.every(({ sections }, track) => sections === b[track].sections);
}
