import { type HealthGroup, healthFromWire } from "#contract/health/fleet-health.ts";
import { unpackIdSet } from "#contract/stream/id-set.ts";
import { type TelemetryColumns, telemetryFromRoster } from "#contract/telemetry/columns.ts";
import { fieldNamed, type TelemetryArray, type TelemetryName, type TimedName } from "#contract/telemetry/fields.ts";
import { errorCodesFromWire, namesFromWire } from "#contract/telemetry/lists.ts";
import { samplesFromWire } from "#contract/telemetry/samples.ts";
import { columnOf, MAX_DRONES } from "#core/drones/columns.ts";
import { filterIds } from "#core/drones/id-ranges.ts";
import { StageProjection } from "#core/geo/stage-projection.ts";
import { CM_PER_M } from "#core/geo/units.ts";
import type { AircraftErrorCodes, AircraftNames, FleetHealth, RecordedAircraftUpdate, Roster } from "#proto";
import { AGE_PREFIX, GPS_COLUMNS, storedValue, valueOfStored } from "../aircraft-columns.ts";
import { AircraftLanes } from "../aircraft-lanes.ts";

/** Frames hold whole centimetres. */
const ROUNDING_CM = 0.6;

/** The real aircraft as they were known at one moment. What it gives is good until the next update. */
export class AircraftDecoder {
  /** Grows with each update, so that a reader can skip a frame that has no news. */
  revision = 0;
  #lanes = new AircraftLanes(new Uint16Array(), []);
  #projection: StageProjection | undefined;
  #snapshotUs = 0;
  #lists: { names?: AircraftNames; errorCodes?: AircraftErrorCodes; health?: FleetHealth } = {};

  /** Format 1 has only what its rosters hold: the battery's percentage and the fix. */
  static ofRoster(roster: Roster): AircraftDecoder {
    const columns = Object.entries(telemetryFromRoster(roster));
    const decoder = new AircraftDecoder();
    const layout = columns.map(([name, values]) => ({ name, scale: values instanceof Float32Array ? 1000 : 0 }));
    decoder.#lanes = new AircraftLanes(columnOf(Uint16Array, roster.aircraftIds), layout);
    for (const [place, { lane, scale }] of [...decoder.#lanes.columns.values()].entries())
      lane.last.set(Array.from(columns[place][1], (value) => storedValue(value, scale)));
    return decoder;
  }

  /** Ascending. Lost and connecting ones too. Columns are in this order. */
  get ids(): Uint16Array {
    return this.#lanes.ids;
  }

  /** −1 for a drone that is no aircraft. */
  rowOf(id: number): number {
    return this.#lanes.rowOf[id];
  }

  /** One row of the telemetry table, as state stores it. Unset if no aircraft has reported it. */
  column(name: TelemetryName): TelemetryArray | undefined {
    const [column, field] = [this.#lanes.columns.get(name), fieldNamed(name)];
    if (!column || !field) return undefined;
    const { last } = column.lane;
    const values = new field.type(last.length);
    if (column.scale === 0) values.set(last);
    else for (let row = 0; row < last.length; row++) values[row] = valueOfStored(last[row], column.scale);
    return values;
  }

  telemetry(): TelemetryColumns {
    const fields = [...this.#lanes.columns.keys()].flatMap((name) => fieldNamed(name) ?? []);
    return Object.fromEntries(fields.map(({ name }) => [name, this.column(name)]));
  }

  /** How long before the log time `atUs` it last reported a timed row. NaN if that is not known. */
  ageMs(id: number, name: TimedName, atUs: number): number {
    return this.#value(AGE_PREFIX + name, id) + (atUs - this.#snapshotUs) / 1000;
  }

  /** `ageMs` for every aircraft. Unset if the file has none for this row. */
  agesMs(name: TimedName, atUs: number): Float32Array | undefined {
    const column = this.#lanes.columns.get(AGE_PREFIX + name);
    if (!column) return undefined;
    const [{ last }, sinceMs] = [column.lane, (atUs - this.#snapshotUs) / 1000];
    const agesMs = new Float32Array(last.length);
    for (let row = 0; row < last.length; row++) agesMs[row] = valueOfStored(last[row], column.scale) + sinceMs;
    return agesMs;
  }

  health(): HealthGroup[] {
    return healthFromWire(this.#lists.health?.groups ?? [])
      .map((group) => ({ ...group, ids: filterIds(group.ids, (id) => this.rowOf(id) >= 0) }))
      .filter(({ ids }) => ids.length > 0);
  }

  names(): Map<number, string> {
    const { names } = this.#lists;
    return new Map(namesFromWire(names?.ids.length ? names : undefined).filter(([id]) => this.rowOf(id) >= 0));
  }

  errorCodes(): Map<number, readonly number[]> {
    return new Map(errorCodesFromWire(this.#lists.errorCodes).filter(([id]) => this.rowOf(id) >= 0));
  }

  /**
   * Latitude, longitude, and metres above sea level and above home; NaN where unknown. `positionCm` is where the drone
   * is in this moment's frame or, if it is lost, where it last was.
   */
  gpsOf(id: number, positionCm: ArrayLike<number> | undefined): number[] {
    const [latitude, longitude, altitudeM, groundM, homeM] = GPS_COLUMNS.map((name) => this.#value(name, id));
    const reported = [latitude, longitude, altitudeM, rounded(altitudeM - homeM, 1000)];
    const projection = this.#projection;
    if (!projection || !positionCm || Number.isNaN(groundM + positionCm[0])) return reported;
    const reportedM = [projection.northM(latitude), projection.eastM(longitude), altitudeM - groundM];
    if (reportedM.every((metres, axis) => Math.abs(metres * CM_PER_M - positionCm[axis]) <= ROUNDING_CM))
      return reported;
    const [northM, eastM, upM] = Array.from(positionCm, (cm) => cm / CM_PER_M);
    const place = [projection.latitude(northM), projection.longitude(eastM)].map((degrees) => rounded(degrees, 1e7));
    return [...place, rounded(groundM + upM, 1000), rounded(groundM + upM - homeM, 1000)];
  }

  /** Whether its position in the frame is the projection of its fix. */
  isPlacedByGps(id: number): boolean {
    return !Number.isNaN(this.#value(GPS_COLUMNS[3], id));
  }

  /** Whether the update goes with frames that are projected otherwise than those so far. */
  movesAnchor({ snapshot }: RecordedAircraftUpdate): boolean {
    const [before, after] = [this.#projection?.anchor, snapshot?.anchor];
    if (!before || !snapshot) return false;
    return (["latitude", "longitude", "altitudeM"] as const).some((part) => before[part] !== after?.[part]);
  }

  /** Takes a key, or the update after the one it took last. */
  decode({ atUs, changes, snapshot, health }: RecordedAircraftUpdate): void {
    this.revision++;
    if (changes) this.#lanes.change(samplesFromWire(changes));
    if (health) this.#lists.health = health;
    if (!snapshot) return;
    const { key, lanes, anchor, names, errorCodes } = snapshot;
    if (key) this.#lanes = new AircraftLanes(unpackIdSet(key.ids, new Uint16Array(MAX_DRONES)).slice(), key.columns);
    this.#lanes.decode(lanes);
    this.#projection = anchor && new StageProjection(anchor);
    this.#snapshotUs = atUs;
    Object.assign(this.#lists, names && { names }, errorCodes && { errorCodes });
  }

  #value(name: string, id: number): number {
    const [column, row] = [this.#lanes.columns.get(name), this.rowOf(id)];
    return column && row >= 0 ? valueOfStored(column.lane.last[row], column.scale) : Number.NaN;
  }
}

function rounded(value: number, scale: number): number {
  return Math.round(value * scale) / scale;
}
