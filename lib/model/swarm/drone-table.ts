import { HEARD_SINCE_MS, POSITION_STALE_MS } from "#contract/stream/frame.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { idsWhere } from "#core/drones/id-ranges.ts";
import { DroneStatus } from "#proto";

/** How a drone is drawn until it reports a colour. */
export const DEFAULT_COLOR = -1;
const { UNSPECIFIED: NEVER_SEEN, CONNECTING, CONNECTED, LOST } = DroneStatus;

// Senders list drones in any order, so all that a frame writes of one drone shares a cache line: 32 bytes that hold
// x, y and z in metres (f32), the colour (4 × u8), and when it was placed and heard (f64).
const WORDS = 8;
const COLOR = 3;
const DOUBLES = 4;
const PLACED_AT = 2;
const HEARD_AT = 3;

/** Ascending ids for each status. */
export interface Membership {
  connecting: Uint16Array;
  connected: Uint16Array;
  lost: Uint16Array;
}

/** The latest data of every drone, as it arrived, and each drone's life cycle. */
export class DroneTable {
  readonly statuses = new Uint8Array(MAX_DRONES);
  readonly #hasColor = new Uint8Array(MAX_DRONES);
  readonly #floats = new Float32Array(MAX_DRONES * WORDS);
  readonly #words = new Int32Array(this.#floats.buffer);
  readonly #doubles = new Float64Array(this.#floats.buffer);
  #membership: Membership | undefined;

  constructor() {
    for (let id = 0; id < MAX_DRONES; id++) this.forget(id);
  }

  /** The same object for as long as no drone changes its status, or whether it has a colour. */
  get membership(): Membership {
    const { statuses } = this;
    this.#membership ??= {
      connecting: idsWhere((id) => statuses[id] === CONNECTING),
      connected: idsWhere((id) => statuses[id] === CONNECTED),
      lost: idsWhere((id) => statuses[id] === LOST),
    };
    return this.#membership;
  }

  /** NaN until the drone has a position. */
  positionCm(id: number, axis: number): number {
    return this.#floats[id * WORDS + axis] * 100;
  }

  /** Red, green, blue and brightness, in that byte order. */
  colorOf(id: number): number {
    return this.#words[id * WORDS + COLOR];
  }

  /** False while `colorOf` gives only the default. */
  hasColor(id: number): boolean {
    return this.#hasColor[id] === 1;
  }

  /** NaN until the drone has a position. */
  placedAtMs(id: number): number {
    return this.#doubles[id * DOUBLES + PLACED_AT];
  }

  heardAtMs(id: number): number {
    return this.#doubles[id * DOUBLES + HEARD_AT];
  }

  /** Sets positions, and the same drones' colours if those are given. */
  place(ids: Uint16Array, positionsM: Float32Array, colors: Int32Array | undefined, atMs: number): void {
    const [floats, doubles, statuses] = [this.#floats, this.#doubles, this.statuses];
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      floats[id * WORDS] = positionsM[i * 3];
      floats[id * WORDS + 1] = positionsM[i * 3 + 1];
      floats[id * WORDS + 2] = positionsM[i * 3 + 2];
      if (colors) this.paint(id, colors[i]);
      doubles[id * DOUBLES + PLACED_AT] = doubles[id * DOUBLES + HEARD_AT] = atMs;
      if (statuses[id] !== CONNECTED) this.#setStatus(id, CONNECTED);
    }
  }

  color(ids: Uint16Array, colors: Int32Array, atMs: number): void {
    const [doubles, statuses] = [this.#doubles, this.statuses];
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      this.paint(id, colors[i]);
      doubles[id * DOUBLES + HEARD_AT] = atMs;
      if (statuses[id] !== CONNECTED) this.#revive(id);
    }
  }

  placeOne(id: number, northM: number, eastM: number, upM: number, atMs: number): void {
    this.move(id, northM, eastM, upM);
    this.#doubles[id * DOUBLES + PLACED_AT] = atMs;
    if (this.statuses[id] !== CONNECTED) this.#setStatus(id, CONNECTED);
  }

  /** Corrects a position, and keeps its sample time. */
  move(id: number, northM: number, eastM: number, upM: number): void {
    this.#floats[id * WORDS] = northM;
    this.#floats[id * WORDS + 1] = eastM;
    this.#floats[id * WORDS + 2] = upM;
  }

  hear(id: number, atMs: number): void {
    this.#doubles[id * DOUBLES + HEARD_AT] = atMs;
    if (this.statuses[id] !== CONNECTED) this.#revive(id);
  }

  paint(id: number, color: number): void {
    this.#words[id * WORDS + COLOR] = color;
    if (this.#hasColor[id] === 1) return;
    this.#hasColor[id] = 1;
    this.#membership = undefined;
  }

  /** The drone has no colour, and is drawn in the default. */
  unpaint(id: number): void {
    this.#words[id * WORDS + COLOR] = DEFAULT_COLOR;
    if (this.#hasColor[id] === 0) return;
    this.#hasColor[id] = 0;
    this.#membership = undefined;
  }

  /** The drone stays known, but has no position. */
  unplace(id: number): void {
    this.move(id, Number.NaN, Number.NaN, Number.NaN);
    this.#doubles[id * DOUBLES + PLACED_AT] = Number.NaN;
    if (this.statuses[id] !== CONNECTING) this.#setStatus(id, CONNECTING);
  }

  /** Marks one drone as lost, with its last position. */
  lose(id: number, northM: number, eastM: number, upM: number, heardAtMs: number): void {
    this.move(id, northM, eastM, upM);
    this.#doubles[id * DOUBLES + PLACED_AT] = Number.isNaN(northM) ? Number.NaN : heardAtMs;
    this.#doubles[id * DOUBLES + HEARD_AT] = heardAtMs;
    if (this.statuses[id] !== LOST) this.#setStatus(id, LOST);
  }

  /** Drones whose position has stopped coming while other data has not. */
  withStalePosition(nowMs: number): number[] {
    const { connected } = this.membership;
    const stale: number[] = [];
    for (let i = 0; i < connected.length; i++) {
      const id = connected[i];
      const isOld = nowMs - this.placedAtMs(id) > POSITION_STALE_MS;
      if (isOld && this.heardAtMs(id) - this.placedAtMs(id) > HEARD_SINCE_MS) stale.push(id);
    }
    return stale;
  }

  /** Marks as lost the drones last heard before `beforeMs`, and returns whether there were any. */
  expire(beforeMs: number): boolean {
    const { connecting, connected } = this.membership;
    for (const ids of [connecting, connected]) {
      for (let i = 0; i < ids.length; i++) if (this.heardAtMs(ids[i]) < beforeMs) this.#setStatus(ids[i], LOST);
    }
    return this.#membership === undefined;
  }

  /** Forgets every drone, and returns how many. */
  clear(): number {
    const known = idsWhere((id) => this.statuses[id] !== NEVER_SEEN);
    for (const id of known) this.forget(id);
    return known.length;
  }

  forget(id: number): void {
    this.#floats[id * WORDS] = this.#floats[id * WORDS + 1] = this.#floats[id * WORDS + 2] = Number.NaN;
    this.unpaint(id);
    this.#doubles[id * DOUBLES + PLACED_AT] = Number.NaN;
    this.#setStatus(id, NEVER_SEEN);
  }

  /** A lost drone returns at its last position, which shows as stale until a new one comes. */
  #revive(id: number): void {
    const status = Number.isNaN(this.placedAtMs(id)) ? CONNECTING : CONNECTED;
    if (this.statuses[id] !== status) this.#setStatus(id, status);
  }

  #setStatus(id: number, status: DroneStatus): void {
    this.statuses[id] = status;
    this.#membership = undefined;
  }
}
