import type { Binding } from "#client/index.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";

export const LIVE = "live";
/** Stands for whatever drove the drones of a recording under review. */
export const RECORDING = "(recording)";

export interface Owner {
  /** `live`, or a backend's name. */
  backend: string;
  /** It is the loaded show, and not a binding that somebody made to the sequencer. */
  isShow: boolean;
}

/** Who drives each drone. */
export interface Owners {
  /** Live data, then the others by their backends' names. */
  all: Owner[];
  /** Each id's index in `all`. */
  ofId: Uint16Array;
}

export function ownersOf(bindings: readonly Pick<Binding, "backend" | "droneIds" | "status" | "maker">[]): Owners {
  const standing = bindings.filter(({ status }) => status === "bound");
  const all = [{ backend: LIVE, isShow: false }];
  const ofId = new Uint16Array(MAX_DRONES);
  for (const binding of standing.toSorted((one, other) => one.backend.localeCompare(other.backend))) {
    const owner = ownerOf(binding);
    const known = all.findIndex(({ backend, isShow }) => backend === owner.backend && isShow === owner.isShow);
    const index = known > 0 ? known : all.push(owner) - 1;
    for (const id of binding.droneIds) ofId[id] = index;
  }
  return { all, ofId };
}

/** The transport's own binding has no maker. */
export function ownerOf({ backend, maker }: Pick<Binding, "backend" | "maker">): Owner {
  return { backend, isShow: backend === "sequencer" && !maker };
}
