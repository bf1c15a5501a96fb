import { messageOf } from "../../../lib/errors/caught.ts";
import type { ProblemBoard } from "../../../lib/problems/board.ts";
import type { Player } from "../../../lib/shows/player.ts";
import { slottedPlayer } from "../../../lib/shows/slotted-player.ts";
import { TransportMode } from "../../../proto/index.ts";
import type { Library } from "../library.ts";
import type { Plans } from "../plans/plans.ts";
import { ReplayedPlan } from "./replayed-plan.ts";

interface Parts {
  library: Library;
  plans: Plans;
  problems: Pick<ProblemBoard, "report">;
}

/** The show on the clock, as its mode wants it: under its aircraft's ids to compare, or with the plan that it flew. */
export class LoadedShow {
  readonly showId: string;
  readonly mode: TransportMode;
  /** Never to be closed by its user. */
  player: Player;
  plan: ReplayedPlan | undefined;
  readonly #parts: Parts;
  readonly #own: Player;
  readonly #revision: number;

  /** It is ready to play after `arrange`. */
  static async open(parts: Parts, showId: string, mode: TransportMode): Promise<LoadedShow> {
    const { revision } = parts.library.find(showId).summary;
    return new LoadedShow(parts, { showId, mode, revision }, await parts.library.openPlayer(showId));
  }

  private constructor(parts: Parts, what: { showId: string; mode: TransportMode; revision: number }, own: Player) {
    this.#parts = parts;
    this.showId = what.showId;
    this.mode = what.mode;
    this.#revision = what.revision;
    this.#own = own;
    this.player = own;
  }

  get isDriving(): boolean {
    return this.mode === TransportMode.DRIVE;
  }

  /** It has been edited since it was opened. Throws a 404 if it has been deleted. */
  get isOutdated(): boolean {
    return this.#parts.library.find(this.showId).summary.revision !== this.#revision;
  }

  reopened(): Promise<LoadedShow> {
    return LoadedShow.open(this.#parts, this.showId, this.mode);
  }

  /** Takes up the slot table or the plan as it is now. Nothing may be playing it meanwhile. */
  async arrange(): Promise<void> {
    await this.#closePlan();
    if (this.isDriving) this.plan = await this.#openPlan();
    const slots = this.isDriving ? [] : await this.#parts.plans.slotsOf(this.showId);
    this.player = this.plan?.beside(this.#own) ?? slottedPlayer(this.#own, slots);
  }

  async close(): Promise<void> {
    await Promise.all([this.#closePlan(), this.#own.close()]);
  }

  async #openPlan(): Promise<ReplayedPlan | undefined> {
    const { library, plans, problems } = this.#parts;
    try {
      const flown = await plans.planOf(this.showId);
      return flown && new ReplayedPlan(flown, slottedPlayer(await library.openPlayer(flown.showId), flown.slots));
    } catch (error) {
      const reason = messageOf(error);
      problems.report("planUnavailable", { count: 1, params: { reason } });
      return undefined;
    }
  }

  async #closePlan(): Promise<void> {
    const { plan } = this;
    this.plan = undefined;
    this.#parts.problems.report("planUnavailable", undefined);
    await plan?.close();
  }
}
