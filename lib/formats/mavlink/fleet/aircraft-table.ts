import { type RosterTelemetry, type TelemetryById, telemetryToRoster } from "#contract/telemetry/columns.ts";
import { TELEMETRY_FIELDS, UNKNOWN_BYTE } from "#contract/telemetry/fields.ts";
import { bytesOf, columnFor, MAX_DRONES } from "#core/drones/columns.ts";
import { idsWhere } from "#core/drones/id-ranges.ts";
import { CM_PER_M } from "#core/geo/units.ts";
import type { Roster } from "#proto";
import { AircraftStatus } from "./aircraft-status.ts";
import { isBelow3d, verticalErrorM } from "./gps-error.ts";
import type { Fix, Height } from "./height.ts";

const UNKNOWN_ERROR_M = verticalErrorM(UNKNOWN_BYTE, Number.NaN);
/** Of a height that does not come from GPS: one above home, or a local one. */
const HEIGHT_ERROR_CM = 100;
/** An aircraft that goes on without a heartbeat for this long may have been armed since its last. */
const DISARMED_HOLDS_MS = 10_000;

/** What only real aircraft report, in columns indexed by drone id. NaN, or 255 in a byte, is unknown. */
export class AircraftTable {
  /** When it was last heard as an aircraft; NaN for one that is no aircraft. */
  readonly heardAtMs = new Float64Array(MAX_DRONES).fill(Number.NaN);
  /** Grows whenever the id is forgotten, so that what others remember of it can be dropped too. */
  readonly generations = new Uint32Array(MAX_DRONES);
  /** Latitude, longitude, and metres above sea level and above home. */
  readonly gps = new Float64Array(MAX_DRONES * 4).fill(Number.NaN);
  /** False once the drone says that it has no fix. `gps` then still holds where it is drawn. */
  readonly hasFix = new Uint8Array(MAX_DRONES);
  /** The `PositionKind` of the last position that was taken, and when. */
  readonly positionKinds = new Uint8Array(MAX_DRONES);
  readonly placedAtMs = new Float64Array(MAX_DRONES);
  /** When it last came back after being lost. */
  readonly returnedAtMs = new Float64Array(MAX_DRONES);
  readonly attitudesDeg = new Float32Array(MAX_DRONES * 3);
  /** Whether it has reported roll and pitch, and whether yaw. Until then they are 0. */
  readonly hasTilt = new Uint8Array(MAX_DRONES);
  readonly hasHeading = new Uint8Array(MAX_DRONES);
  readonly attitudeAtMs = new Float64Array(MAX_DRONES).fill(Number.NEGATIVE_INFINITY);
  /** The latest value of each field of the telemetry table. */
  readonly telemetry = Object.fromEntries(
    TELEMETRY_FIELDS.map(({ name, type, unknown }) => [name, new type(MAX_DRONES).fill(unknown)]),
  ) as TelemetryById;
  readonly status = new AircraftStatus(this.telemetry);
  /** Whether it has ever had a 3D fix, and when it last gave local coordinates. */
  readonly hasHad3dFix = new Uint8Array(MAX_DRONES);
  readonly localAtMs = new Float64Array(MAX_DRONES).fill(Number.NEGATIVE_INFINITY);
  /** How far the altitude of its latest 3D fix may be from the truth. */
  readonly gpsErrorsM = new Float32Array(MAX_DRONES).fill(UNKNOWN_ERROR_M);
  /** Of those that have a GPS position. */
  readonly heights = new Array<Height | undefined>(MAX_DRONES).fill(undefined);
  /** Grows when an aircraft comes, goes, arms or disarms. */
  revision = 0;
  /** `gpsErrorsM` in whole metres, with hysteresis, since each change of the roster is recorded. */
  readonly #steadyErrorsM = new Uint8Array(MAX_DRONES).fill(UNKNOWN_ERROR_M);
  #ids: Uint16Array | undefined;

  /** Ascending. */
  get ids(): Uint16Array {
    this.#ids ??= idsWhere((id) => this.has(id));
    return this.#ids;
  }

  has(id: number): boolean {
    return !Number.isNaN(this.heardAtMs[id]);
  }

  hear(id: number, atMs: number): void {
    if (!this.has(id)) {
      this.#ids = undefined;
      this.revision++;
    }
    this.heardAtMs[id] = atMs;
    if (this.telemetry.armed[id] === 0 && atMs - this.status.reportedAtMs.armed[id] > DISARMED_HOLDS_MS)
      this.setArmed(id, UNKNOWN_BYTE);
  }

  setArmed(id: number, armed: number): void {
    if (armed === this.telemetry.armed[id]) return;
    this.revision++;
    this.status.changes?.add("armed", id, armed);
    this.telemetry.armed[id] = armed;
  }

  /** Of the two messages that give a fix, only one has an accuracy, so NaN keeps the last while the fix type stays. */
  hearFix(id: number, fix: number, accuracyM: number): void {
    const { gpsFix, verticalAccuracyM } = this.telemetry;
    const isNewType = fix !== gpsFix[id];
    gpsFix[id] = fix;
    if (isNewType) this.status.changes?.add("gpsFix", id, fix);
    if (isNewType || !Number.isNaN(accuracyM)) verticalAccuracyM[id] = accuracyM;
    if (isBelow3d(fix)) return;
    this.hasHad3dFix[id] = 1;
    this.gpsErrorsM[id] = verticalErrorM(fix, verticalAccuracyM[id]);
    const [wholeM, steadyM] = [Math.ceil(this.gpsErrorsM[id]), this.#steadyErrorsM[id]];
    if (isNewType || wholeM > steadyM || this.gpsErrorsM[id] < steadyM / 3) this.#steadyErrorsM[id] = wholeM;
  }

  /** Unset without a heartbeat. */
  isArmed(id: number): boolean | undefined {
    return this.telemetry.armed[id] === UNKNOWN_BYTE ? undefined : this.telemetry.armed[id] === 1;
  }

  gpsOf(id: number): Fix {
    const { gps } = this;
    const at = id * 4;
    return { latitude: gps[at], longitude: gps[at + 1], altitudeM: gps[at + 2], relativeAltitudeM: gps[at + 3] };
  }

  /** How far its height on stage may be from the truth. */
  heightErrorCm(id: number): number {
    return this.heights[id]?.isFromHome === false ? this.#steadyErrorsM[id] * CM_PER_M : HEIGHT_ERROR_CM;
  }

  /** What a `Roster` says of these aircraft. */
  rosterOf(ids: Uint16Array): RosterTelemetry & Pick<Roster, "aircraftIds" | "heightErrorsCm"> {
    return {
      aircraftIds: bytesOf(ids),
      heightErrorsCm: columnFor(Uint16Array, ids, (id) => this.heightErrorCm(id)),
      ...telemetryToRoster(this.telemetry, ids),
    };
  }

  forget(id: number): void {
    this.#ids = undefined;
    this.heardAtMs[id] = Number.NaN;
    this.generations[id]++;
    this.gps.fill(Number.NaN, id * 4, id * 4 + 4);
    this.hasFix[id] = this.positionKinds[id] = 0;
    this.attitudesDeg.fill(0, id * 3, id * 3 + 3);
    this.hasTilt[id] = this.hasHeading[id] = 0;
    this.attitudeAtMs[id] = Number.NEGATIVE_INFINITY;
    for (const { name, unknown } of TELEMETRY_FIELDS) this.telemetry[name][id] = unknown;
    this.status.forget(id);
    this.hasHad3dFix[id] = 0;
    this.localAtMs[id] = Number.NEGATIVE_INFINITY;
    this.gpsErrorsM[id] = this.#steadyErrorsM[id] = UNKNOWN_ERROR_M;
    this.heights[id] = undefined;
    this.revision++;
  }
}
