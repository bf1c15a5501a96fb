import { bytesOf, columnOf } from "#core/drones/columns.ts";
import type { DroneTable } from "#model/swarm/drone-table.ts";
import { DroneStatus, type KnownDrones } from "#proto";

export type DroneList = Pick<KnownDrones, "ids" | "positionsM" | "agesMs">;

/** An aircraft reports its position twice a second. */
const RETURN_WITHIN_MS = 700;
/** One that had been silent for longer is not waited for. */
const RECENT_MS = 1000;

interface LastHeard {
  positionM: number[];
  heardAtMs: number;
}

/**
 * The drones that the state before this one knew. They stay out of the picture, where their old positions would pull
 * them back, until they are heard again or time out as lost.
 */
export class AwaitedDrones {
  readonly #drones: DroneTable;
  readonly #awaited = new Map<number, LastHeard>();
  #recentIds: number[] = [];
  #dueAtMs: number | undefined;

  constructor(drones: DroneTable) {
    this.#drones = drones;
  }

  /** `atMs` is when the list was made. */
  expect(list: DroneList, atMs: number): void {
    const ids = columnOf(Uint16Array, list.ids);
    const positionsM = columnOf(Float32Array, list.positionsM, ids.length * 3);
    const agesMs = columnOf(Float64Array, list.agesMs, ids.length);
    this.#recentIds = [...ids].filter((_, row) => agesMs[row] < RECENT_MS && !Number.isNaN(positionsM[row * 3]));
    ids.forEach((id, row) => {
      const positionM = Array.from(positionsM.subarray(row * 3, row * 3 + 3));
      this.#awaited.set(id, { positionM, heardAtMs: atMs - agesMs[row] });
    });
  }

  /** Whether a picture would lack drones that are about to be heard. The wait is short, and begins at the first call. */
  areReturning(nowMs: number): boolean {
    const ids = this.#recentIds;
    if (ids.length === 0) return false;
    this.#dueAtMs ??= nowMs + RETURN_WITHIN_MS;
    if (nowMs >= this.#dueAtMs) ids.length = 0;
    while (ids.length > 0 && this.#drones.statuses[ids[ids.length - 1]] === DroneStatus.CONNECTED) ids.pop();
    return ids.length > 0;
  }

  /** Marks as lost those last heard before `beforeMs`, and returns whether there were any. */
  expire(beforeMs: number): boolean {
    let hasLost = false;
    for (const [id, { positionM, heardAtMs }] of this.#awaited) {
      const isBack = this.#drones.statuses[id] !== DroneStatus.UNSPECIFIED;
      if (!isBack && heardAtMs >= beforeMs) continue;
      if (!isBack) this.#drones.lose(id, positionM[0], positionM[1], positionM[2], heardAtMs);
      hasLost ||= !isBack;
      this.#awaited.delete(id);
    }
    return hasLost;
  }

  /** These and all in the table, for the next state. */
  list(nowMs: number): DroneList {
    const drones = this.#drones;
    const { connected, connecting, lost } = drones.membership;
    const awaited = [...this.#awaited].filter(([id]) => drones.statuses[id] === DroneStatus.UNSPECIFIED);
    const count = connected.length + connecting.length + lost.length + awaited.length;
    const [ids, positionsM, agesMs] = [new Uint16Array(count), new Float32Array(count * 3), new Float64Array(count)];
    let row = 0;
    // Plain loops, since this runs once a second between two frames.
    for (const known of [connected, connecting, lost]) {
      for (let at = 0; at < known.length; at++, row++) {
        const id = known[at];
        ids[row] = id;
        for (let axis = 0; axis < 3; axis++) positionsM[row * 3 + axis] = drones.positionCm(id, axis) / 100;
        agesMs[row] = nowMs - drones.heardAtMs(id);
      }
    }
    for (const [id, { positionM, heardAtMs }] of awaited) {
      ids[row] = id;
      positionsM.set(positionM, row * 3);
      agesMs[row++] = nowMs - heardAtMs;
    }
    return { ids: bytesOf(ids), positionsM: bytesOf(positionsM), agesMs: bytesOf(agesMs) };
  }

  clear(): void {
    this.#awaited.clear();
    this.#recentIds = [];
  }
}
