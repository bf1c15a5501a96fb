import type { Drone } from "#contract/api/swarm-schemas.ts";
import { DRONE_STATUSES } from "#contract/limits/api-enums.ts";
import { columnsFromWire, type TelemetryColumns } from "#contract/telemetry/columns.ts";
import { telemetryJsonAt } from "#contract/telemetry/json.ts";
import { columnOf } from "#core/drones/columns.ts";
import type { DronePage } from "#proto";
import { hundredths, thousandths } from "./rounding.ts";

/** Reads a page's columns as the API's drones, a row at a time. */
export class DroneRows {
  readonly ids: Uint16Array;
  readonly #page: DronePage;
  readonly #positionsCm: Float64Array;
  readonly #agesMs: Float64Array;
  readonly #positionAgesMs: Float64Array;
  readonly #attitudesDeg: Float32Array;
  readonly #gps: Float64Array;
  readonly #telemetry: TelemetryColumns;

  constructor(page: DronePage) {
    this.#page = page;
    this.ids = columnOf(Uint16Array, page.ids);
    this.#positionsCm = columnOf(Float64Array, page.positionsCm);
    this.#agesMs = columnOf(Float64Array, page.agesMs);
    this.#positionAgesMs = columnOf(Float64Array, page.positionAgesMs);
    this.#attitudesDeg = columnOf(Float32Array, page.attitudesDeg);
    this.#gps = columnOf(Float64Array, page.gps);
    this.#telemetry = columnsFromWire(page.telemetry, this.ids.length);
  }

  at(row: number): Drone {
    const [x, y, z] = this.#positionsCm.subarray(row * 3, row * 3 + 3);
    const [r, g, b, brightness] = this.#page.colors.subarray(row * 4, row * 4 + 4);
    const [roll, pitch, yaw] = Array.from(this.#attitudesDeg.subarray(row * 3, row * 3 + 3), thousandths);
    const [latitude, longitude, altitudeM, relativeAltitudeM] = this.#gps.subarray(row * 4, row * 4 + 4);
    const isPlaced = !Number.isNaN(x);
    return {
      id: this.ids[row],
      status: DRONE_STATUSES.fromWire(this.#page.statuses[row]),
      owner: this.#page.ownerNames[this.#page.owners[row]],
      ageMs: Math.round(this.#agesMs[row]),
      positionAgeMs: isPlaced ? Math.round(this.#positionAgesMs[row]) : null,
      positionCm: isPlaced ? { x: hundredths(x), y: hundredths(y), z: hundredths(z) } : null,
      attitudeDeg: { roll, pitch, yaw: yaw % 360 },
      led: { r, g, b, brightness },
      gps: Number.isNaN(latitude)
        ? null
        : { latitude, longitude, altitudeM, relativeAltitudeM: orNull(relativeAltitudeM) },
      isAircraft: this.#page.aircraft[row] === 1,
      ...telemetryJsonAt(this.#telemetry, row),
    };
  }
}

function orNull(value: number): number | null {
  return Number.isNaN(value) ? null : value;
}
