import type { Roster } from "#client/index.ts";
import { type Frame, POSITION_STALE_MS } from "#contract/stream/frame.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { srgbFromLevel } from "#core/drones/led-levels.ts";
import { SIGN, TONES } from "#scene/coloring/bands.ts";

/**
 * What a tile can show besides its colour, the least urgent first. `warning` and `error` are the colouring's own signs.
 * An `absent` drone is expected or heard, but has never had a position.
 */
export const TILE_MARKS = ["none", "warning", "error", "absent", "stale", "fault", "lost", "alarm"] as const;
export type TileMark = (typeof TILE_MARKS)[number];

type TileStatus = "connected" | "absent" | "stale" | "lost";

const [NONE, WARNING, ERROR, ABSENT, STALE, FAULT, LOST, ALARM] = TILE_MARKS.keys();
const NO_TILE = 255;
const MARK_OF_SIGN = { [SIGN.none]: NONE, [SIGN.diamond]: WARNING, [SIGN.square]: ERROR };
/** By an LED's level times its brightness. */
const SRGB_OF_DIMMED = new Uint8Array(255 * 255 + 1).map((_, product) => srgbFromLevel(product / 255));
/** A drone whose every channel is darker than this gets `UNLIT`, so that its tile stays in sight. A power of two. */
const DIMMEST_LIT = 32;
const UNLIT = pixelOf(38, 46, 64);

export interface Fleet {
  frame: Frame | undefined;
  roster: Pick<Roster, "connectingIds" | "lostIds" | "colorlessIds">;
  /** Lists of drones that have a tile even if they were never heard. */
  expectedIds: Uint16Array[];
  alarmIds: Uint16Array[];
  /** Lists of aircraft whose health is a fault. */
  faultIds: Uint16Array[];
  /** While the stage is coloured by a value: red, green, blue and the sign of each slot, and each drone's slot. */
  coding: { tints: Uint8Array; slotOf(id: number): number } | undefined;
  /** On the gateway's clock. */
  nowMs: number;
}

/** A tile for each drone, by ascending id, in columns that are allocated once. */
export class FleetTiles {
  count = 0;
  /** Grows only when a tile has changed. */
  revision = 0;
  /** The colours are the LEDs', and not a coding. */
  areLights = true;
  /** Each drone has one status, and may be in alarm besides. */
  counts: Record<TileStatus | "alarm", number> = { connected: 0, absent: 0, stale: 0, lost: 0, alarm: 0 };
  readonly ids = new Uint16Array(MAX_DRONES);
  /** As `ImageData` holds a pixel. */
  readonly colors = new Int32Array(MAX_DRONES);
  /** Indexes of `TILE_MARKS`. */
  readonly marks = new Uint8Array(MAX_DRONES);
  /** The mark that its status alone would give. */
  readonly #statusOfId = new Uint8Array(MAX_DRONES);
  readonly #markOfId = new Uint8Array(MAX_DRONES);
  readonly #colorOfId = new Int32Array(MAX_DRONES);

  update(fleet: Fleet): void {
    const { roster, frame, coding } = fleet;
    const statusOfId = this.#statusOfId.fill(NO_TILE);
    this.areLights = !coding;
    this.#markOfId.fill(NONE);
    this.#colorOfId.fill(0);
    for (const ids of [...fleet.expectedIds, ...fleet.alarmIds, roster.connectingIds]) fillAt(statusOfId, ids, ABSENT);
    fillAt(statusOfId, roster.lostIds, LOST);
    if (frame) this.#readFrame(frame, fleet.nowMs);
    if (frame && coding) this.#readCoding(frame, coding);
    else fillAt(this.#colorOfId, roster.colorlessIds, pixelOf(...TONES.unknown.rgb));
    for (const ids of fleet.faultIds) fillAt(this.#markOfId, ids, FAULT);
    for (const ids of fleet.alarmIds) fillAt(this.#markOfId, ids, ALARM);
    this.#gather();
  }

  /** −1 for a drone without a tile. */
  indexOf(id: number): number {
    return this.ids.subarray(0, this.count).indexOf(id);
  }

  /** For each tile, 1 if its drone is among these, and otherwise 0. */
  flagsFor(ids: readonly number[]): Uint8Array {
    const among = new Set(ids);
    return Uint8Array.from(this.ids.subarray(0, this.count), (id) => Number(among.has(id)));
  }

  statusAt(index: number): TileStatus {
    const mark = TILE_MARKS[this.#statusOfId[this.ids[index]]];
    return mark === "absent" || mark === "stale" || mark === "lost" ? mark : "connected";
  }

  idsInAlarm(): Uint16Array {
    return this.ids.subarray(0, this.count).filter((_, index) => this.marks[index] === ALARM);
  }

  /** The nearest marked tile after `from`, or before it. −1 if there is none. */
  markedBeside(from: number, step: 1 | -1): number {
    for (let index = from + step; index >= 0 && index < this.count; index += step) {
      if (this.marks[index] !== NONE) return index;
    }
    return -1;
  }

  #readFrame({ count, ids, colors, placedAtMs }: Frame, nowMs: number): void {
    const [statusOfId, colorOfId] = [this.#statusOfId, this.#colorOfId];
    for (let index = 0; index < count; index++) {
      const at = index * 4;
      const brightness = colors[at + 3];
      const r = SRGB_OF_DIMMED[colors[at] * brightness];
      const g = SRGB_OF_DIMMED[colors[at + 1] * brightness];
      const b = SRGB_OF_DIMMED[colors[at + 2] * brightness];
      colorOfId[ids[index]] = (r | g | b) < DIMMEST_LIT ? UNLIT : pixelOf(r, g, b);
      statusOfId[ids[index]] = nowMs - placedAtMs[index] > POSITION_STALE_MS ? STALE : NONE;
    }
  }

  #readCoding({ count, ids }: Frame, { tints, slotOf }: NonNullable<Fleet["coding"]>): void {
    for (let index = 0; index < count; index++) {
      const at = slotOf(ids[index]) * 4;
      this.#colorOfId[ids[index]] = pixelOf(tints[at], tints[at + 1], tints[at + 2]);
      this.#markOfId[ids[index]] = MARK_OF_SIGN[tints[at + 3]];
    }
  }

  #gather(): void {
    const { ids, colors, marks } = this;
    const [statusOfId, markOfId, colorOfId] = [this.#statusOfId, this.#markOfId, this.#colorOfId];
    const tally = new Uint32Array(TILE_MARKS.length);
    let count = 0;
    let difference = 0;
    for (let id = 0; id < statusOfId.length; id++) {
      const status = statusOfId[id];
      if (status === NO_TILE) continue;
      const mark = Math.max(status, markOfId[id]);
      difference |= (ids[count] ^ id) | (colors[count] ^ colorOfId[id]) | (marks[count] ^ mark);
      ids[count] = id;
      colors[count] = colorOfId[id];
      marks[count++] = mark;
      tally[status]++;
      if (mark === ALARM) tally[ALARM]++;
    }
    if (difference !== 0 || count !== this.count) this.revision++;
    this.count = count;
    const [connected, absent, stale, lost, alarm] = [NONE, ABSENT, STALE, LOST, ALARM].map((mark) => tally[mark]);
    this.counts = { connected, absent, stale, lost, alarm };
  }
}

function fillAt(ofId: Uint8Array | Int32Array, ids: Uint16Array, value: number): void {
  for (let index = 0; index < ids.length; index++) ofId[ids[index]] = value;
}

/** An opaque pixel, in the little-endian order of every machine that runs a browser. */
function pixelOf(r: number, g: number, b: number): number {
  return r | (g << 8) | (b << 16) | (255 << 24);
}
