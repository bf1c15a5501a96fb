import type { Finding } from "#contract/problems/board.ts";
import type { AircraftTable } from "#formats/mavlink/fleet/aircraft-table.ts";

const SEARCH_EVERY_MS = 1000;
const HEARD_WITHIN_MS = 5000;
/** The unit of both protocols, about 1 cm. Two aircraft that stand close never agree so exactly. */
const STEPS_PER_DEGREE = 1e7;
const SAME_ALTITUDE_M = 0.5;
/** About 20 m: more than an aircraft flies while one link lags behind the other. */
const PARTED_DEG = 2e-4;

/** Notices an aircraft that comes both from Skybrush Server, which names it, and by MAVLink under another id. */
export class HeardTwice {
  /** Each such aircraft's MAVLink id, by its Skybrush id. Moving, the two seldom agree exactly, so a pair is kept. */
  readonly #pairs = new Map<number, number>();
  #searchedAtMs = Number.NEGATIVE_INFINITY;

  finding(aircraft: AircraftTable, nowMs: number): Finding<"aircraftHeardTwice"> {
    const { ids, gps, hasFix, placedAtMs, status } = aircraft;
    const isPlaced = (id: number): boolean => hasFix[id] === 1 && nowMs - placedAtMs[id] <= HEARD_WITHIN_MS;
    for (const [named, other] of this.#pairs) {
      const apartDeg = Math.hypot(gps[named * 4] - gps[other * 4], gps[named * 4 + 1] - gps[other * 4 + 1]);
      if (!isPlaced(named) || !isPlaced(other) || apartDeg > PARTED_DEG) this.#pairs.delete(named);
    }
    const hasBothKinds = status.names.size > 0 && status.names.size < ids.length;
    if (hasBothKinds && nowMs - this.#searchedAtMs >= SEARCH_EVERY_MS) {
      this.#searchedAtMs = nowMs;
      this.#search(aircraft, ids.filter(isPlaced));
    }
    const droneIds = Uint16Array.from(new Set([...this.#pairs].flat())).sort();
    return { count: this.#pairs.size, droneIds, params: {} };
  }

  #search({ gps, status: { names } }: AircraftTable, ids: Uint16Array): void {
    const placeOf = (id: number): string =>
      `${Math.round(gps[id * 4] * STEPS_PER_DEGREE)} ${Math.round(gps[id * 4 + 1] * STEPS_PER_DEGREE)}`;
    const unnamedAt = new Map<string, number>();
    for (const id of ids) if (!names.has(id)) unnamedAt.set(placeOf(id), id);
    for (const id of ids) {
      const other = names.has(id) && !this.#pairs.has(id) ? unnamedAt.get(placeOf(id)) : undefined;
      if (other === undefined) continue;
      if (Math.abs(gps[id * 4 + 2] - gps[other * 4 + 2]) <= SAME_ALTITUDE_M) this.#pairs.set(id, other);
    }
  }
}
