import type { GeoPoint } from "#core/geo/stage-projection.ts";
import { Fleet } from "#formats/mavlink/fleet/fleet.ts";
import { medianGroundM, SAME_GROUND_M } from "#formats/mavlink/fleet/ground.ts";
import { GROUND_SLACK_M } from "#formats/mavlink/fleet/height.ts";
import { FALL_BACK_AFTER_MS } from "#formats/mavlink/fleet/position-source.ts";
import { DroneTable } from "#model/swarm/drone-table.ts";
import { PositionKind } from "#proto";
import { positionAt, type Reports } from "./log-reports.ts";
import { type PositionTime, VehicleClocks } from "./log-vehicle-clocks.ts";

export const NO_LOCAL_ORIGIN = [0, 0, 0];
/** A ground station takes a few seconds to ask a vehicle for its position. */
const LONGEST_UNPLACED_MS = 5000;

export interface LogOrigin extends GeoPoint {
  /** How many take-off points its altitude is the median of. With none, it is that of the fix. */
  takeOffPoints: number;
}

/** What a whole log says of one vehicle. Its times are the `LoggerClock`'s. */
export class Vehicle {
  isLit = false;
  isPlaced = false;
  firstFix: (GeoPoint & { atMs: number }) | undefined;
  /** When its estimator's positions begin, and begin again after a silence in which raw GPS may take over. */
  readonly globalsFromMs: number[] = [];
  lastGlobalAtMs = Number.NEGATIVE_INFINITY;
  /** When it was first armed, or above its local origin; or the log's start, if its positions begin in the air. */
  mayFlyFromMs = Number.POSITIVE_INFINITY;
  /** Of its first flight. */
  takeOffAltitudeM = Number.NaN;
  hasTakenOff = false;
  hasMoved = false;
  /** It was disarmed, or gave a height above home other than 0. */
  knowsHome = false;
  /** It took off while it had no 3D fix, so its last position is on the ground. */
  hasLeftUnseen = false;

  /** It flies, and yet its height above home is always 0, which therefore means nothing. */
  get hasBlankHeight(): boolean {
    return !this.knowsHome && (this.hasMoved || Number.isFinite(this.mayFlyFromMs));
  }

  get mayHaveFlownUnplaced(): boolean {
    if (!this.isPlaced) return Number.isFinite(this.mayFlyFromMs);
    return this.hasLeftUnseen || (this.firstFix?.atMs ?? 0) - this.mayFlyFromMs > LONGEST_UNPLACED_MS;
  }
}

/** What must be known of a whole log before its first frame can be written. */
export class LogSurvey {
  /** By their ids in the log. */
  readonly vehicles = new Map<number, Vehicle>();
  readonly clocks = new VehicleClocks();
  readonly #fleet = new Fleet(new DroneTable());
  #firstPositionAtMs: number | undefined;

  constructor() {
    // The ground's altitude is not known yet, so only the height above home tells whether a vehicle flies.
    this.#fleet.setAnchor({ latitude: 0, longitude: 0, altitudeM: Number.NaN });
  }

  /** Ascending. */
  idsOf(test: (vehicle: Vehicle) => boolean): number[] {
    return [...this.vehicles].flatMap(([id, vehicle]) => (test(vehicle) ? [id] : [])).sort((a, b) => a - b);
  }

  /** The first fix, at the height of the ground that the fleet took off from. */
  get origin(): LogOrigin | undefined {
    const fixed = [...this.vehicles.values()].filter(({ firstFix }) => firstFix);
    const first = fixed.sort((a, b) => (a.firstFix?.atMs ?? 0) - (b.firstFix?.atMs ?? 0)).at(0);
    if (!first?.firstFix) return undefined;
    const { latitude, longitude, altitudeM } = first.firstFix;
    const firstM = Number.isNaN(first.takeOffAltitudeM) ? altitudeM : first.takeOffAltitudeM;
    const altitudesM = fixed.flatMap(({ takeOffAltitudeM, knowsHome, hasBlankHeight }) => {
      const isPlausible = !hasBlankHeight && Math.abs(takeOffAltitudeM - firstM) <= SAME_GROUND_M;
      return Number.isFinite(takeOffAltitudeM) && (knowsHome || isPlausible) ? [takeOffAltitudeM] : [];
    });
    return { latitude, longitude, altitudeM: medianGroundM(altitudesM, firstM), takeOffPoints: altitudesM.length };
  }

  add(reports: Reports): void {
    const fleet = this.#fleet;
    for (const row of reports.positionIds.keys()) this.clocks.add(positionTimeOf(reports, row));
    for (const id of reports.colorIds) this.#vehicle(id).isLit = true;
    fleet.apply(reports, NO_LOCAL_ORIGIN, reports.atMs, (row) => this.#addPosition(reports, row));
    for (const id of reports.heardIds) this.#review(id, reports.atMs);
    for (const id of reports.retractedIds) this.vehicles.delete(id);
  }

  #addPosition(reports: Reports, row: number): void {
    const { atMs } = reports;
    const vehicle = this.#vehicle(reports.positionIds[row]);
    const kind = reports.positionKinds[row];
    const [latitude, longitude, altitudeM, aboveHomeM] = positionAt(reports, row);
    vehicle.isPlaced = true;
    this.#firstPositionAtMs ??= atMs;
    if (kind === PositionKind.LOCAL) {
      if (altitudeM > GROUND_SLACK_M) vehicle.mayFlyFromMs = Math.min(vehicle.mayFlyFromMs, atMs);
      return;
    }
    vehicle.firstFix ??= { latitude, longitude, altitudeM, atMs };
    if (kind !== PositionKind.GLOBAL) return;
    // The recording starts at the first position, so its check cannot see the silence before that.
    const isAtStart = atMs - this.#firstPositionAtMs <= LONGEST_UNPLACED_MS && vehicle.globalsFromMs.length === 0;
    if (isAtStart && aboveHomeM > GROUND_SLACK_M) vehicle.mayFlyFromMs = 0;
    if (atMs - vehicle.lastGlobalAtMs > FALL_BACK_AFTER_MS) vehicle.globalsFromMs.push(atMs);
    vehicle.lastGlobalAtMs = atMs;
    vehicle.knowsHome ||= Math.abs(aboveHomeM) > 0;
  }

  #review(id: number, atMs: number): void {
    const { aircraft } = this.#fleet;
    const vehicle = this.#vehicle(id);
    const isArmed = aircraft.isArmed(id);
    if (isArmed) vehicle.mayFlyFromMs = Math.min(vehicle.mayFlyFromMs, atMs);
    const height = aircraft.heights[id];
    if (!height) return;
    vehicle.knowsHome ||= isArmed === false;
    vehicle.hasMoved ||= height.hasTakenOff || height.hasStrayed;
    if (!vehicle.hasTakenOff && !Number.isNaN(height.takeOffAltitudeM))
      vehicle.takeOffAltitudeM = height.takeOffAltitudeM;
    vehicle.hasTakenOff ||= height.hasTakenOff;
    const isDrawnLow = Math.abs(aircraft.gps[id * 4 + 2] - height.takeOffAltitudeM) <= GROUND_SLACK_M;
    vehicle.hasLeftUnseen ||= isDrawnLow && height.hasTakenOff && this.#fleet.isAirborneWithoutFix(id);
  }

  #vehicle(id: number): Vehicle {
    const vehicle = this.vehicles.get(id) ?? new Vehicle();
    this.vehicles.set(id, vehicle);
    return vehicle;
  }
}

export function positionTimeOf(reports: Reports, row: number): PositionTime {
  const { positionIds, positionKinds, positionTimes, positionsBefore, stretch } = reports;
  return {
    source: (positionIds[row] << 2) | positionKinds[row],
    ordinal: positionsBefore + row,
    stretch,
    clockMs: positionTimes.clocksMs[row],
    arrivedAtMs: positionTimes.arrivedAtMs[row],
  };
}
