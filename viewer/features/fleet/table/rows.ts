import type { HealthGroup, HealthState, Roster } from "#client/index.ts";
import { REASON_CODES } from "#contract/health/reasons.ts";
import { type Frame, POSITION_STALE_MS } from "#contract/stream/frame.ts";
import { FLEET_TABLE_FIELDS, knownValue, type NamedField, type TelemetryName } from "#contract/telemetry/fields.ts";
import { type JsonValue, jsonValueOf } from "#contract/telemetry/json.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { srgbFromLevel } from "#core/drones/led-levels.ts";
import { type Owner, type Owners, ownersOf } from "#session/link/owners.ts";
import type { PictureHealth } from "#session/link/picture-health.ts";
import type { AircraftNames } from "#session/picture/picture-source.ts";
import { type FleetStatus, type Search, STATUSES } from "./search.ts";

export type OwnColumn = "id" | "status" | "led" | "height" | "age" | "health" | "name" | "owner";
export type Column = OwnColumn | TelemetryName;

export interface Order {
  column: Column;
  descending: boolean;
}

/** Numbers are NaN where unknown. */
export interface Row {
  id: number;
  status: FleetStatus;
  /** As it is drawn, brightness included: 0xRRGGBB in the screen's sRGB. */
  led: number;
  heightCm: number;
  /** Of the position or, for a lost drone, of the last that was heard. */
  ageMs: number;
  /** A value for each of `FLEET_TABLE_FIELDS`; null where unknown. */
  telemetry: JsonValue[];
  health: HealthGroup | undefined;
  name: string | undefined;
  owner: Owner;
}

export interface Fleet {
  frame: Frame | undefined;
  roster: Roster;
  owners: Owners;
  health: PictureHealth;
  names: AircraftNames;
  /** On the clock of the frames. */
  nowMs: number;
}

const ABSENT = 255;
const [LOST, STALE, CONNECTING, CONNECTED] = STATUSES.keys();
/** Sort keys are 16 bits wide, so that one counting pass sorts the table. The last is for rows with no value. */
const KEY_COUNT = 2 ** 16;
const NO_KEY = KEY_COUNT - 1;
/** Heights sort by the decimetre, as shown, from this far below the origin to 6 km above it. */
const LOWEST_DM = -5000;
/** The worst reason decides the state, so its place sorts by both. */
const REASON_RANKS = new Map<string, number>(REASON_CODES.map((code, rank) => [code, rank]));
const NAME_ORDER = new Intl.Collator("en", { numeric: true });

/** The fleet table's rows, filtered and sorted in linear time with no object for any row that is not on screen. */
export class FleetRows {
  /** Rows that match the search. */
  count = 0;
  total = 0;
  revision = 0;
  readonly #statusOfId = new Uint8Array(MAX_DRONES);
  // Copied out of the frame, which is reused, so that rows can be read at any time. NaN where unknown.
  readonly #ledOfId = new Float64Array(MAX_DRONES);
  readonly #heightCmOfId = new Float32Array(MAX_DRONES);
  readonly #ageMsOfId = new Float32Array(MAX_DRONES);
  /** Each aircraft's row in `#telemetry`; −1 for any other drone. */
  readonly #aircraftRowOfId = new Int32Array(MAX_DRONES);
  #telemetry: Roster["telemetry"] = {};
  readonly #matches = new Uint16Array(MAX_DRONES);
  readonly #keys = new Uint16Array(MAX_DRONES);
  readonly #starts = new Uint32Array(KEY_COUNT + 1);
  readonly #sorted = new Uint16Array(MAX_DRONES);
  #owners = ownersOf([]);
  #healthOf: PictureHealth["of"] = () => undefined;
  #hasTelemetry: PictureHealth["hasTelemetry"] = () => false;
  #names: AircraftNames = new Map();
  /** Made when the table is first sorted by these names. */
  #nameRanks: Map<number, number> | undefined;

  update(fleet: Fleet, search: Search, order: Order): void {
    this.revision++;
    this.#owners = fleet.owners;
    this.#healthOf = fleet.health.of;
    this.#hasTelemetry = fleet.health.hasTelemetry;
    if (fleet.names !== this.#names) this.#nameRanks = undefined;
    this.#names = fleet.names;
    this.#readStatuses(fleet);
    this.#readTelemetry(fleet.roster);
    this.#filter(search);
    this.#sort(order);
  }

  /** −1 if the drone is not among the rows. */
  indexOf(id: number): number {
    return this.#sorted.subarray(0, this.count).indexOf(id);
  }

  idAt(index: number): number {
    return this.#sorted[index];
  }

  rowAt(index: number): Row {
    const id = this.#sorted[index];
    const status = STATUSES[this.#statusOfId[id]];
    return {
      id,
      status,
      led: drawnColorOf(this.#ledOfId[id]),
      heightCm: this.#heightCmOfId[id],
      ageMs: this.#ageMsOfId[id],
      telemetry: FLEET_TABLE_FIELDS.map((field) => jsonValueOf(field, this.#storedValue(id, field))),
      health: this.#healthOf(id),
      name: this.#names.get(id),
      owner: this.#owners.all[this.#owners.ofId[id]],
    };
  }

  #readTelemetry({ aircraftIds, telemetry }: Roster): void {
    this.#telemetry = telemetry;
    this.#aircraftRowOfId.fill(-1);
    for (let row = 0; row < aircraftIds.length; row++) this.#aircraftRowOfId[aircraftIds[row]] = row;
  }

  #storedValue(id: number, { name }: NamedField): number | undefined {
    const row = this.#aircraftRowOfId[id];
    return row < 0 || !this.#hasTelemetry(id) ? undefined : this.#telemetry[name]?.[row];
  }

  #readStatuses({ frame, roster, nowMs }: Fleet): void {
    this.#statusOfId.fill(ABSENT);
    for (const id of roster.connectingIds) this.#enter(id, CONNECTING, NaN, NaN, NaN);
    for (let index = 0; index < roster.lostIds.length; index++) {
      this.#enter(
        roster.lostIds[index],
        LOST,
        NaN,
        roster.lostPositionsCm[index * 3 + 2],
        nowMs - roster.lostHeardAtMs[index],
      );
    }
    if (!frame) return;
    const { ids, colors, positionsCm, placedAtMs } = frame;
    for (let index = 0; index < frame.count; index++) {
      const at = index * 4;
      const led = (colors[at + 3] << 24) | (colors[at] << 16) | (colors[at + 1] << 8) | colors[at + 2];
      const ageMs = nowMs - placedAtMs[index];
      this.#enter(ids[index], ageMs > POSITION_STALE_MS ? STALE : CONNECTED, led, positionsCm[index * 3 + 2], ageMs);
    }
    for (const id of roster.colorlessIds) this.#ledOfId[id] = NaN;
  }

  #enter(id: number, status: number, led: number, heightCm: number, ageMs: number): void {
    this.#statusOfId[id] = status;
    this.#ledOfId[id] = led;
    this.#heightCmOfId[id] = heightCm;
    this.#ageMsOfId[id] = ageMs;
  }

  #filter({ ids, statuses, owners, states, reasons }: Search): void {
    const wanted = STATUSES.map((status) => statuses?.includes(status) ?? true);
    this.count = this.total = 0;
    for (let id = 0; id < MAX_DRONES; id++) {
      const status = this.#statusOfId[id];
      if (status === ABSENT) continue;
      this.total++;
      if (owners && !owners.includes(this.#owners.ofId[id])) continue;
      if (states && !states.includes(this.#stateOf(id))) continue;
      if (reasons && !this.#healthOf(id)?.reasons.some((code) => reasons.includes(code))) continue;
      if (wanted[status] && (!ids || ids[id])) this.#matches[this.count++] = id;
    }
  }

  #stateOf(id: number): HealthState {
    return this.#healthOf(id)?.state ?? "unknown";
  }

  /** Stable, so equal rows stay in the order of their ids and do not flicker. */
  #sort({ column, descending }: Order): void {
    const { count } = this;
    if (column === "id") {
      this.#sorted.set(this.#matches);
      if (descending) this.#sorted.subarray(0, count).reverse();
      return;
    }
    const field = FLEET_TABLE_FIELDS.find(({ name }) => name === column);
    const rankOf = field ? this.#telemetryRanks(field) : (id: number) => this.#rankOf(id, column);
    const starts = this.#starts.fill(0);
    for (let index = 0; index < count; index++) {
      const value = Math.min(NO_KEY - 1, Math.max(0, Math.round(rankOf(this.#matches[index]))));
      const key = Number.isNaN(value) ? NO_KEY : descending ? NO_KEY - 1 - value : value;
      this.#keys[index] = key;
      starts[key + 1]++;
    }
    for (let key = 1; key < KEY_COUNT; key++) starts[key] += starts[key - 1];
    for (let index = 0; index < count; index++) this.#sorted[starts[this.#keys[index]]++] = this.#matches[index];
  }

  /** Spreads the fleet's values over the sort keys, whatever their range. */
  #telemetryRanks(field: NamedField): (id: number) => number {
    let [least, most] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
    for (const stored of this.#telemetry[field.name] ?? []) {
      const value = knownValue(field, stored);
      if (value < least) least = value;
      if (value > most) most = value;
    }
    const scale = most > least ? (NO_KEY - 1) / (most - least) : 0;
    return (id) => (knownValue(field, this.#storedValue(id, field)) - least) * scale;
  }

  #rankOf(id: number, column: Exclude<Column, "id">): number {
    if (column === "status") return this.#statusOfId[id];
    if (column === "height") return this.#heightCmOfId[id] / 10 - LOWEST_DM;
    if (column === "age") return this.#ageMsOfId[id] / 100;
    if (column === "owner") return this.#owners.ofId[id];
    if (column === "health") return healthRankOf(this.#healthOf(id));
    if (column === "name") {
      this.#nameRanks ??= nameRanksOf(this.#names);
      return this.#nameRanks.get(id) ?? NaN;
    }
    // By how bright it is, so that dark LEDs gather at one end.
    const led = this.#ledOfId[id];
    return Number.isNaN(led) ? NaN : Math.ceil(levelOf(led, 16) + levelOf(led, 8) + levelOf(led, 0));
  }
}

function healthRankOf(health: HealthGroup | undefined): number {
  if (!health) return NaN;
  return health.state === "ready" ? REASON_RANKS.size : (REASON_RANKS.get(health.reasons[0]) ?? 0);
}

function nameRanksOf(names: AircraftNames): Map<number, number> {
  const sorted = [...names].sort(([, one], [, other]) => NAME_ORDER.compare(one, other));
  return new Map(sorted.map(([id], rank) => [id, rank]));
}

/** One channel of an LED, dimmed by its brightness. From its top byte, `led` holds brightness, red, green and blue. */
function levelOf(led: number, shift: number): number {
  return (((led >> shift) & 255) * (led >>> 24)) / 255;
}

function drawnColorOf(led: number): number {
  if (Number.isNaN(led)) return NaN;
  return [16, 8, 0].reduce((color, shift) => color | (srgbFromLevel(levelOf(led, shift)) << shift), 0);
}
