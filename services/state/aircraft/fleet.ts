import type { GeoPoint } from "../../../lib/geo/stage-projection.ts";
import { FALL_BACK_AFTER_MS, isBestSource } from "../../../lib/mavlink/position-source.ts";
import { DroneStatus, PositionKind } from "../../../proto/index.ts";
import type { DroneTable } from "../drone-table.ts";
import type { LocalFrame } from "../local-frame.ts";
import { AircraftTable } from "./aircraft-table.ts";
import { AnchorState } from "./anchor.ts";
import { POSITION_WIDTH, type TelemetryColumns } from "./telemetry-columns.ts";

/** The real aircraft: what they report, and where that puts them on stage. */
export class Fleet {
  readonly aircraft = new AircraftTable();
  readonly anchor = new AnchorState();
  readonly #drones: DroneTable;

  constructor(drones: DroneTable) {
    this.#drones = drones;
  }

  apply(telemetry: TelemetryColumns, localFrame: LocalFrame, atMs: number): void {
    const { aircraft } = this;
    for (const id of telemetry.heardIds) {
      // It may have restarted, or been moved indoors, so a lesser source may soon take over.
      if (this.#drones.statuses[id] === DroneStatus.LOST) aircraft.returnedAtMs[id] = atMs;
      aircraft.hear(id, atMs);
      this.#drones.hear(id, atMs);
    }
    telemetry.attitudeIds.forEach((id, row) => {
      for (let axis = 0; axis < 3; axis++)
        aircraft.attitudesDeg[id * 3 + axis] = telemetry.attitudesDeg[row * 3 + axis];
      aircraft.attitudeAtMs[id] = atMs;
    });
    // One message gives only the level and another only the voltage, so an unknown value replaces nothing.
    telemetry.batteries.forEach((value, i) => {
      if (!Number.isNaN(value)) aircraft.batteries[telemetry.batteryIds[i >> 1] * 2 + (i & 1)] = value;
    });
    telemetry.fixes.forEach((value, i) => {
      aircraft.fixes[telemetry.fixIds[i >> 1] * 2 + (i & 1)] = value;
    });
    telemetry.positionIds.forEach((id, row) => {
      const kind = telemetry.positionKinds[row];
      if (!this.#isBestSource(id, kind, atMs)) return;
      const position = telemetry.positions.subarray(row * POSITION_WIDTH, (row + 1) * POSITION_WIDTH);
      if (kind === PositionKind.LOCAL) this.#takeLocal(id, position, localFrame, atMs);
      else this.#takeGps(id, kind, position, atMs);
    });
    for (const id of telemetry.retractedIds) {
      aircraft.forget(id);
      this.#drones.forget(id);
      this.anchor.retract(id);
    }
  }

  /** The `PositionKind` of the drone's position on stage; none if that came from LDLink. */
  kindOfPosition(id: number): PositionKind {
    const isOurs = this.aircraft.placedAtMs[id] === this.#drones.placedAtMs(id);
    return isOurs ? this.aircraft.positionKinds[id] : PositionKind.UNSPECIFIED;
  }

  /** Those that are not lost and have a fix, ascending. */
  withFix(): Uint16Array {
    const { ids, hasFix } = this.aircraft;
    return ids.filter((id) => hasFix[id] === 1 && this.#drones.statuses[id] !== DroneStatus.LOST);
  }

  gpsOf(id: number): GeoPoint & { relativeAltitudeM: number } {
    const [latitude, longitude, altitudeM, relativeAltitudeM] = this.aircraft.gps.subarray(id * 4, id * 4 + 4);
    return { latitude, longitude, altitudeM, relativeAltitudeM };
  }

  /** Puts every GPS drone, lost ones too, where the present anchor has it. Their data gets no younger. */
  reproject(): void {
    const { aircraft } = this;
    for (const id of aircraft.ids) {
      const isWaiting = aircraft.hasFix[id] === 1 && this.#drones.statuses[id] === DroneStatus.CONNECTING;
      if (isWaiting) this.#project(id, aircraft.placedAtMs[id]);
      else if (this.kindOfPosition(id) >= PositionKind.RAW_GPS) this.#project(id, undefined);
    }
  }

  /** A drone that goes on without MAVLink is no longer an aircraft. A lost one keeps its last state. */
  expire(beforeMs: number): void {
    const { aircraft } = this;
    for (const id of aircraft.ids) {
      if (aircraft.heardAtMs[id] < beforeMs && this.#drones.statuses[id] !== DroneStatus.LOST) aircraft.forget(id);
    }
  }

  clear(): void {
    for (const id of this.aircraft.ids) this.aircraft.forget(id);
  }

  #isBestSource(id: number, kind: PositionKind, atMs: number): boolean {
    const { positionKinds, placedAtMs, returnedAtMs } = this.aircraft;
    return isBestSource(kind, atMs, positionKinds[id], placedAtMs[id], returnedAtMs[id]);
  }

  #takeLocal(id: number, [northM, eastM, upM]: Float64Array, { originM }: LocalFrame, atMs: number): void {
    if (!Number.isFinite(northM + eastM + upM)) return;
    this.aircraft.positionKinds[id] = PositionKind.LOCAL;
    this.aircraft.placedAtMs[id] = atMs;
    this.aircraft.hasFix[id] = 0;
    this.#drones.placeOne(id, northM + originM[0], eastM + originM[1], upM + originM[2], atMs);
  }

  #takeGps(id: number, kind: PositionKind, position: Float64Array, atMs: number): void {
    const { aircraft, anchor } = this;
    const [latitude, longitude, altitudeM, , headingDeg] = position;
    const isOnEarth = Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180 && Number.isFinite(altitudeM);
    if (!isOnEarth || (latitude === 0 && longitude === 0)) {
      // The receiver can have a fix while the estimator has none yet.
      if (kind === aircraft.positionKinds[id] || atMs - aircraft.placedAtMs[id] > FALL_BACK_AFTER_MS)
        aircraft.hasFix[id] = 0;
      return;
    }

    aircraft.hasFix[id] = 1;
    aircraft.gps.set(position.subarray(0, 4), id * 4);
    aircraft.positionKinds[id] = kind;
    aircraft.placedAtMs[id] = atMs;
    if (!Number.isNaN(headingDeg) && atMs - aircraft.attitudeAtMs[id] > FALL_BACK_AFTER_MS) {
      aircraft.attitudesDeg[id * 3 + 2] = headingDeg;
    }
    const { revision } = anchor;
    if (anchor.wantsFixOf(id)) anchor.hearFix(id, this.gpsOf(id));
    if (anchor.revision !== revision) this.reproject();
    this.#project(id, atMs);
  }

  #project(id: number, sampledAtMs: number | undefined): void {
    const { projection } = this.anchor;
    if (!projection) return;
    const { gps } = this.aircraft;
    const northM = projection.northM(gps[id * 4]);
    const eastM = projection.eastM(gps[id * 4 + 1]);
    const upM = projection.upM(gps[id * 4 + 2]);
    if (sampledAtMs === undefined) this.#drones.move(id, northM, eastM, upM);
    else this.#drones.placeOne(id, northM, eastM, upM, sampledAtMs);
  }
}
