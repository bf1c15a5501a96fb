import { bytesOf, columnFor } from "#core/drones/columns.ts";
import type { Roster } from "#proto";
import type { AircraftTable } from "./aircraft-table.ts";

export type AircraftRoster = Pick<Roster, "aircraftIds" | "gpsFixes" | "armed" | "heightErrorsCm">;

/** What checks need to know of these aircraft, as a `Roster` holds it. */
export function aircraftRosterOf(aircraft: AircraftTable, ids: Uint16Array): AircraftRoster {
  return {
    aircraftIds: bytesOf(ids),
    gpsFixes: columnFor(Uint8Array, ids, (id) => aircraft.fixes[id * 2]),
    armed: columnFor(Uint8Array, ids, (id) => aircraft.armed[id]),
    heightErrorsCm: columnFor(Uint16Array, ids, (id) => aircraft.heightErrorCm(id)),
  };
}
