import { isDeepStrictEqual } from "node:util";
import { snapshotsPerSecond } from "#contract/limits/recording-limits.ts";
import type { AircraftUpdate } from "#contract/telemetry/aircraft-update.ts";
import { samplesFromWire } from "#contract/telemetry/samples.ts";
import { bytesOf, columnOf } from "#core/drones/columns.ts";
import type { AircraftTable } from "#formats/mavlink/fleet/aircraft-table.ts";
import { ChangeLog } from "#formats/mavlink/fleet/change-log.ts";
import { Fleet } from "#formats/mavlink/fleet/fleet.ts";
import { snapshotOf } from "#formats/mavlink/fleet/snapshot.ts";
import { DroneTable } from "#model/swarm/drone-table.ts";
import { PositionKind } from "#proto";
import type { TimedSwarm } from "../../recording-writer.ts";
import { positionAt, type Reports } from "./log-reports.ts";
import { type LogSurvey, NO_LOCAL_ORIGIN, positionTimeOf } from "./log-survey.ts";

/** The receiver's position and the estimator's differ by a metre or so, which over less time would be a speed. */
const LEAST_CHANGE_OVER_MS = 1000;
/** As often as state repeats its roster. */
const ROSTER_INTERVAL_MS = 1000;

/** A log's vehicles on stage, by the rules of the live stage. Each appears with its first position, and stays at its last. */
export class LogSwarm {
  readonly #survey: LogSurvey;
  readonly #logIds: Uint16Array;
  readonly #rows: Map<number, number>;
  readonly #stageIds: Uint16Array;
  readonly #drones = new DroneTable();
  readonly #fleet = new Fleet(this.#drones);
  readonly #sampledAtMs: Float64Array;
  /** What the roster last said of each, in one number. */
  readonly #rosterMarks: Float64Array;
  /** The rows of those that have a position, ascending. */
  #placedRows = new Uint16Array();
  readonly #changes = new ChangeLog();
  #snapshot = { atMs: Number.NEGATIVE_INFINITY, cuts: 0 };
  #isRosterNew = true;
  #taken: { roster?: object; atMs: number } = { atMs: 0 };
  #hasAttitudes = false;
  #cuts: number;

  /** `logIds` become `stageIds`. Both ascend. */
  constructor(survey: LogSurvey, logIds: number[], stageIds: number[]) {
    this.#survey = survey;
    this.#logIds = Uint16Array.from(logIds);
    this.#rows = new Map(logIds.map((id, row) => [id, row]));
    this.#stageIds = Uint16Array.from(stageIds);
    this.#sampledAtMs = new Float64Array(logIds.length).fill(Number.NEGATIVE_INFINITY);
    this.#rosterMarks = new Float64Array(logIds.length);
    this.#fleet.setAnchor(survey.origin);
    this.#fleet.aircraft.status.changes = this.#changes;
    this.#cuts = this.#fleet.cuts;
  }

  /** `timeMs` is the reports' true time. Returns whether they held a position, an attitude, a colour or a change of state. */
  add(reports: Reports, timeMs: number): boolean {
    const { positionIds, colorIds } = reports;
    const isOurs = (id: number): boolean => this.#rows.has(id);
    let hasSample = false;
    for (const row of positionIds.keys()) this.#dropMisleading(reports, row, timeMs);
    this.#fleet.apply(reports, NO_LOCAL_ORIGIN, timeMs, (at) => {
      const row = this.#rows.get(positionIds[at]);
      if (row === undefined) return;
      hasSample = true;
      if (!Number.isFinite(this.#sampledAtMs[row]))
        this.#placedRows = Uint16Array.from([...this.#placedRows, row]).sort();
      const ageMs = reports.atMs - this.#survey.clocks.sampledAtMs(positionTimeOf(reports, at));
      this.#sampledAtMs[row] = Math.max(this.#sampledAtMs[row], timeMs - ageMs);
    });
    this.#drones.color(colorIds, columnOf(Int32Array, reports.colors), timeMs);
    for (const id of reports.heardIds) this.#markRoster(id);
    return hasSample || this.#isRosterNew || reports.attitudeIds.some(isOurs) || colorIds.some(isOurs);
  }

  /** `timeMs` is no earlier than that of any reports heard. */
  frame(timeMs: number): Omit<TimedSwarm, "atMs"> {
    const rows = this.#placedRows;
    const { attitudesDeg } = this.#fleet.aircraft;
    const ids = rows.map((row) => this.#stageIds[row]);
    const [positionsCm, anglesDeg] = [new Int32Array(rows.length * 3), new Float32Array(rows.length * 3)];
    const [colors, agesMs] = [new Int32Array(rows.length), new Float64Array(rows.length)];
    for (let at = 0; at < rows.length; at++) {
      const id = this.#logIds[rows[at]];
      for (let axis = 0; axis < 3; axis++) {
        positionsCm[at * 3 + axis] = Math.round(this.#drones.positionCm(id, axis));
        anglesDeg[at * 3 + axis] = attitudesDeg[id * 3 + axis];
      }
      colors[at] = this.#drones.colorOf(id);
      agesMs[at] = timeMs - this.#sampledAtMs[rows[at]];
    }
    this.#hasAttitudes ||= anglesDeg.some((angleDeg) => angleDeg !== 0);
    const isCut = this.#cuts !== this.#fleet.cuts;
    this.#cuts = this.#fleet.cuts;
    const attitudes = this.#hasAttitudes ? { attitudes: { ids, anglesDeg } } : {};
    return { ids, positionsCm, colors: bytesOf(colors), agesMs, isCut, ...attitudes };
  }

  /** The roster, if what checks read has changed since it was last taken, or if it is due. */
  takeRoster(timeMs: number): ReturnType<AircraftTable["rosterOf"]> | undefined {
    if (!this.#isRosterNew && timeMs - this.#taken.atMs < ROSTER_INTERVAL_MS) return undefined;
    this.#isRosterNew = false;
    const before = this.#taken.roster;
    const roster = {
      ...this.#fleet.aircraft.rosterOf(this.#logIds),
      aircraftIds: bytesOf(this.#stageIds),
      batteryPercents: new Uint8Array(),
      colorlessIds: bytesOf(this.#stageIds.filter((_, row) => !this.#drones.hasColor(this.#logIds[row]))),
    };
    this.#taken = { roster, atMs: timeMs };
    return isDeepStrictEqual(roster, before) ? undefined : roster;
  }

  /** The changes and texts since it was last taken, and a snapshot if one is due, as state would give them. */
  takeAircraft(timeMs: number, isDue = false): AircraftUpdate {
    const { texts, ...samples } = this.#changes.take();
    const isOurs = (id: number): boolean => this.#rows.has(id);
    const stageIdOf = (id: number): number => this.#stageIds[this.#rows.get(id) ?? -1];
    const changes = samplesFromWire(samples);
    for (const own of Object.values(changes)) {
      own.values = own.values.filter((_, at) => isOurs(own.ids[at]));
      own.ids = own.ids.filter(isOurs).map(stageIdOf);
    }
    const update = {
      changes,
      texts: texts.filter(({ id }) => isOurs(id)).map((text) => ({ ...text, id: stageIdOf(text.id) })),
    };
    const { cuts } = this.#fleet;
    const intervalMs = 1000 / snapshotsPerSecond(this.#logIds.length);
    if (!isDue && timeMs - this.#snapshot.atMs < intervalMs && cuts === this.#snapshot.cuts) return update;
    this.#snapshot = { atMs: timeMs, cuts };
    return { ...update, snapshot: snapshotOf(this.#fleet, this.#drones, timeMs, this.#logIds, this.#stageIds) };
  }

  /** Discards values that the first pass showed to be misleading. */
  #dropMisleading(reports: Reports, row: number, timeMs: number): void {
    const id = reports.positionIds[row];
    const vehicle = this.#survey.vehicles.get(id);
    if (!vehicle?.firstFix) return;
    const kind = reports.positionKinds[row];
    const comesSoon = (atMs: number): boolean => atMs >= reports.atMs && atMs - reports.atMs < LEAST_CHANGE_OVER_MS;
    const isJustBefore = kind === PositionKind.RAW_GPS && vehicle.globalsFromMs.some(comesSoon);
    // Local coordinates start at the vehicle's own origin, and would leap to its first GPS position.
    if (kind === PositionKind.LOCAL) this.#fleet.aircraft.localAtMs[id] = timeMs;
    if (kind === PositionKind.LOCAL || isJustBefore) reports.positionKinds[row] = PositionKind.UNSPECIFIED;
    else if (vehicle.hasBlankHeight) positionAt(reports, row)[3] = Number.NaN;
  }

  #markRoster(id: number): void {
    const row = this.#rows.get(id);
    if (row === undefined) return;
    const { aircraft } = this.#fleet;
    const mark =
      (aircraft.heightErrorCm(id) * 256 + aircraft.telemetry.gpsFix[id]) * 256 + aircraft.telemetry.armed[id];
    this.#isRosterNew ||= mark !== this.#rosterMarks[row];
    this.#rosterMarks[row] = mark;
  }
}
