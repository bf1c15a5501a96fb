import { controlMessages } from "#contract/messages/control.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { nowMs } from "#core/time/clock.ts";
import { Mutex } from "#core/time/mutex.ts";
import { type Actor, type HoldCommand, type LockCommand, Role } from "#proto";
import { NO_DEADLINE } from "#runtime/bus/deadline.ts";
import { SILENCE_MS } from "#runtime/service/peers.ts";
import { TIMEOUTS_MS } from "#runtime/service/timeouts.ts";
import {
  type DataFolder,
  ignoreDiskFailure,
  ignoreRefusal,
  type StoredDocument,
} from "#runtime/storage/data-folder.ts";
import { ask, type Claim, type CommandState, claimants, commandState, leave, release, take } from "./hold.ts";

const FORMAT = 1;

type LapseReason = "absent" | "revoked";

interface CommandListener {
  onChange(): void;
  /** Called when a hold ends without its holder releasing it. */
  onLapse(holder: Claim, reason: LapseReason): Promise<void>;
}

/** The hold and the lock. A change applies even if it cannot be stored, so that a full disk cannot block a show. */
export class CommandStore {
  readonly #file: StoredDocument<CommandState>;
  readonly #listener: CommandListener;
  readonly #mutex = new Mutex();
  #state: CommandState;
  /** When a gateway last reported each claimant as present, and when any gateway last reported. */
  #seenAtMs = new Map<string, number>();
  #heardAtMs = Number.NEGATIVE_INFINITY;

  static async open(data: DataFolder, listener: CommandListener): Promise<CommandStore> {
    return new CommandStore(await data.open("command.json", FORMAT, commandState), listener);
  }

  constructor(file: StoredDocument<CommandState>, listener: CommandListener) {
    this.#file = file;
    this.#listener = listener;
    this.#state = file.initial ?? { askers: [] };
  }

  get state(): CommandState {
    return this.#state;
  }

  async commandHold({ actor, action }: HoldCommand, deadline = NO_DEADLINE): Promise<void> {
    const claim = claimOf(actor);
    if (action.case === "take" && action.value && actor?.role !== Role.ADMIN) {
      throw new RequestFailure(403, controlMessages.holdForceNeedsAdmin());
    }
    this.#seenAtMs.delete(claim.actorId);
    await this.#change((state) => {
      if (action.case === "take") return take(state, claim, { force: action.value });
      if (action.case === "ask") return ask(state, claim);
      if (action.case === "releaseTo") return release(state, claim, action.value);
      throw new RequestFailure(400, controlMessages.holdActionMissing());
    }, deadline);
  }

  async setLock({ actor, isLocked }: LockCommand, deadline = NO_DEADLINE): Promise<void> {
    const lock = isLocked ? claimOf(actor) : undefined;
    await this.#change((state) => (isLocked === (state.lock !== undefined) ? state : { ...state, lock }), deadline);
  }

  /** Takes one gateway's presence report, and ends the claims of those who have been absent for too long. */
  async hear(presentIds: readonly string[], atMs = nowMs()): Promise<void> {
    // Nobody can be reported while there is no gateway, so the timers restart after such a time.
    if (atMs - this.#heardAtMs > SILENCE_MS) this.#seenAtMs.clear();
    this.#heardAtMs = atMs;
    const seenAtMs = (id: string): number => (presentIds.includes(id) ? atMs : (this.#seenAtMs.get(id) ?? atMs));
    this.#seenAtMs = new Map(claimants(this.#state).map((id) => [id, seenAtMs(id)]));
    const gone = claimants(this.#state).filter((id) => atMs - seenAtMs(id) >= TIMEOUTS_MS.holdLapse);
    await Promise.all(gone.map((id) => this.endClaim(id, "absent")));
  }

  /** Ends an actor's hold or request. */
  async endClaim(actorId: string, reason: LapseReason): Promise<void> {
    // It ends even if that cannot be stored: a holder who has gone must not block the show, and would lapse again.
    const { hold } = await this.#change((state) => leave(state, actorId), NO_DEADLINE, ignoreRefusal);
    if (hold?.actorId === actorId) await this.#listener.onLapse(hold, reason);
  }

  /** Resolves to the previous state. */
  #change(
    rule: (state: CommandState) => CommandState,
    deadline = NO_DEADLINE,
    onUnstored = ignoreDiskFailure,
  ): Promise<CommandState> {
    return this.#mutex.run(async () => {
      await deadline.confirm();
      const before = this.#state;
      const after = rule(before);
      if (after === before) return before;
      await this.#file.save(after).catch(onUnstored);
      this.#state = after;
      this.#listener.onChange();
      return before;
    });
  }
}

function claimOf(actor: Actor | undefined): Claim {
  if (!actor?.id) throw new RequestFailure(400, controlMessages.actorMissing());
  return { actorId: actor.id, name: actor.name, sinceMs: Date.now() };
}
