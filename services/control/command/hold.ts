// The rules of the hold. Each takes the state of command and gives the next, or throws the refusal.
import { z } from "zod";
import { RequestFailure } from "#core/errors/request-failure.ts";

const MAX_ASKERS = 20;

const claim = z.object({ actorId: z.string(), name: z.string(), sinceMs: z.number() });
export type Claim = z.infer<typeof claim>;

export const commandState = z.object({ hold: claim.optional(), askers: z.array(claim), lock: claim.optional() });
export type CommandState = z.infer<typeof commandState>;

export function take(state: CommandState, taker: Claim, { force }: { force: boolean }): CommandState {
  if (state.hold?.actorId === taker.actorId) return state;
  if (state.hold && !force) throw heldBy(state.hold, "Ask for it, or have an admin take it.");
  return { ...state, hold: taker, askers: without(state.askers, taker.actorId) };
}

/** Asking for a hold that nobody has takes it. */
export function ask(state: CommandState, asker: Claim): CommandState {
  if (!state.hold) return take(state, asker, { force: false });
  if (claimants(state).includes(asker.actorId)) return state;
  if (state.askers.length >= MAX_ASKERS) throw heldBy(state.hold, `${MAX_ASKERS} others have asked. Ask again later.`);
  return { ...state, askers: [...state.askers, asker] };
}

/** The holder gives it up, to the asker `toId` if that is not empty. An asker withdraws. */
export function release(state: CommandState, { actorId, sinceMs }: Claim, toId: string): CommandState {
  const { hold, askers } = state;
  if (!toId && (!hold || claimants(state).includes(actorId))) return leave(state, actorId);
  if (!hold) throw new RequestFailure(409, "Nobody holds the transport, so whoever wants it can take it.");
  if (hold.actorId !== actorId) throw heldBy(hold, "Only they can give it up, but an admin can take it.");
  const successor = askers.find((asker) => asker.actorId === toId);
  if (!successor)
    throw new RequestFailure(409, "They are not asking for the hold. Have them ask, or release it to nobody.");
  return take(state, { ...successor, sinceMs }, { force: true });
}

/** Ends an actor's hold or request. With the hold free there is nobody left to ask. A lock outlasts its maker. */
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

function heldBy({ name }: Claim, remedy: string): RequestFailure {
  return new RequestFailure(409, `${name} holds the transport. ${remedy}`, { reason: "held", holder: name });
}
