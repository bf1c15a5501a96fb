import { untracked } from "@preact/signals";
import type { Station } from "../station.ts";

/**
 * A feature's own state, made at first use and kept for as long as the page, so that closing a panel loses nothing.
 * `const deskOf = perStation((station) => new Desk(station))`, and then `deskOf(useStation())`.
 */
export function perStation<State extends object>(create: (station: Station) => State): (station: Station) => State {
  const states = new WeakMap<Station, State>();
  return (station) => {
    // Whoever asks first must not come to depend on the signals that `create` reads.
    const state = states.get(station) ?? untracked(() => create(station));
    states.set(station, state);
    return state;
  };
}
