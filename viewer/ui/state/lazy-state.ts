import { untracked } from "@preact/signals";

/** Returns a getter that creates one state for each owner at first use, and keeps it for as long as the owner lives. */
export function lazyState<Owner extends object, State extends object>(
  create: (owner: Owner) => State,
): (owner: Owner) => State {
  const states = new WeakMap<Owner, State>();
  return (owner) => {
    // The first caller must not subscribe to the signals that `create` reads.
    const state = states.get(owner) ?? untracked(() => create(owner));
    states.set(owner, state);
    return state;
  };
}
