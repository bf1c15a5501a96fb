import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { DropZone, FoundDropZone, ShowSummary } from "#client/index.ts";
import { Mutex } from "#core/time/mutex.ts";
import { perScene, type Scene } from "#scene/scene.ts";
import { CancellableTask } from "#ui/state/cancellable-task.ts";
import { checkerOf } from "../check/checker.ts";
import { isSame } from "../is-same.ts";
import { limitsStoreOf } from "../limits/limits-store.ts";
import { rehearsalStateOf } from "./rehearsal-state.ts";

export interface Found extends FoundDropZone {
  showId: string;
}

/** The chosen show's drop zone, whichever station computed it. It runs one computation at a time. */
class ZoneFinder {
  readonly task = new CancellableTask<{ show: ShowSummary }>();
  readonly isShown = signal(true);
  /** Undefined while another show is chosen. */
  readonly found: ReadonlySignal<Found | undefined>;
  /** The zone that is being drawn. */
  readonly drawn = computed(() => (this.isShown.value ? this.found.value : undefined));
  /** What has changed since it was found, if anything has. */
  readonly outdatedBy: ReadonlySignal<"fences" | "show" | "conditions" | undefined>;
  readonly #last = signal<Found | undefined>();
  /** Serialises requests, so that a slow read cannot overwrite a later change. */
  readonly #mutex = new Mutex();
  readonly #scene: Scene;

  constructor(scene: Scene) {
    const state = rehearsalStateOf(scene);
    this.#scene = scene;
    this.found = computed(() => (this.#last.value?.showId === state.show()?.id ? this.#last.value : undefined));
    this.outdatedBy = computed(() => {
      if (!this.found.value) return undefined;
      const { zone, showId, revision, fences } = this.found.value;
      if (!isSame(limitsStoreOf(scene.session).of(showId)?.fences, fences)) return "fences";
      if (state.show()?.revision !== revision) return "show";
      // A zone covers every seed, so the seed is not compared.
      const conditions = { ...state.form.value.conditions, seed: zone.conditions.seed };
      return isSame(conditions, zone.conditions) ? undefined : "conditions";
    });
  }

  /** Loads the stored zone, and the fences that it is checked against. */
  read(showId: string): Promise<void> {
    const scene = this.#scene;
    return this.#mutex.run(async () => {
      const { found } = await scene.session.link.stage.getDropZone(showId);
      const last = found ? { ...found, showId } : undefined;
      if (found) await limitsStoreOf(scene.session).read(showId);
      if (isSame(last, this.#last.peek())) return;
      if (found) await rehearsalStateOf(scene).suggest(found.zone.conditions);
      this.#last.value = last;
    });
  }

  /** Resolves to the zone if it is now drawn. */
  find(show: ShowSummary): Promise<DropZone | undefined> {
    const { session } = this.#scene;
    const state = rehearsalStateOf(this.#scene);
    return this.task.run({ show }, async (signal) => {
      state.chosenId.value = show.id;
      await session.link.stage.findDropZone(show.id, state.form.value.conditions, { signal });
      checkerOf(session).noteChange(show.id, "site");
      await this.read(state.show()?.id ?? show.id);
      this.isShown.value = true;
      return state.show()?.id === show.id ? this.found.value?.zone : undefined;
    });
  }

  async forget(showId: string): Promise<void> {
    await this.#scene.session.link.stage.forgetDropZone(showId);
    checkerOf(this.#scene.session).noteChange(showId, "site");
    await this.read(showId);
  }
}

export const zoneFinderOf = perScene((scene) => new ZoneFinder(scene));
