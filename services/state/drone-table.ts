import { MAX_DRONES } from "../../lib/columns/columns.ts";
import { idsWhere } from "../../lib/drones/id-ranges.ts";
import { DroneStatus, type Mode } from "../../proto/index.ts";

const WHITE = 0xffffffff;
const { UNSPECIFIED: NEVER_SEEN, CONNECTING, CONNECTED, LOST } = DroneStatus;

/** Ascending ids for each status. */
export interface Membership {
  connecting: Uint16Array;
  connected: Uint16Array;
  lost: Uint16Array;
}

/** The latest data of every drone, as it arrived, in columns indexed by id; and each drone's life cycle. */
export class DroneTable {
  readonly statuses = new Uint8Array(MAX_DRONES);
  /** The `Mode` of whoever last wrote to the drone. */
  readonly modes = new Uint8Array(MAX_DRONES);
  readonly positionsCm = new Float64Array(MAX_DRONES * 3).fill(Number.NaN);
  /** Red, green, blue and brightness, in that byte order. */
  readonly colors = new Uint32Array(MAX_DRONES).fill(WHITE);
  readonly heardAtMs = new Float64Array(MAX_DRONES);
  /** NaN until the drone has a position. */
  readonly placedAtMs = new Float64Array(MAX_DRONES).fill(Number.NaN);
  #membership: Membership | undefined;

  /** The same object for as long as no drone changes its status. */
  get membership(): Membership {
    const { statuses } = this;
    this.#membership ??= {
      connecting: idsWhere((id) => statuses[id] === CONNECTING),
      connected: idsWhere((id) => statuses[id] === CONNECTED),
      lost: idsWhere((id) => statuses[id] === LOST),
    };
    return this.#membership;
  }

  place(ids: Uint16Array, positionsM: Float32Array, mode: Mode, atMs: number): void {
    const { positionsCm, placedAtMs, heardAtMs, statuses, modes } = this;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      positionsCm[id * 3] = positionsM[i * 3] * 100;
      positionsCm[id * 3 + 1] = positionsM[i * 3 + 1] * 100;
      positionsCm[id * 3 + 2] = positionsM[i * 3 + 2] * 100;
      placedAtMs[id] = heardAtMs[id] = atMs;
      modes[id] = mode;
      if (statuses[id] !== CONNECTED) this.#setStatus(id, CONNECTED);
    }
  }

  color(ids: Uint16Array, newColors: Uint32Array, mode: Mode, atMs: number): void {
    const { colors, heardAtMs, statuses, modes } = this;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      colors[id] = newColors[i];
      heardAtMs[id] = atMs;
      modes[id] = mode;
      if (statuses[id] !== CONNECTED) this.#revive(id);
    }
  }

  /** Marks as lost the drones last heard before `beforeMs`, and returns whether there were any. */
  expire(beforeMs: number): boolean {
    const { connecting, connected } = this.membership;
    for (const ids of [connecting, connected]) {
      for (let i = 0; i < ids.length; i++) if (this.heardAtMs[ids[i]] < beforeMs) this.#setStatus(ids[i], LOST);
    }
    return this.#membership === undefined;
  }

  /** Forgets the drones of one mode, or all, and returns how many. */
  clear(mode?: Mode): number {
    let cleared = 0;
    for (let id = 0; id < MAX_DRONES; id++) {
      if (this.statuses[id] === NEVER_SEEN || (mode !== undefined && this.modes[id] !== mode)) continue;
      this.#setStatus(id, NEVER_SEEN);
      this.positionsCm.fill(Number.NaN, id * 3, id * 3 + 3);
      this.placedAtMs[id] = Number.NaN;
      this.colors[id] = WHITE;
      cleared++;
    }
    return cleared;
  }

  /** A lost drone returns at its last position, whose age then marks it until a new one comes. */
  #revive(id: number): void {
    const status = Number.isNaN(this.placedAtMs[id]) ? CONNECTING : CONNECTED;
    if (this.statuses[id] !== status) this.#setStatus(id, status);
  }

  #setStatus(id: number, status: DroneStatus): void {
    this.statuses[id] = status;
    this.#membership = undefined;
  }
}
