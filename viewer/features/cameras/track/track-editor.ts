import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { CameraTrack, ShowCamera } from "#contract/api/camera-schemas.ts";
import { Mutex } from "#core/time/mutex.ts";
import { perSession, type Session } from "#session/session.ts";
import { stagingOf } from "#session/staging/staging.ts";
import { isSameJson } from "#ui/state/same-json.ts";
import type { Edit } from "./edits.ts";
import { CAMERA_TRACK } from "./track-part.ts";

/** The loaded show's track as this station edits it. An edit shows at once, and is saved in its turn. */
class TrackEditor {
  /** Undefined until it has been fetched. */
  readonly track: ReadonlySignal<CameraTrack | undefined>;
  /** The camera that new keys and cuts are for. */
  readonly camera: ReadonlySignal<ShowCamera | undefined>;
  readonly cameraId = signal<string | undefined>();
  /** The time of the cut whose settings are shown. */
  readonly cutS = signal<number | undefined>();
  /** The last edit was not saved, since it would have overwritten someone else's. */
  readonly hasClashed = signal(false);
  /** What the last edit replaced. */
  readonly #undone = signal<{ before: CameraTrack; after: CameraTrack } | undefined>();
  readonly canUndo = computed(() => !!this.#undone.value && isSameJson(this.#undone.value.after, this.track.value));
  readonly #session: Session;
  readonly #stored: ReadonlySignal<CameraTrack | undefined>;
  /** Until the stored track has caught up with it. */
  readonly #draft = signal<CameraTrack | undefined>();
  readonly #saves = new Mutex();
  #savingCount = 0;
  /** What the last save replaced. A track that is fetched for it, or for an older one, lacks that edit. */
  #replacedRevision = 0;

  constructor(session: Session) {
    this.#session = session;
    this.#stored = stagingOf(session).part(CAMERA_TRACK);
    this.track = computed(() => this.#draft.value ?? this.#stored.value);
    this.camera = computed(() => {
      const cameras = this.track.value?.cameras ?? [];
      const opensFirst = cameras.find((camera) => camera.kind === "keyed" && camera.isDefault);
      return cameras.find(({ id }) => id === this.cameraId.value) ?? opensFirst ?? cameras.at(0);
    });
    effect(() => {
      void this.#stored.value;
      const revision = session.link.loadedShow.peek()?.staging.cameras ?? 0;
      if (this.#savingCount === 0 && revision > this.#replacedRevision) this.#draft.value = undefined;
    });
    computed(() => session.link.loadedShow.value?.id).subscribe(() => {
      this.#draft.value = this.#undone.value = this.cameraId.value = this.cutS.value = undefined;
      this.hasClashed.value = false;
    });
  }

  /** A refusal goes to the timeline's own line for errors. */
  apply(edit: Edit): void {
    const { link, playback } = this.#session;
    const [show, before] = [link.loadedShow.peek(), this.track.peek()];
    if (!show || !before || !playback.permits("setCameras")) return;
    const after = edit(before);
    if (isSameJson(before, after)) return;
    this.#draft.value = after;
    this.#undone.value = { before, after };
    this.hasClashed.value = false;
    this.#savingCount++;
    const save = () => this.#saves.run(() => this.#save(show.id, before, after));
    void playback.run(save, "setCameras").then((isAnswered) => {
      const isSaved = isAnswered && !this.hasClashed.peek();
      if (--this.#savingCount === 0 && (!isSaved || isSameJson(this.#stored.peek(), after)))
        this.#draft.value = undefined;
    });
  }

  /** Undoing again redoes. */
  undo(): void {
    const before = this.#undone.peek()?.before;
    if (before && this.canUndo.peek()) this.apply(() => before);
  }

  /** The stream may not have brought the revision of this station's own last edit yet, so the content is compared. */
  async #save(showId: string, before: CameraTrack, after: CameraTrack): Promise<void> {
    const { stage } = this.#session.link;
    const revision = (await stage.getShow(showId)).staging.cameras ?? 0;
    this.#replacedRevision = revision;
    if (isSameJson(await stage.getCameras(showId), before)) await stage.setCameras(showId, after, { revision });
    else this.hasClashed.value = true;
  }
}

export const trackEditorOf = perSession((session) => new TrackEditor(session));
