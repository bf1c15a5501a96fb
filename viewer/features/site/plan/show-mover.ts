import { batch, computed, effect, signal } from "@preact/signals";
import type { ShowSummary } from "#client/index.ts";
import type { Footprint } from "#contract/api/permit-schemas.ts";
import type { Placement } from "#contract/api/show-schemas.ts";
import type { Corner } from "#model/fences/polygons.ts";
import { movePolygon, stageFromShow } from "#model/shows/placement.ts";
import { perScene, type Scene } from "#scene/scene.ts";
import type { Session } from "#session/session.ts";
import { showToPlace } from "../placement/placed-show.ts";

/** The show on the plan, and the move of it that is not saved yet. */
class ShowMover {
  /** `base` is the show as it was when the move began. */
  readonly move = signal<{ base: ShowSummary; placement: Placement } | undefined>();
  readonly isSaving = signal(false);
  /** Why the last move was not saved. */
  readonly refusal = signal<unknown>();
  readonly show = computed(() => this.move.value?.base ?? showToPlace(this.#session));
  readonly placement = computed(() => this.move.value?.placement ?? this.show.value?.placement);
  readonly #found = signal<{ showId: string; footprint?: Footprint; failure?: unknown } | undefined>();
  /** Undefined while it is being found. */
  readonly found = computed(() => (this.#found.value?.showId === this.show.value?.id ? this.#found.value : undefined));
  readonly needsAnchor = computed(() => !!this.placement.value?.origin && !this.#session.picture.anchor.value);
  /** The footprint where the placement puts it. */
  readonly placed = computed(() => {
    const [footprint, placement] = [this.found.value?.footprint, this.placement.value];
    if (!footprint || !placement || this.needsAnchor.value) return undefined;
    const motion = stageFromShow(placement, this.#session.picture.anchor.value ?? undefined);
    const { hullCm, startsCm } = footprint;
    const starts = Array.from({ length: startsCm.length / 2 }, (_, at) => ({
      x: startsCm[2 * at],
      y: startsCm[2 * at + 1],
    }));
    const ownPivotCm = { x: middleOf(hullCm, "x"), y: middleOf(hullCm, "y") };
    return {
      ownPivotCm,
      pivotCm: movePolygon([ownPivotCm], motion)[0],
      hullCm: movePolygon(hullCm, motion),
      startsCm: movePolygon(starts, motion),
      /** From the pivot to the hull, towards the show's own north. */
      reachCm: Math.max(...hullCm.map(({ x }) => x)) - ownPivotCm.x,
    };
  });
  readonly #session: Session;

  constructor({ session, plan }: Scene) {
    this.#session = session;
    const subject = computed(() => {
      const show = plan.isOn.value && session.link.connected.value && this.show.value;
      return show && `${show.id} ${show.revision}`;
    });
    effect(() => {
      const showId = subject.value && this.show.peek()?.id;
      if (!showId) return undefined;
      const asking = new AbortController();
      void session.link.stage
        .getFootprint({ params: { id: showId }, signal: asking.signal })
        .then(
          (footprint) => ({ footprint }),
          (failure: unknown) => ({ failure }),
        )
        .then((answer) => {
          if (!asking.signal.aborted) this.#found.value = { showId, ...answer };
        });
      return () => asking.abort();
    });
  }

  preview(placement: Placement): void {
    const base = this.show.peek();
    if (!base || this.isSaving.peek()) return;
    this.refusal.value = undefined;
    this.move.value = { base, placement };
  }

  cancel(): void {
    if (!this.isSaving.peek()) this.move.value = undefined;
  }

  /** It is refused if someone has changed the show since the move began. */
  async save(): Promise<void> {
    const move = this.move.peek();
    if (!move || this.isSaving.peek()) return;
    const { stage, shows } = this.#session.link;
    const { id, revision } = move.base;
    this.isSaving.value = true;
    try {
      const saved = await stage.patchShow(id, { placement: move.placement }, { revision });
      // The stream may be later than this answer, and the next move needs the new revision.
      const library = shows.peek();
      const latest = (show: ShowSummary): ShowSummary =>
        show.id === id && show.revision < saved.revision ? saved : show;
      if (library) shows.value = { ...library, shows: library.shows.map(latest) };
    } catch (error) {
      this.refusal.value = error;
    }
    batch(() => {
      this.isSaving.value = false;
      this.move.value = undefined;
    });
  }
}

function middleOf(corners: Corner[], axis: "x" | "y"): number {
  const along = corners.map((corner) => corner[axis]);
  return (Math.min(...along) + Math.max(...along)) / 2;
}

export const showMoverOf = perScene((scene) => new ShowMover(scene));
