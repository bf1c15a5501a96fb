import { columnOf, MAX_DRONES } from "#core/drones/columns.ts";
import type { Roster } from "#proto";

export type AircraftRoster = Pick<Roster, "aircraftIds" | "armed" | "gpsFixes" | "heightErrorsCm">;

/** What the roster says of real aircraft, by id. For any other drone all are 0. */
export class AircraftStates {
  readonly isAircraft = new Uint8Array(MAX_DRONES);
  /** Both are 0 for an aircraft whose arming state is unknown. */
  readonly isArmed = new Uint8Array(MAX_DRONES);
  readonly isDisarmed = new Uint8Array(MAX_DRONES);
  readonly heightErrorsCm = new Uint16Array(MAX_DRONES);
  count = 0;

  /** `isLeftOut` is 1, by id, for an aircraft that a backend's drone of the same id hides. */
  hear(roster: AircraftRoster, isLeftOut?: Uint8Array): void {
    for (const column of [this.isAircraft, this.isArmed, this.isDisarmed, this.heightErrorsCm]) column.fill(0);
    this.count = roster.aircraftIds.length / Uint16Array.BYTES_PER_ELEMENT;
    this.add(roster, (id) => !isLeftOut?.[id]);
  }

  /** Adds aircraft to those of the last `hear`, until the next one. */
  add({ aircraftIds, armed, heightErrorsCm }: AircraftRoster, isWanted: (id: number) => boolean): void {
    const ids = columnOf(Uint16Array, aircraftIds);
    const errorsCm = columnOf(Uint16Array, heightErrorsCm);
    for (const [row, id] of ids.entries()) {
      if (!isWanted(id)) continue;
      this.isAircraft[id] = 1;
      this.isArmed[id] = Number(armed[row] === 1);
      this.isDisarmed[id] = Number(armed[row] === 0);
      this.heightErrorsCm[id] = errorsCm[row] ?? 0;
    }
  }
}
