import type { Binding } from "#client/index.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";

export const LIVE = "live";

/** Who drives each drone. */
export interface Owners {
  /** `live`, then the backends that drive a drone, by name. */
  names: string[];
  /** Each id's index in `names`. */
  ofId: Uint16Array;
}

export function ownersOf(bindings: readonly Pick<Binding, "backend" | "droneIds" | "status">[]): Owners {
  const standing = bindings.filter(({ status }) => status === "bound");
  const names = [LIVE, ...new Set(standing.map(({ backend }) => backend).sort())];
  const ofId = new Uint16Array(MAX_DRONES);
  for (const { backend, droneIds } of standing) {
    const owner = names.lastIndexOf(backend);
    for (const id of droneIds) ofId[id] = owner;
  }
  return { names, ofId };
}
