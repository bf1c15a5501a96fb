import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Anchor, DropZone, FoundDropZone, ShowSummary } from "#client/index.ts";
import { Mutex } from "#core/time/mutex.ts";
import { stageFromShow } from "#model/shows/placement.ts";
import { perScene, type Scene } from "#scene/scene.ts";
import { CancellableTask } from "#ui/state/cancellable-task.ts";
import { checkerOf } from "../check/checker.ts";
import { isSame } from "../is-same.ts";
import { limitsStoreOf } from "../limits/limits-store.ts";
import { rehearsalStateOf } from "./rehearsal-state.ts";

export const ZONE_POLL_MS = 3000;

export interface Found extends FoundDropZone {
  showId: string;
}

/** The chosen show's drop zone, whichever station computed it. It runs one computation at a time. */
class ZoneFinder {
  readonly task = new CancellableTask<{ show: ShowSummary }>();
  /** Undefined while another show is chosen. */
  readonly found: ReadonlySignal<Found | undefined>;
  /** The zone on the stage: the loaded show's, or another's that the user has asked for, while its panel is open. */
  readonly drawn: ReadonlySignal<Found | undefined>;
  /** What has changed since it was found, if anything has. */
  readonly outdatedBy: ReadonlySignal<"fences" | "show" | "conditions" | undefined>;
  /** The user's word on whether a show's zone is drawn. It lapses when a show is loaded or unloaded. */
  readonly #asked = signal<{ showId: string; isDrawn: boolean } | undefined>();
  readonly #last = signal<Found | undefined>();
  /** Serialises requests, so that a slow read cannot overwrite a later change. */
  readonly #mutex = new Mutex();
  readonly #scene: Scene;

  constructor(scene: Scene) {
    const state = rehearsalStateOf(scene);
    const { link, layout } = scene.session;
    this.#scene = scene;
    this.found = computed(() => (this.#last.value?.showId === state.show()?.id ? this.#last.value : undefined));
    this.outdatedBy = computed(() => {
      if (!this.found.value) return undefined;
      const { zone, showId, revision, shiftCm, fences } = this.found.value;
      const show = state.show();
      if (show?.revision !== revision || (shiftCm && hasMoved(show, shiftCm, link.status.value?.anchor))) return "show";
      if (!isSame(limitsStoreOf(scene.session).of(showId)?.fences, fences)) return "fences";
      // A zone covers every seed, so the seed is not compared.
      const conditions = { ...state.form.value.conditions, seed: zone.conditions.seed };
      return isSame(conditions, zone.conditions) ? undefined : "conditions";
    });
    const loadedId = computed(() => link.loadedShow.value?.id);
    loadedId.subscribe(() => (this.#asked.value = undefined));
    this.drawn = computed(() => {
      const found = this.found.value;
      // The zone of a show that has changed or moved would mark the wrong ground.
      if (!found || this.outdatedBy.value === "show") return undefined;
      // Its label is hidden with the panels.
      if (layout.panelsHidden.value) return undefined;
      const isAsked = this.#asked.value?.showId === found.showId ? this.#asked.value.isDrawn : undefined;
      const isDrawn = found.showId === loadedId.value ? isAsked !== false : isAsked && layout.shows("rehearse");
      return isDrawn ? found : undefined;
    });
  }

  draw(isDrawn: boolean): void {
    const showId = this.found.peek()?.showId;
    if (showId) this.#asked.value = { showId, isDrawn };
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
      this.#asked.value = { showId: show.id, isDrawn: true };
      return state.show()?.id === show.id ? this.found.value?.zone : undefined;
    });
  }

  async forget(showId: string): Promise<void> {
    await this.#scene.session.link.stage.forgetDropZone(showId);
    checkerOf(this.#scene.session).noteChange(showId, "site");
    await this.read(showId);
  }
}

/** A show with a GPS origin moves on the stage when the anchor does, with no new revision. Without one it is nowhere. */
function hasMoved({ placement }: ShowSummary, thenCm: number[], anchor: Anchor | undefined): boolean {
  if (!placement.origin || !anchor) return false;
  if (!anchor.isSet) return true;
  return stageFromShow(placement, anchor).shiftCm.some((nowCm, axis) => Math.abs(nowCm - thenCm[axis]) > 1);
}

export const zoneFinderOf = perScene((scene) => new ZoneFinder(scene));
