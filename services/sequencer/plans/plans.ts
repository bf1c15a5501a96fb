import type { Slot } from "#contract/api/safety-schemas.ts";
import { bakeRequest } from "#contract/api/show-schemas.ts";
import { placementFromWire } from "#contract/wire/shows-from-wire.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import { Mutex } from "#core/time/mutex.ts";
import { type PlanCopy, showOfCopy } from "#formats/recording/setup/plan-copy.ts";
import type { FlownPlan } from "#formats/recording/setup/plan-marks.ts";
import { CurvePlayer } from "#model/curves/curve-player.ts";
import { sectionsOfPack } from "#model/curves/section-pack.ts";
import type { ClockMark } from "#model/shows/clock-marks.ts";
import { movedPlayer, stageFromShow, UNPLACED } from "#model/shows/placement.ts";
import { slottedPlayer } from "#model/shows/slotted-player.ts";
import type { Player } from "#model/swarm/player.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { runInThread } from "#runtime/threads/thread-task.ts";
import type { BakeOrder, bakeTask } from "../baking/bake-thread.ts";
import { packedStaging } from "../curve-store/staging-text.ts";
import { toTransferable } from "../curve-store/transferable-show.ts";
import { refuseWhileRecording } from "../library/refusals.ts";
import type { Stores } from "../limits/show-limits.ts";
import type { ShowSnapshot } from "../recorder/setup-sender.ts";
import { type LegacyPlan, PlanMigration } from "./plan-migration.ts";

const BAKE_THREAD = new URL("../baking/bake-thread.js", import.meta.url);
const DEFAULT_TOLERANCES = bakeRequest.omit({ name: true }).parse({});

type Curves = NonNullable<ShowSnapshot["curves"]>;

/** Which aircraft flies each slot of a show, and which show each recording flew. */
export class Plans {
  readonly #parts: Stores;
  readonly #migration: PlanMigration;
  /** One at a time: each takes memory for a show's keys, and room on disk for a recording. */
  readonly #setting = new Mutex();

  constructor(context: Pick<ServiceContext, "data" | "log">, parts: Stores) {
    const { recordings } = parts;
    this.#parts = parts;
    this.#migration = new PlanMigration(context, recordings, this.#setting, (id, plan) => this.#adopt(id, plan));
    recordings.beforeUse = (id) => this.#migration.migrate(id);
  }

  async slotsOf(showId: string): Promise<Slot[]> {
    return (await this.#parts.settings.read(showId, "slots")) ?? [];
  }

  async setSlots(showId: string, slots: Slot[]): Promise<Slot[]> {
    const sorted = slots.toSorted((a, b) => a.slot - b.slot);
    await this.#parts.settings.change(showId, "slots", () => sorted);
    return sorted;
  }

  onSlotsChange(listener: (showId: string) => void): void {
    this.#parts.settings.onChange("slots", listener);
  }

  /** The show as it is now. */
  async snapshotOf(showId: string): Promise<ShowSnapshot> {
    const { library, curves } = this.#parts;
    const { store, summary } = library.find(showId);
    const placed = store === curves ? await curves.placedRevisionOf(showId) : undefined;
    const slots = await this.slotsOf(showId);
    return { showId, name: summary.name, slots, curves: placed, packedStaging: () => this.#packedStagingOf(showId) };
  }

  /** Unset for a recording, and if it is damaged: a flight must not lose its plan over its picture. */
  #packedStagingOf(showId: string): Promise<string | undefined> {
    return this.#parts.curves
      .withLock(showId, undefined, ({ staging }) => staging.readAll())
      .then(packedStaging)
      .catch(() => undefined);
  }

  /** Unset if it has none, or if neither the recording nor the library has that show. */
  async planOf(recordingId: string): Promise<FlownPlan | undefined> {
    const flown = await this.#parts.recordings.flownPlanOf(recordingId);
    return flown && (flown.copy !== null || this.#parts.library.has(flown.showId)) ? flown : undefined;
  }

  /** A recording's own copy of its plan, under its aircraft's ids. Unset for a show that has none. */
  async openPlan(id: string): Promise<{ flown: FlownPlan; player: Player } | undefined> {
    const { recordings } = this.#parts;
    const flown = recordings.summary(id) && (await recordings.flownPlanOf(id));
    if (!flown?.copy) return undefined;
    const copy = await recordings.planCopyOf(id, flown.copy);
    const own = new CurvePlayer(showOfCopy(copy, flown.name));
    return { flown, player: slottedPlayer(movedPlayer(own, copy.motion), copy.slots) };
  }

  /** Increases whenever a recording's plan is set. */
  editionOf(id: string): number {
    return this.#parts.recordings.editionOf(id);
  }

  /** Copies the show into the recording. If the show was deleted but is the plan already, only the marks change. */
  async setPlan(id: string, plan: { showId: string; marks: ClockMark[] } | null): Promise<void> {
    const { library, recordings } = this.#parts;
    await this.#migration.migrate(id).catch(() => {});
    const kept = plan && !library.has(plan.showId) ? await this.planOf(id) : undefined;
    const write = async (): Promise<void> => {
      if (!plan) return recordings.replacePlan(id, null);
      if (kept?.copy && kept.showId === plan.showId) {
        const copy = await recordings.planCopyOf(id, kept.copy);
        return recordings.replacePlan(id, { ...kept, copy, marks: plan.marks });
      }
      return this.#copyInto(id, { ...plan, slots: await this.slotsOf(plan.showId) });
    };
    await this.#setting.run(() => write().then(() => this.#migration.remove(id)));
  }

  async #adopt(id: string, plan: LegacyPlan): Promise<void> {
    const { library, recordings } = this.#parts;
    if (library.has(plan.showId)) return this.#copyInto(id, plan);
    const maxDeviationM = await recordings.monitor.threshold();
    return recordings.replacePlan(id, { ...plan, name: plan.showId, maxDeviationM, copy: null });
  }

  async #copyInto(id: string, { showId, marks, slots }: LegacyPlan): Promise<void> {
    const { library, recordings } = this.#parts;
    const { name } = library.find(showId).summary;
    const maxDeviationM = await recordings.monitor.threshold();
    const { show, motion } = await this.#curvesFor(showId, (await recordings.setupOf(id)).main.anchor);
    const { tracks, endsWithFlight } = await toTransferable(show);
    const staging = await this.#packedStagingOf(showId);
    const copy: PlanCopy<ArrayBuffer> = { motion, slots, endsWithFlight, staging, tracks };
    await recordings.replacePlan(id, { showId, name, maxDeviationM, marks, copy });
  }

  /** A GPS origin is placed by the recording's own anchor, if it has one. A recording is baked. */
  async #curvesFor(showId: string, anchor: GeoPoint | undefined): Promise<Curves> {
    const { library, curves, recordings } = this.#parts;
    const { store, summary } = library.find(showId);
    if (store === curves) {
      if (!anchor) return curves.placedRevisionOf(showId);
      return { show: await curves.showOf(showId), motion: stageFromShow(placementFromWire(summary.placement), anchor) };
    }
    refuseWhileRecording(summary);
    const order: BakeOrder = { path: recordings.pathOf(showId), tolerances: DEFAULT_TOLERANCES };
    const { ids, pack } = await runInThread<typeof bakeTask>(BAKE_THREAD, order);
    const tracks = [{ name: "", sections: sectionsOfPack(pack, ids) }];
    return { show: { name: summary.name, cues: [], tracks }, motion: stageFromShow(UNPLACED) };
  }
}
