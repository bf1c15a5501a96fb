import type { HeightReference } from "#contract/limits/api-enums.ts";
import { UNKNOWN_BYTE } from "#contract/telemetry/fields.ts";
import type { TelemetrySamples } from "#contract/telemetry/samples.ts";
import { filterIds } from "#core/drones/id-ranges.ts";
import { CM_PER_M } from "#core/geo/units.ts";
import type { DroneTable } from "#model/swarm/drone-table.ts";
import { DroneStatus, PositionKind } from "#proto";
import { type AircraftReports, POSITION_WIDTH } from "./aircraft-reports.ts";
import { AircraftTable } from "./aircraft-table.ts";
import { type AnchorRecord, AnchorState } from "./anchor.ts";
import { isBelow3d } from "./gps-error.ts";
import { type Fix, Height } from "./height.ts";
import { groundToFollowM } from "./parked.ts";
import { FALL_BACK_AFTER_MS, isBestSource } from "./position-source.ts";

/** A correction that moves an aircraft by more is a cut, or it would pass for speed. */
const LEAST_JUMP_M = 0.5;
/** Within this time, the offset between two kinds of GPS position would read as a high speed. */
const QUICK_CHANGE_MS = 1000;
/** An aircraft that is drawn this far from the stage's ground is taken to fly, unless it is disarmed. */
const AIRBORNE_M = 2;

/**
 * The real aircraft: what they report, and where that puts them on stage. State and the log importer share these rules.
 */
export class Fleet {
  readonly aircraft = new AircraftTable();
  readonly anchor = new AnchorState();
  readonly #drones: DroneTable;
  #heightReference: HeightReference = "auto";
  #jumps = 0;

  constructor(drones: DroneTable) {
    this.#drones = drones;
  }

  /** Grows whenever aircraft jump rather than fly. */
  get cuts(): number {
    return this.anchor.revision + this.#jumps;
  }

  /** `onSample` is told each row of the positions that has become its drone's latest. */
  apply(reports: AircraftReports, localOriginM: number[], atMs: number, onSample?: (row: number) => void): void {
    const { aircraft } = this;
    for (const id of reports.heardIds) {
      // It may have restarted, or been moved indoors, so a lesser source may soon take over.
      if (this.#drones.statuses[id] === DroneStatus.LOST) aircraft.returnedAtMs[id] = atMs;
      aircraft.hear(id, atMs);
      this.#drones.hear(id, atMs);
    }
    reports.attitudeIds.forEach((id, row) => {
      for (let axis = 0; axis < 3; axis++) aircraft.attitudesDeg[id * 3 + axis] = reports.attitudesDeg[row * 3 + axis];
      aircraft.hasTilt[id] = aircraft.hasHeading[id] = 1;
      aircraft.attitudeAtMs[id] = atMs;
    });
    aircraft.status.apply(reports, atMs, (id) => aircraft.has(id));
    this.#applyArmingAndFix(reports.samples, atMs);
    const position = new Float64Array(POSITION_WIDTH);
    reports.positionIds.forEach((id, row) => {
      const kind = reports.positionKinds[row];
      if (kind === PositionKind.UNSPECIFIED) return;
      if (kind === PositionKind.LOCAL) aircraft.localAtMs[id] = atMs;
      if (!isBestSource(kind, atMs, aircraft.positionKinds[id], aircraft.placedAtMs[id], aircraft.returnedAtMs[id]))
        return;
      for (let at = 0; at < POSITION_WIDTH; at++) position[at] = reports.positions[row * POSITION_WIDTH + at];
      const isTaken =
        kind === PositionKind.LOCAL
          ? this.#takeLocal(id, position, localOriginM, atMs)
          : this.#takeGps(id, kind, position, atMs);
      if (isTaken) onSample?.(row);
    });
    for (const id of reports.retractedIds) {
      // One with a name is a drone that goes on under another id, so an anchor that it set is true.
      if (aircraft.status.names.has(id)) this.anchor.release(id);
      else this.anchor.retract(id);
      aircraft.forget(id);
      this.#drones.forget(id);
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
    return filterIds(ids, (id) => hasFix[id] === 1 && this.#drones.statuses[id] !== DroneStatus.LOST);
  }

  /** Those that are heard and in the air, and whose GPS has no 3D fix, ascending. */
  airborneWithoutFix(): Uint16Array {
    return filterIds(this.aircraft.ids, (id) => this.isAirborneWithoutFix(id));
  }

  isAirborneWithoutFix(id: number): boolean {
    const { hasFix, heights, positionKinds, heardAtMs } = this.aircraft;
    if (heights[id] === undefined || positionKinds[id] === PositionKind.LOCAL) return false;
    const isUnfixed = hasFix[id] === 0 || this.#lacks3dFix(id, heardAtMs[id]);
    return isUnfixed && this.#drones.statuses[id] !== DroneStatus.LOST && this.isAirborne(id);
  }

  /** By its height and its arming state alone. */
  isAirborne(id: number): boolean {
    if (this.aircraft.isArmed(id) === false) return false;
    const isOffGround = Math.abs(this.#drones.positionCm(id, 2)) > AIRBORNE_M * CM_PER_M;
    return isOffGround || this.aircraft.heights[id]?.hasTakenOff === true;
  }

  /** Without an anchor, GPS drones stay where they are until the next fix sets one. */
  setAnchor(record: AnchorRecord | undefined, droneId?: number): void {
    this.anchor.set(record, droneId);
    this.#reprojectAll();
  }

  setHeightReference(reference: HeightReference): void {
    if (reference === this.#heightReference) return;
    this.#heightReference = reference;
    if (this.#reprojectAll()) this.#jumps++;
  }

  /**
   * Moves an automatic anchor's altitude to the parked fleet's. Call it a few times a second. Returns whether it moved.
   */
  followGround(nowMs: number): boolean {
    return this.anchor.isDueToFollow(nowMs) && this.#followGround(nowMs);
  }

  /**
   * A drone whose MAVLink has stopped while its LDLink goes on is no longer an aircraft. A lost one keeps its last
   * state.
   */
  expire(beforeMs: number): void {
    const { aircraft } = this;
    for (const id of aircraft.ids) {
      if (aircraft.heardAtMs[id] < beforeMs && this.#drones.statuses[id] !== DroneStatus.LOST) aircraft.forget(id);
    }
  }

  clear(): void {
    for (const id of this.aircraft.ids) this.aircraft.forget(id);
  }

  /** These decide where an aircraft is drawn. */
  #applyArmingAndFix({ armed, gpsFix, verticalAccuracyM }: TelemetrySamples, atMs: number): void {
    const { aircraft } = this;
    armed?.ids.forEach((id, row) => {
      aircraft.setArmed(id, armed.values[row]);
    });
    gpsFix?.ids.forEach((id, row) => {
      const isFirst = aircraft.telemetry.gpsFix[id] === UNKNOWN_BYTE;
      aircraft.hearFix(id, gpsFix.values[row], verticalAccuracyM?.values[row] ?? Number.NaN);
      // An aircraft first heard in flight reports its fix just after its position, whose height reference was a guess.
      const isNew = atMs - (aircraft.heights[id]?.firstAtMs ?? Number.NaN) <= FALL_BACK_AFTER_MS;
      if (isFirst && isNew && this.#reproject(id)) this.#jumps++;
    });
  }

  #followGround(nowMs: number): boolean {
    const { record } = this.anchor;
    if (!record || !this.anchor.follow(groundToFollowM(this, record.altitudeM), nowMs)) return false;
    if (this.#reprojectAll()) this.#jumps++;
    return true;
  }

  /** Indoors, an autopilot that was given an origin reports its local position as a global one too, with no fix. */
  #lacks3dFix(id: number, atMs: number): boolean {
    const { telemetry, hasHad3dFix, localAtMs } = this.aircraft;
    return isBelow3d(telemetry.gpsFix[id]) && (hasHad3dFix[id] === 1 || atMs - localAtMs[id] > FALL_BACK_AFTER_MS);
  }

  #takeLocal(id: number, [northM, eastM, upM]: Float64Array, originM: number[], atMs: number): boolean {
    const { aircraft } = this;
    if (!Number.isFinite(northM + eastM + upM)) return false;
    if (aircraft.positionKinds[id] > PositionKind.LOCAL) this.#jumps++;
    aircraft.positionKinds[id] = PositionKind.LOCAL;
    aircraft.placedAtMs[id] = atMs;
    aircraft.hasFix[id] = 0;
    aircraft.heights[id] = undefined;
    this.#drones.placeOne(id, northM + originM[0], eastM + originM[1], upM + originM[2], atMs);
    return true;
  }

  #takeGps(id: number, kind: PositionKind, position: Float64Array, atMs: number): boolean {
    const { aircraft, anchor } = this;
    // By index: destructuring a typed array runs its iterator, and this runs for every position.
    const fix = {
      latitude: position[0],
      longitude: position[1],
      altitudeM: position[2],
      relativeAltitudeM: position[3],
    };
    const { latitude, longitude, altitudeM } = fix;
    const headingDeg = position[4];
    const isOnEarth = Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180 && Number.isFinite(altitudeM);
    const heldKind = aircraft.positionKinds[id];
    const heldForMs = atMs - aircraft.placedAtMs[id];
    if (!isOnEarth || (latitude === 0 && longitude === 0)) {
      // The receiver can have a fix while the estimator has none yet.
      if (kind === heldKind || heldForMs > FALL_BACK_AFTER_MS) aircraft.hasFix[id] = 0;
      return false;
    }

    const lacks3dFix = this.#lacks3dFix(id, atMs);
    if (lacks3dFix && heldKind === PositionKind.LOCAL && heldForMs <= FALL_BACK_AFTER_MS) return false;
    const mayFly = lacks3dFix && (aircraft.isArmed(id) === true || this.isAirborne(id));
    // The altitude of a 2D fix means nothing, so it is no take-off point to keep.
    if (lacks3dFix && !mayFly) aircraft.heights[id] = undefined;
    const climbM = altitudeM - aircraft.gps[id * 4 + 2];
    // ArduPilot goes on sending its last position. Its barometer still tells whether it has taken off.
    if (mayFly && heldKind >= PositionKind.RAW_GPS) {
      if (kind === PositionKind.GLOBAL) this.#hearHeight(id, fix, atMs);
      return false;
    }

    aircraft.hasFix[id] = 1;
    for (let at = 0; at < 4; at++) aircraft.gps[id * 4 + at] = position[at];
    aircraft.positionKinds[id] = kind;
    aircraft.placedAtMs[id] = atMs;
    if (!Number.isNaN(headingDeg) && atMs - aircraft.attitudeAtMs[id] > FALL_BACK_AFTER_MS) {
      aircraft.attitudesDeg[id * 3 + 2] = headingDeg;
      aircraft.hasHeading[id] = 1;
    }
    const { revision } = anchor;
    if (anchor.wantsFixOf(id)) anchor.hearFix(id, fix);
    if (anchor.revision !== revision) this.#reprojectAll();

    const isNewSource = kind !== heldKind && (heldKind === PositionKind.LOCAL || heldForMs < QUICK_CHANGE_MS);
    const beforeM = isNewSource ? this.#positionM(id) : undefined;
    const beforeUpCm = this.#drones.positionCm(id, 2);
    const isCorrected = this.#hearHeight(id, fix, atMs);
    this.#project(id, atMs);
    const upM = (this.#drones.positionCm(id, 2) - beforeUpCm) / CM_PER_M;
    const correctionM = isCorrected ? Math.min(Math.abs(upM), Math.abs(upM - climbM)) : 0;
    const leapM = beforeM && Math.hypot(...this.#positionM(id).map((metres, axis) => metres - beforeM[axis]));
    if ((leapM ?? correctionM) > LEAST_JUMP_M) this.#jumps++;
    return anchor.record !== undefined;
  }

  /** Returns whether what its height is measured from has changed. */
  #hearHeight(id: number, fix: Fix, atMs: number): boolean {
    const { aircraft, anchor } = this;
    const height = aircraft.heights[id] ?? new Height(fix, atMs);
    aircraft.heights[id] = height;
    const wasOnGround = height.hasStood && !height.hasTakenOff;
    const isSetAnew = height.hear(fix, aircraft.isArmed(id), aircraft.gpsErrorsM[id], atMs);
    if (height.hasTakenOff && anchor.record?.isFollowing) {
      if (wasOnGround) this.#followGround(atMs);
      anchor.stopFollowing();
    }
    // In flight the reference stays, whatever becomes of the fix.
    const isFlipped = (!height.hasTakenOff || (isSetAnew && !height.hasStood)) && this.#chooseReference(id);
    return isFlipped || isSetAnew;
  }

  #chooseReference(id: number): boolean {
    const { heights, gpsErrorsM } = this.aircraft;
    const groundAltitudeM = this.anchor.record?.altitudeM ?? Number.NaN;
    return heights[id]?.chooseReference(this.#heightReference, groundAltitudeM, gpsErrorsM[id]) === true;
  }

  /** Projects every GPS drone, lost ones too, by the present anchor. Returns whether any has jumped. */
  #reprojectAll(): boolean {
    return this.aircraft.ids.filter((id) => this.#reproject(id)).length > 0;
  }

  /** Keeps its sample time. Returns whether its height has jumped. */
  #reproject(id: number): boolean {
    const { aircraft } = this;
    const beforeCm = this.#drones.positionCm(id, 2);
    this.#chooseReference(id);
    const isWaiting = aircraft.hasFix[id] === 1 && this.#drones.statuses[id] === DroneStatus.CONNECTING;
    if (isWaiting) this.#project(id, aircraft.placedAtMs[id]);
    else if (this.kindOfPosition(id) >= PositionKind.RAW_GPS) this.#project(id, undefined);
    return Math.abs(this.#drones.positionCm(id, 2) - beforeCm) > LEAST_JUMP_M * CM_PER_M;
  }

  #project(id: number, sampledAtMs: number | undefined): void {
    const { projection } = this.anchor;
    if (!projection) return;
    const { gps, heights } = this.aircraft;
    const northM = projection.northM(gps[id * 4]);
    const eastM = projection.eastM(gps[id * 4 + 1]);
    const upM = heights[id]?.upM(gps[id * 4 + 2], projection.anchor.altitudeM) ?? projection.upM(gps[id * 4 + 2]);
    if (sampledAtMs === undefined) this.#drones.move(id, northM, eastM, upM);
    else this.#drones.placeOne(id, northM, eastM, upM, sampledAtMs);
  }

  #positionM(id: number): number[] {
    return [0, 1, 2].map((axis) => this.#drones.positionCm(id, axis) / CM_PER_M);
  }
}
