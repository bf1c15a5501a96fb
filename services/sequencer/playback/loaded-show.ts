import { caughtMessage } from "#contract/messages/general.ts";
import type { ProblemBoard } from "#contract/problems/board.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { slottedPlayer } from "#model/shows/slotted-player.ts";
import type { Player } from "#model/swarm/player.ts";
import { TransportMode } from "#proto";
import type { Library } from "../library/library.ts";
import type { Plans } from "../plans/plans.ts";
import type { ShowSnapshot } from "../recorder/setup-sender.ts";
import { ReplayedPlan } from "./replayed-plan.ts";

interface Parts {
  library: Library;
  plans: Plans;
  problems: Pick<ProblemBoard, "report">;
}

interface Opened {
  showId: string;
  mode: TransportMode;
  revision: number;
  edition: number;
  own: Player;
  compared?: ShowSnapshot;
  plan?: ReplayedPlan | undefined;
  /** Why a recording's plan cannot be opened. */
  planFailure?: CodedMessage;
}

/** The loaded show. In compare mode it plays under its aircraft's ids; a replayed recording brings its plan. */
export class LoadedShow {
  readonly showId: string;
  readonly mode: TransportMode;
  readonly plan: ReplayedPlan | undefined;
  /** Owned by this object: do not close it. */
  player: Player;
  /** Set in compare mode. */
  compared: ShowSnapshot | undefined;
  readonly #parts: Parts;
  readonly #opened: Opened;

  /** It is ready to play after `arrange`. */
  static async open(parts: Parts, showId: string, mode: TransportMode): Promise<LoadedShow> {
    const { library, plans } = parts;
    const what = { showId, mode, revision: library.find(showId).summary.revision, edition: plans.editionOf(showId) };
    const own = await library.openPlayer(showId);
    try {
      const beside =
        mode === TransportMode.DRIVE ? await planOf(plans, showId) : { compared: await plans.snapshotOf(showId) };
      return new LoadedShow(parts, { ...what, own, ...beside });
    } catch (error) {
      await own.close();
      throw error;
    }
  }

  private constructor(parts: Parts, opened: Opened) {
    this.#parts = parts;
    this.#opened = opened;
    this.showId = opened.showId;
    this.mode = opened.mode;
    this.plan = opened.plan;
    this.compared = opened.compared;
    this.player = opened.plan?.beside(opened.own) ?? opened.own;
  }

  get isDriving(): boolean {
    return this.mode === TransportMode.DRIVE;
  }

  /** It has been edited, or given another plan, since it was opened. Throws a 404 if it has been deleted. */
  get isOutdated(): boolean {
    const { library, plans } = this.#parts;
    const { revision, edition } = this.#opened;
    return library.find(this.showId).summary.revision !== revision || plans.editionOf(this.showId) !== edition;
  }

  reopened(): Promise<LoadedShow> {
    return LoadedShow.open(this.#parts, this.showId, this.mode);
  }

  /** Applies the current slot table. Playback must be halted. */
  async arrange(): Promise<void> {
    const { own, planFailure: reason } = this.#opened;
    this.#parts.problems.report("planUnavailable", reason === undefined ? undefined : { count: 1, params: { reason } });
    if (!this.compared) return;
    const slots = await this.#parts.plans.slotsOf(this.showId);
    this.compared = { ...this.compared, slots };
    this.player = slottedPlayer(own, slots);
  }

  async close(): Promise<void> {
    this.#parts.problems.report("planUnavailable", undefined);
    await this.discard();
  }

  /** Closes a show that was opened but never loaded. */
  async discard(): Promise<void> {
    await Promise.all([this.plan?.close(), this.#opened.own.close()]);
  }
}

async function planOf(plans: Plans, showId: string): Promise<Pick<Opened, "plan" | "planFailure">> {
  try {
    const opened = await plans.openPlan(showId);
    return { plan: opened && new ReplayedPlan(opened.flown, opened.player) };
  } catch (error) {
    return { planFailure: caughtMessage(error) };
  }
}
