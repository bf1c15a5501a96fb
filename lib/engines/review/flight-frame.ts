import type { HealthGroup } from "#contract/health/fleet-health.ts";
import { TELEMETRY, type TelemetryName, type TimedName } from "#contract/telemetry/fields.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import type { Moment } from "#formats/recording/review/flight-reader.ts";
import type { RowFrame } from "../safety/recording/row-frames.ts";
import type { ColumnName } from "./steps.ts";

/** The series that are telemetry: the row of the table, and the timed row that dates it. */
export const READINGS = {
  batteryV: ["batteryVoltageV", "batteryVoltageV"],
  batteryPercent: ["batteryPercent", "batteryPercent"],
  lowestCellV: ["batteryLowestCellV", "batteryVoltageV"],
  gpsFix: ["gpsFix", "gpsFix"],
  satellites: ["satellites", "gpsFix"],
  hdop: ["hdop", "gpsFix"],
  horizontalAccuracyM: ["horizontalAccuracyM", "gpsFix"],
  estimatorRatio: ["estimatorRatio", "estimatorFaults"],
  vibrationMps2: ["vibrationMPerS2", "vibrationMPerS2"],
  signalPercent: ["signalPercent", "signalPercent"],
} as const satisfies Partial<Record<ColumnName, readonly [TelemetryName, TimedName]>>;

const STATES = ["armed", "landedState", "showStage", "failsafe", "simulated"] as const;
const NAMES = [...Object.values(READINGS).map(([name]) => name), ...STATES];
const TIMED = [...new Set(Object.values(READINGS).map(([, timed]) => timed)), "landedState" as const];
/** Names are costly to read, and seldom change. */
const NAMES_EVERY_S = 10;

/** The real aircraft at one time. Columns are by row, with NaN for unknown. */
export interface Telemetry {
  timeS: number;
  rows: Int32Array;
  values: Partial<Record<(typeof NAMES)[number], Float32Array>>;
  agesMs: Partial<Record<TimedName, Float32Array>>;
  health: HealthGroup[];
  names: Map<number, string> | undefined;
}

export interface FlightFrame extends RowFrame {
  followsGap: boolean;
  /** Only if there is news. */
  telemetry: Telemetry | undefined;
}

/** Copies a reader's moments into frames, in which each drone keeps the row that it got when it first appeared. */
export class FrameCopier {
  /** By row. */
  readonly ids: number[] = [];
  /** By id; −1 for none. */
  readonly rowOf = new Int32Array(MAX_DRONES).fill(-1);
  readonly #latestCm = new Float32Array(MAX_DRONES * 3).fill(Number.NaN);
  readonly #latestS = new Float64Array(MAX_DRONES).fill(Number.NaN);
  #copied: { aircraft: Moment["aircraft"]; revision: number } | undefined;
  #named = { aircraft: 0, atS: Number.NEGATIVE_INFINITY };

  copy(moment: Moment): FlightFrame {
    const { frameS: timeS, ids, positionsCm, sampledAtS, isCut, followsGap, aircraft } = moment;
    const [latestCm, latestS] = [this.#latestCm, this.#latestS];
    for (let place = 0; place < ids.length; place++) {
      const row = this.#rowFor(ids[place]);
      const atS = sampledAtS ? sampledAtS[place] : timeS;
      if (isCut || !(atS < latestS[row])) latestS[row] = atS;
      for (let axis = 0; axis < 3; axis++) latestCm[row * 3 + axis] = positionsCm[place * 3 + axis];
    }
    const isNews = aircraft !== this.#copied?.aircraft || aircraft.revision !== this.#copied.revision;
    this.#copied = { aircraft, revision: aircraft.revision };
    const telemetry = isNews ? this.#telemetryOf(moment) : undefined;
    const { length } = this.ids;
    return {
      ...{ timeS, isCut, followsGap, telemetry },
      ...{ positionsCm: latestCm.slice(0, length * 3), sampledAtS: latestS.slice(0, length) },
    };
  }

  #telemetryOf({ aircraft, frameS: timeS, atUs }: Moment): Telemetry {
    const rows = new Int32Array(aircraft.ids);
    for (let place = 0; place < rows.length; place++) rows[place] = this.#rowFor(rows[place]);
    const byRow = (given: ArrayLike<number> | undefined, name?: TelemetryName): Float32Array | undefined => {
      if (!given) return undefined;
      const [values, column] = [new Float32Array(given), new Float32Array(this.ids.length).fill(Number.NaN)];
      const unknown = name ? TELEMETRY[name].unknown : Number.NaN;
      for (let place = 0; place < rows.length; place++)
        if (values[place] !== unknown) column[rows[place]] = values[place];
      return column;
    };
    const needsNames = rows.length !== this.#named.aircraft || timeS - this.#named.atS >= NAMES_EVERY_S;
    if (needsNames) this.#named = { aircraft: rows.length, atS: timeS };
    return {
      ...{ timeS, rows, health: aircraft.health(), names: needsNames ? aircraft.names() : undefined },
      values: Object.fromEntries(NAMES.map((name) => [name, byRow(aircraft.column(name), name)])),
      agesMs: Object.fromEntries(TIMED.map((name) => [name, byRow(aircraft.agesMs(name, atUs))])),
    };
  }

  #rowFor(id: number): number {
    if (this.rowOf[id] < 0) this.rowOf[id] = this.ids.push(id) - 1;
    return this.rowOf[id];
  }
}
