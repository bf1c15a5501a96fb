import { batch, computed, signal } from "@preact/signals";
import { ApiError } from "#client/http.ts";
import type { KeyEditResult, RevisedSection, TrackList } from "#contract/api/editing-schemas.ts";
import { fits } from "#model/curves/key-change.ts";
import { type EditContext, type EditJob, type Job, joined, type SaveFailure } from "./edit-jobs.ts";
import {
  type Edit,
  type EditingApi,
  relocate,
  renumberEdit,
  type Saved,
  saveEdit,
  sectionAfter,
  type Tracks,
} from "./edits.ts";
import { type Direction, History } from "./history.ts";
import { type Choice, choiceAfter, followChoice, tracksAfter } from "./outline.ts";

class TargetGone extends Error {}

/**
 * One station's editing of one show, with optimistic concurrency. It shows `revision` plus its own pending edits, and
 * every save names that revision. A newer revision is loaded only while no edit is pending and `hold` is not active, so
 * an edit is never based on a revision that its author has not seen.
 */
export class EditSession {
  readonly showId: string;
  readonly history = new History();
  readonly revision = signal(-1);
  /** Undefined until they have been read. */
  readonly tracks = signal<Tracks | undefined>();
  readonly choice = signal<Choice | undefined>();
  readonly saveFailure = signal<SaveFailure | undefined>();
  /** An undo or redo that could overwrite someone else's work, and waits for an answer. */
  readonly question = signal<Direction | undefined>();
  readonly readError = signal<unknown>();
  /** How much the last edit changed, if the sequencer made it. */
  readonly result = signal<KeyEditResult | undefined>();
  readonly #jobs = signal<Job[]>([]);
  readonly #saved = signal<{ track: number; section: RevisedSection } | undefined>();
  readonly isSaving = computed(() => this.#jobs.value.length > 0);
  /** The chosen section, with pending edits applied. Undefined until it has been read. */
  readonly section = computed(() => {
    const saved = this.#saved.value;
    const choice = this.choice.value;
    if (!saved || saved.track !== choice?.track || saved.section.droneId !== choice.droneId) return undefined;
    const edits = this.#jobs.value.flatMap((job) => ("edit" in job ? [job.edit] : []));
    return edits.reduce((section, edit) => sectionAfter(section, saved.track, edit), saved.section);
  });
  readonly #api: EditingApi;
  #holds = 0;
  /** As the track list of `revision` gave it. */
  #idShift = 0;
  #announcedRevision = -1;
  #mustRead = true;
  #jobInFlight: Job | undefined;
  #work: Promise<void> | undefined;

  constructor(api: EditingApi, showId: string) {
    this.#api = api;
    this.showId = showId;
  }

  /** Call it with the show's latest revision from the library. Resolves when the queue is empty. */
  follow(revision: number): Promise<void> {
    this.#announcedRevision = revision;
    return this.#processQueue();
  }

  /** Defers others' changes during a drag, or while something is typed. Returns a function that releases the hold. */
  hold(): () => void {
    this.#holds++;
    return () => {
      this.#holds--;
      void this.#processQueue();
    };
  }

  get isHeld(): boolean {
    return this.#holds > 0;
  }

  readAgain(): Promise<void> {
    this.#mustRead = true;
    return this.#processQueue();
  }

  choose(choice: Choice | undefined): Promise<void> {
    this.choice.value = choice;
    if (this.saveFailure.value?.field) this.saveFailure.value = undefined;
    return this.#processQueue();
  }

  edit(edit: Edit, context: EditContext = {}): Promise<void> {
    const job = { edit, ...context };
    const saveFailure = this.saveFailure.value;
    if (job.gesture && saveFailure?.unsaved.at(-1)?.gesture === job.gesture) {
      // The rest of a refused drag is added to the unsaved edits.
      this.saveFailure.value = { ...saveFailure, unsaved: joined(saveFailure.unsaved, job) };
      return this.#processQueue();
    }
    if (saveFailure?.field || saveFailure?.unsaved.length === 0) this.saveFailure.value = undefined;
    const jobs = this.#jobs.value;
    this.#jobs.value = jobs.at(-1) === this.#jobInFlight ? [...jobs, job] : joined(jobs, job);
    return this.#processQueue();
  }

  take(direction: Direction, isConfirmed = false): Promise<void> {
    this.#jobs.value = [...this.#jobs.value, { direction, isConfirmed }];
    return this.#processQueue();
  }

  /** Makes the unsaved edits again, on the version that is shown now. */
  async applyAgain(): Promise<void> {
    await this.#processQueue();
    const unsaved = this.saveFailure.value?.unsaved ?? [];
    this.saveFailure.value = undefined;
    this.#jobs.value = [...this.#jobs.value, ...unsaved.map(({ edit }) => ({ edit }))];
    await this.#processQueue();
  }

  #processQueue(): Promise<void> {
    this.#work ??= Promise.resolve().then(() => this.#drainQueue());
    return this.#work;
  }

  async #drainQueue(): Promise<void> {
    for (;;) {
      const [job] = this.#jobs.value;
      if (job) await this.#run(job);
      else if (!this.#wantsToRead() || !(await this.#read())) break;
    }
    this.#work = undefined;
  }

  #wantsToRead(): boolean {
    if (this.#mustRead || this.#announcedRevision > this.revision.value) return this.#holds === 0;
    return this.choice.value?.droneId !== undefined && !this.section.value;
  }

  /** False if it failed. */
  async #read(): Promise<boolean> {
    try {
      const chosen = this.choice.value;
      const isCurrent = !this.#mustRead && this.#announcedRevision <= this.revision.value;
      const known = isCurrent ? this.tracks.value : undefined;
      const list: TrackList = known
        ? { revision: this.revision.value, tracks: known, idShift: this.#idShift }
        : await this.#api.getTracks(this.showId);
      const { idShift = 0 } = list;
      const shift = this.tracks.value ? idShift - this.#idShift : 0;
      const renumbered = chosen?.droneId === undefined ? chosen : { ...chosen, droneId: chosen.droneId + shift };
      const choice = renumbered && followChoice(renumbered, this.tracks.value ?? [], list.tracks);
      const section = choice?.droneId === undefined ? undefined : await this.#fetch(choice.track, choice.droneId);
      const isNewer = list.revision !== this.revision.value;
      this.#mustRead = (section && section.revision !== list.revision) || (isNewer && this.#isBusy());
      if (this.#mustRead || this.choice.value !== chosen) return true;
      batch(() => {
        if (this.#hasNewerEdits(list)) this.history.markOvertaken();
        if (shift !== 0) this.#renumber(shift);
        this.#idShift = idShift;
        this.revision.value = list.revision;
        this.tracks.value = list.tracks;
        this.choice.value = choice;
        this.#saved.value = choice && section && { track: choice.track, section };
        this.readError.value = undefined;
      });
      return true;
    } catch (error) {
      this.#mustRead = true;
      this.readError.value = error;
      return false;
    }
  }

  /** A new name, cue, placement or music is none: no edit or undo can overwrite those. */
  #hasNewerEdits({ editedRevision = 0 }: TrackList): boolean {
    return editedRevision > this.revision.value;
  }

  #renumber(shift: number): void {
    this.history.renumber(shift);
    const saveFailure = this.saveFailure.value;
    const renumber = (job: EditJob): EditJob => ({ ...job, edit: renumberEdit(job.edit, shift) });
    this.saveFailure.value = saveFailure && { ...saveFailure, unsaved: saveFailure.unsaved.map(renumber) };
  }

  #isBusy(): boolean {
    return this.#holds > 0 || this.isSaving.value;
  }

  async #run(job: Job): Promise<void> {
    this.#jobInFlight = job;
    try {
      if ("edit" in job) this.history.record(await this.#save(this.#relocated(job.edit)), job.gesture);
      else await this.#takeStep(job.direction, job.isConfirmed);
      this.#jobs.value = this.#jobs.value.filter((other) => other !== job);
    } catch (error) {
      this.#failQueue(job, error);
    }
    this.#jobInFlight = undefined;
  }

  async #takeStep(direction: Direction, isConfirmed: boolean): Promise<void> {
    const step = this.history.next(direction);
    if (!step) return;
    // Drop a step whose target is gone, or it would block all earlier ones.
    if (!relocate(step.edit, this.tracks.value ?? [])) this.history.finish(direction);
    const edit = this.#relocated(step.edit);
    if (step.isOvertaken && !isConfirmed && (await this.#mayOverwrite(edit))) {
      this.question.value = direction;
      return;
    }
    try {
      const inverse = await this.#save(edit.kind === "undoRange" ? { ...edit, overwrite: isConfirmed } : edit);
      this.history.finish(direction, inverse);
    } catch (error) {
      const code = error instanceof ApiError && error.details.code;
      if (code === "keyEditNotKept") this.history.finish(direction);
      if (code !== "keysChangedSince") throw error;
      this.question.value = direction;
    }
    if (this.saveFailure.value?.unsaved.length === 0) this.saveFailure.value = undefined;
  }

  /** For an edit of a range, the sequencer finds that out. */
  async #mayOverwrite(edit: Edit): Promise<boolean> {
    if (edit.kind !== "keys" && edit.kind !== "recording") return edit.kind !== "addTrack" && edit.kind !== "undoRange";
    const { curves, isRecording } = await this.#readSection(edit.track.index, edit.droneId);
    return edit.kind === "keys" ? !fits(curves[edit.curve] ?? [], edit.change) : isRecording === edit.isRecording;
  }

  #relocated(edit: Edit): Edit {
    const relocated = relocate(edit, this.tracks.value ?? []);
    if (!relocated) throw new TargetGone();
    return relocated;
  }

  /** Resolves to the inverse. */
  async #save(edit: Edit): Promise<Edit> {
    const { revision, inverse, result } = await this.#send(edit);
    const saved = this.#saved.value;
    // Only the sequencer knows what its undo has restored. If this fails, the queue reads the section later.
    const section = await (edit.kind === "undoRange"
      ? saved && this.#fetch(saved.track, saved.section.droneId).catch(() => undefined)
      : saved && sectionAfter(saved.section, saved.track, edit));
    batch(() => {
      const before = this.tracks.value ?? [];
      this.revision.value = revision;
      this.result.value = result;
      // At once, or the edit would be shown twice over.
      this.#jobs.value = this.#jobs.value.filter((job) => job !== this.#jobInFlight);
      if ("request" in edit || edit.kind === "keys" || edit.kind === "recording") {
        this.#saved.value = saved && section && { ...saved, section };
        return;
      }
      this.tracks.value = tracksAfter(before, edit);
      this.choice.value = choiceAfter(edit);
      this.#saved.value = undefined;
      this.#mustRead = true;
    });
    return inverse;
  }

  /** Tries again on the latest revision, if that has the same tracks and keys. */
  async #send(edit: Edit): Promise<Saved> {
    const readSection = (track: number, droneId: number) => this.#readSection(track, droneId);
    const basis = { api: this.#api, showId: this.showId, readSection };
    try {
      return await saveEdit(edit, { ...basis, revision: this.revision.value });
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 412)) throw error;
      const list = await this.#api.getTracks(this.showId);
      if (this.#hasNewerEdits(list) || (list.idShift ?? 0) !== this.#idShift) throw error;
      return saveEdit(edit, { ...basis, revision: list.revision });
    }
  }

  /** Later edits depend on the one that failed, so they become unsaved too. */
  #failQueue(job: Job, error: unknown): void {
    const isStale = error instanceof ApiError && error.status === 412;
    const cause = isStale ? "stale" : error instanceof TargetGone ? "gone" : "error";
    const waiting = this.#jobs.value.filter((other) => "edit" in other);
    const earlier = this.saveFailure.value?.unsaved ?? [];
    const isRefusal = !isStale && error instanceof ApiError && error.status < 500;
    const field = isRefusal && "edit" in job && earlier.length + waiting.length === 1 ? job.field : undefined;
    this.#mustRead = true;
    batch(() => {
      this.#jobs.value = [];
      this.saveFailure.value = { cause, error, field, unsaved: [...earlier, ...waiting] };
    });
  }

  async #readSection(track: number, droneId: number): Promise<RevisedSection> {
    const saved = this.#saved.value;
    return saved?.track === track && saved.section.droneId === droneId ? saved.section : this.#fetch(track, droneId);
  }

  #fetch(track: number, droneId: number): Promise<RevisedSection> {
    return this.#api.getSection({ showId: this.showId, track, droneId });
  }
}
