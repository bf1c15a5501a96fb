import { UNKNOWN_BYTE } from "../../../lib/api/words.ts";
import { MAX_DRONES } from "../../../lib/columns/columns.ts";
import { idsWhere } from "../../../lib/drones/id-ranges.ts";

/** What only real aircraft report, in columns indexed by drone id. NaN, or 255 in a byte, is unknown. */
export class AircraftTable {
  /** When MAVLink was last heard of the drone; NaN for one that is no aircraft. */
  readonly heardAtMs = new Float64Array(MAX_DRONES).fill(Number.NaN);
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
  readonly attitudeAtMs = new Float64Array(MAX_DRONES).fill(Number.NEGATIVE_INFINITY);
  /** Percent, and volts. */
  readonly batteries = new Float32Array(MAX_DRONES * 2).fill(Number.NaN);
  /** Fix type, and satellites. */
  readonly fixes = new Uint8Array(MAX_DRONES * 2).fill(UNKNOWN_BYTE);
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
    if (!this.has(id)) this.#ids = undefined;
    this.heardAtMs[id] = atMs;
  }

  forget(id: number): void {
    this.#ids = undefined;
    this.heardAtMs[id] = Number.NaN;
    this.gps.fill(Number.NaN, id * 4, id * 4 + 4);
    this.hasFix[id] = this.positionKinds[id] = 0;
    this.attitudesDeg.fill(0, id * 3, id * 3 + 3);
    this.attitudeAtMs[id] = Number.NEGATIVE_INFINITY;
    this.batteries.fill(Number.NaN, id * 2, id * 2 + 2);
    this.fixes.fill(UNKNOWN_BYTE, id * 2, id * 2 + 2);
  }
}
