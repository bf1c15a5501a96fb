import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { RecordedRigs } from "#contract/api/dmx-take-schemas.ts";
import type { VenueRig } from "#contract/api/venue-schemas.ts";
import { NO_DMX } from "#contract/stream/dmx-levels.ts";
import type { Session } from "../session.ts";
import { DMX_TAKE } from "./dmx-take-part.ts";
import { fetchRecordedRig, type RigContent, rigAt } from "./recorded-rigs.ts";
import { stagingOf } from "./staging.ts";
import { StoredLevels } from "./stored-levels.ts";

const RETRY_AFTER_MS = 3000;

/** Gives `Staging` the levels of the loaded show's DMX take, or of the recording in the picture, and finds that one's rig. */
export class StoredLighting {
  /** In a review, and while a recording that has a rig is played back, the site's rig and the desk are not shown. */
  readonly isRecorded: ReadonlySignal<boolean>;
  /** The recording's rig at the time in the picture, as of the last `update`. */
  readonly placement = signal<VenueRig | null>(null);
  readonly content: ReadonlySignal<RigContent | undefined>;
  readonly #session: Session;
  readonly #levels: ReadonlySignal<StoredLevels | undefined>;
  readonly #rigs: ReadonlySignal<RecordedRigs | undefined>;
  readonly #failures = signal(0);

  constructor(session: Session) {
    const { link, review } = session;
    this.#session = session;
    const show = computed(() => (review.flight.value ? review.flight.value.summary.value : link.loadedShow.value));
    this.isRecorded = computed(() => {
      const { mode, state } = link.transport.value ?? {};
      return review.isOpen.value || (!!show.value?.staging.rig && mode === "drive" && state !== "stopped");
    });
    const take = stagingOf(session).part(DMX_TAKE);
    const id = computed(() => {
      const { id, staging } = show.value ?? {};
      return (this.isRecorded.value ? staging?.rig : staging?.dmxTake && take.value) ? id : undefined;
    });
    const recordingId = computed(() => (this.isRecorded.value ? id.value : undefined));
    const edition = computed(() => review.flight.value?.version.value ?? show.value?.staging.dmxTake);
    this.#levels = computed(() => (id.value ? new StoredLevels(link.stage, id.value) : undefined));
    effect(() => {
      void [edition.value, link.connected.value];
      this.#levels.peek()?.forget();
    });

    const listed = this.#fetched(recordingId, edition, (id) => link.stage.getRecordedRigs({ params: { id } }));
    this.#rigs = computed(() => listed.value?.rigs);
    const rigId = computed(() => this.placement.value?.id);
    this.content = this.#fetched(recordingId, rigId, async (id) => {
      const placement = this.placement.peek();
      return placement ? fetchRecordedRig(link.stage, id, placement) : undefined;
    });

    const { levelSources } = stagingOf(session);
    const levels = () => this.#levels.peek()?.at(this.timeS());
    levelSources.recording = () => (this.isRecorded.peek() ? (levels() ?? NO_DMX) : undefined);
    levelSources.take = () => (this.hasTake ? levels() : undefined);
  }

  get hasTake(): boolean {
    return !this.isRecorded.peek() && !!this.#levels.peek();
  }

  get hasFailed(): boolean {
    return !!this.#levels.peek() && (this.#failures.peek() > 0 || !!this.#levels.peek()?.hasFailed);
  }

  /** A stopped show stands at its start. */
  timeS(): number {
    const { link, review, playback } = this.#session;
    const flight = review.flight.peek();
    if (flight) return flight.source.timeMs() / 1000;
    return link.transport.peek()?.state === "stopped" ? 0 : playback.timeS(link.stoppedAtMs.peek());
  }

  /** Call it at every frame. */
  update(): void {
    const rigs = this.#rigs.peek();
    this.placement.value = rigs ? rigAt(rigs, this.timeS()) : null;
  }

  /** Reads again when `key` changes, and until that succeeds. One recording's data is never kept for another. */
  #fetched<Data>(
    id: ReadonlySignal<string | undefined>,
    key: ReadonlySignal<unknown>,
    read: (id: string) => Promise<Data>,
  ): ReadonlySignal<Data | undefined> {
    const answer = signal<{ id: string; data: Data }>();
    const tries = signal(0);
    effect(() => {
      const [wanted] = [id.value, key.value, tries.value];
      let isWanted = true;
      if (!wanted) answer.value = undefined;
      else {
        untracked(() => read(wanted)).then(
          (data) => {
            if (isWanted) [answer.value, this.#failures.value] = [{ id: wanted, data }, 0];
          },
          () => {
            if (isWanted) this.#failures.value++;
            setTimeout(() => isWanted && tries.value++, RETRY_AFTER_MS);
          },
        );
      }
      return () => {
        isWanted = false;
        this.#failures.value = 0;
      };
    });
    return computed(() => (answer.value?.id === id.value ? answer.value?.data : undefined));
  }
}
