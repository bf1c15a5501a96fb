// The health of a whole fleet, as the bus and the stream carry it.
import { MAX_DRONES } from "#core/drones/columns.ts";
import type * as wire from "#proto";
import { HEALTH_STATES } from "../limits/api-enums.ts";
import { packIdSet, unpackIdSet } from "../stream/id-set.ts";

export type HealthState = (typeof HEALTH_STATES.all)[number];

/** The aircraft that have the same state for the same reasons. */
export interface HealthGroup {
  state: HealthState;
  /** Codes, the worst first. None for those that are ready. */
  reasons: readonly string[];
  /** Ascending. */
  ids: Uint16Array;
}

type WireGroup = Pick<wire.HealthGroup, "state" | "reasons" | "ids">;

const scratch = new Uint16Array(MAX_DRONES);

export function healthToWire(groups: readonly HealthGroup[]): WireGroup[] {
  return groups.map(({ state, reasons, ids }) => ({
    state: HEALTH_STATES.toWire(state),
    reasons: [...reasons],
    ids: packIdSet(ids),
  }));
}

export function healthFromWire(groups: readonly WireGroup[]): HealthGroup[] {
  return groups.map(({ state, reasons, ids }) => ({
    state: HEALTH_STATES.fromWire(state),
    reasons,
    ids: unpackIdSet(ids, scratch).slice(),
  }));
}

/** Returns a lookup by drone id, which gives nothing for a drone that reports no health. */
export function healthById(groups: readonly HealthGroup[]): (id: number) => HealthGroup | undefined {
  const places = new Int32Array(MAX_DRONES).fill(-1);
  groups.forEach(({ ids }, place) => {
    for (const id of ids) places[id] = place;
  });
  return (id) => (places[id] < 0 ? undefined : groups[places[id]]);
}
