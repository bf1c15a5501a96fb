// The rules of the hold, as pure functions: each returns the next state, or throws a refusal.

import { z } from "zod";
import { controlMessages } from "#contract/messages/control.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";

const MAX_ASKERS = 20;

const claim = z.object({ actorId: z.string(), name: z.string(), sinceMs: z.number() });
export type Claim = z.infer<typeof claim>;

export const commandState = z.object({ hold: claim.optional(), askers: z.array(claim), lock: claim.optional() });
export type CommandState = z.infer<typeof commandState>;

export function take(state: CommandState, taker: Claim, { force }: { force: boolean }): CommandState {
  if (state.hold?.actorId === taker.actorId) return state;
  if (state.hold && !force) throw heldBy(state.hold, controlMessages.holdTaken({ holder: state.hold.name }));
  return { ...state, hold: taker, askers: without(state.askers, taker.actorId) };
}

/** Asking for a hold that nobody has takes it. */
export function ask(state: CommandState, asker: Claim): CommandState {
  if (!state.hold) return take(state, asker, { force: false });
  if (claimants(state).includes(asker.actorId)) return state;
  if (state.askers.length >= MAX_ASKERS)
    throw heldBy(state.hold, controlMessages.holdQueueFull({ holder: state.hold.name, count: MAX_ASKERS }));
  return { ...state, askers: [...state.askers, asker] };
}

/** The holder gives it up, to the asker `toId` if that is not empty. An asker withdraws. */
export function release(state: CommandState, { actorId, sinceMs }: Claim, toId: string): CommandState {
  const { hold, askers } = state;
  if (!toId && (!hold || claimants(state).includes(actorId))) return leave(state, actorId);
  if (!hold) throw new RequestFailure(409, controlMessages.holdIsFree());
  if (hold.actorId !== actorId) throw heldBy(hold, controlMessages.holdNotYours({ holder: hold.name }));
  const successor = askers.find((asker) => asker.actorId === toId);
  if (!successor) throw new RequestFailure(409, controlMessages.holdNotAskedFor());
  return take(state, { ...successor, sinceMs }, { force: true });
}

/** Ends an actor's hold or request. Ending the hold clears all requests for it. The actor's lock stays. */
export function leave(state: CommandState, actorId: string): CommandState {
  if (!claimants(state).includes(actorId)) return state;
  if (state.hold?.actorId === actorId) return { ...state, hold: undefined, askers: [] };
  return { ...state, askers: without(state.askers, actorId) };
}

/** The ids of the holder and of those who ask. */
export function claimants({ hold, askers }: CommandState): string[] {
  return (hold ? [hold, ...askers] : askers).map(({ actorId }) => actorId);
}

function without(claims: Claim[], actorId: string): Claim[] {
  return claims.filter((other) => other.actorId !== actorId);
}

function heldBy({ name }: Claim, message: CodedMessage): RequestFailure {
  return new RequestFailure(409, message, { reason: "held", holder: name });
}
