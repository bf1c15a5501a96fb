import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { Frame } from "#client/index.ts";
import { MOST_WATCHED_ATTITUDES } from "#contract/stream/attitudes.ts";
import { emptySwarm } from "../frames/frame-receiver.ts";
import type { SettingsStore } from "../settings/store.ts";
import type { PictureFacts, PictureSource } from "./picture-source.ts";

interface Parts {
  live: PictureSource;
  /** While it has a value, that is shown instead. */
  reviewed: ReadonlySignal<PictureSource | undefined>;
  tick: ReadonlySignal<number>;
  settings: SettingsStore;
}

/**
 * What this station shows: the present, or a moment of the recording that it reviews. Whatever draws or lists drones
 * reads it here, and so cannot mix the two. `Link` is always the present.
 */
export class Picture {
  /** These two stay the same objects, whatever the source. */
  readonly swarm = emptySwarm();
  readonly ghosts = emptySwarm();
  readonly source: ReadonlySignal<PictureSource>;
  readonly isPast: ReadonlySignal<boolean>;
  readonly areGhostsDrawn: ReadonlySignal<boolean>;

  readonly roster = this.#fact("roster");
  readonly health = this.#fact("health");
  readonly isHealthKnown = this.#fact("isHealthKnown");
  readonly owners = this.#fact("owners");
  readonly safety = this.#fact("safety");
  readonly offenderIds = this.#fact("offenderIds");
  readonly hasPlan = this.#fact("hasPlan");
  readonly deviations = this.#fact("deviations");
  readonly attitudes = this.#fact("attitudes");
  readonly expectedIds = this.#fact("expectedIds");
  readonly anchor = this.#fact("anchor");
  readonly fences = this.#fact("fences");
  readonly loadedShow = this.#fact("loadedShow");
  readonly isFrozen = this.#fact("isFrozen");
  readonly isMoving = this.#fact("isMoving");
  readonly hasAircraft = computed(() => this.roster.value.aircraftIds.length > 0);

  readonly #tick: ReadonlySignal<number>;
  /** Counts the seeks of a review, which must not wait for a tick. */
  readonly #seeks = signal(0);
  readonly #watchedIds = signal<readonly number[]>([]);
  readonly #spareIds = signal<readonly number[]>([]);
  readonly #listeners: ((frame: Frame) => void)[] = [];

  constructor({ live, reviewed, tick, settings }: Parts) {
    this.#tick = tick;
    this.source = computed(() => reviewed.value ?? live);
    this.isPast = computed(() => !!reviewed.value);
    this.areGhostsDrawn = computed(() => this.source.value.facts.hasGhosts.value && settings.current.value.showGhosts);
    effect(() => {
      const { receivers } = this.source.value;
      const stops = untracked(() => [
        receivers.plan.showIn(this.ghosts),
        receivers.frame.showIn(this.swarm, (frame) => this.#announce(frame)),
      ]);
      return () => stops.map((stop) => stop());
    });
    // As JSON, so that the same choice is not sent again.
    const watched = computed(() => {
      const ids = [...new Set([...this.#watchedIds.value, ...this.#spareIds.value])].slice(0, MOST_WATCHED_ATTITUDES);
      return JSON.stringify(ids.sort((one, other) => one - other));
    });
    effect(() => this.source.value.watchAttitudes(JSON.parse(watched.value)));
  }

  /** Its arrays are swapped, so never store one. */
  get frame(): Frame | undefined {
    return this.source.peek().receivers.frame.frame;
  }

  /** The same. A component that calls this is redrawn at every tick and seek, not at every frame. */
  sampleFrame(): Frame | undefined {
    void [this.#tick.value, this.#seeks.value, this.source.value];
    return this.frame;
  }

  /** On the clock of the frames. It stands still while sync is stopped, or a review is paused. */
  timeMs(): number {
    return this.source.peek().timeMs();
  }

  /** The first frame of another source is a cut. */
  onFrame(listener: (frame: Frame) => void): void {
    this.#listeners.push(listener);
  }

  watchAttitudes(ids: readonly number[]): void {
    this.#watchedIds.value = ids;
  }

  /** As many of these, from the first, as `watchAttitudes` leaves room for. */
  watchSpareAttitudes(ids: readonly number[]): void {
    this.#spareIds.value = ids;
  }

  #announce(frame: Frame): void {
    if (frame.cut && this.isPast.peek()) this.#seeks.value++;
    for (const listener of this.#listeners) listener(frame);
  }

  #fact<Name extends keyof PictureFacts>(name: Name): ReadonlySignal<PictureFacts[Name]> {
    return computed(() => this.source.value.facts[name].value);
  }
}
