import type { Attitudes, Drone, Frame, HealthGroup, Roster } from "#client/index.ts";
import { gpsAt, healthJsonOf } from "#contract/api/drone-json.ts";
import { PROBLEM_OF_KIND } from "#contract/problems/safety-problems.ts";
import { rowOf } from "#contract/stream/attitudes.ts";
import { POSITION_STALE_MS } from "#contract/stream/frame.ts";
import { FLEET_TABLE_FIELDS, UNKNOWN_BYTE } from "#contract/telemetry/fields.ts";
import { telemetryJsonAt } from "#contract/telemetry/json.ts";
import { columnOf } from "#core/drones/columns.ts";
import type { Moment } from "#formats/recording/review/flight-reader.ts";
import type { RecordedAges } from "#model/swarm/player.ts";
import { LIVE } from "../link/owners.ts";

const NO_IDS = new Uint16Array();
const LIMIT_CODES = new Set<string>(Object.values(PROBLEM_OF_KIND));

/** One moment of a recording, in the shapes in which the stream and the API give the present. Times count from its 0. */
export class RecordedFleet {
  /** Nothing was recorded for a while before this moment, so its telemetry and health are not known. */
  readonly isInGap: boolean;
  readonly #moment: Moment;
  readonly #poses: ReturnType<Moment["poses"]>;
  readonly #ages: RecordedAges;

  /** It is good for as long as `moment` is. */
  constructor(moment: Moment) {
    this.#moment = moment;
    this.#poses = moment.poses();
    if (!this.#poses.ages) throw new Error("A moment has no ages.");
    this.#ages = this.#poses.ages;
    this.isInGap = (moment.timeS - moment.frameS) * 1000 > POSITION_STALE_MS;
  }

  /** While its elements are the same, so are `roster()` and `health()`. */
  get version(): unknown[] {
    const { aircraft, roster } = this.#moment;
    return [aircraft, aircraft.revision, roster, this.#ages.lostIds.length, this.isInGap];
  }

  frame(isCut: boolean): Frame {
    const { ids, positionsCm, timeS } = this.#moment;
    const count = ids.length;
    const [placedAtMs, heardAtMs] = [new Float64Array(count), new Float64Array(count)];
    const colors = new Uint8Array(count * 4);
    for (let place = 0, row = 0; place < count; place++) {
      while (this.#poses.ids[row] < ids[place]) row++;
      placedAtMs[place] = this.#isAgeKnown ? this.#ages.placedAtMs[row] : Number.NaN;
      heardAtMs[place] = this.#ages.heardAtMs[row];
      for (let part = 0; part < 4; part++) colors[place * 4 + part] = this.#poses.colors[row * 4 + part];
    }
    return {
      ...{ count, ids, positionsCm: new Float32Array(positionsCm), colors, placedAtMs, heardAtMs },
      ...{ idsChanged: true, cut: isCut || this.#moment.isCut, timeMs: timeS * 1000 },
      feeds: this.#ages.feeds.map((feed) => ({ ...feed, mode: "playback" })),
    };
  }

  lost(): Pick<Roster, "lostIds" | "lostPositionsCm" | "lostHeardAtMs"> {
    const { lostIds, lostPositionsCm, heardAtMs } = this.#ages;
    const lostHeardAtMs = Float64Array.from(lostIds, (id) => heardAtMs[rowOf(id, this.#poses.ids)]);
    return { lostIds, lostPositionsCm, lostHeardAtMs };
  }

  roster(): Roster {
    const { aircraft } = this.#moment;
    const fields = this.isInGap ? [] : FLEET_TABLE_FIELDS;
    const bytesNamed = (name: "batteryPercent" | "gpsFix"): Uint8Array => {
      const column = this.isInGap ? undefined : aircraft.column(name);
      return column ? new Uint8Array(column) : new Uint8Array(aircraft.ids.length).fill(UNKNOWN_BYTE);
    };
    return {
      ...this.lost(),
      connectingIds: this.#connectingIds(),
      colorlessIds: this.#colorlessIds(),
      ...{ aircraftIds: aircraft.ids, batteryPercents: bytesNamed("batteryPercent"), gpsFixes: bytesNamed("gpsFix") },
      telemetry: Object.fromEntries(fields.map(({ name }) => [name, aircraft.column(name)])),
      ...{ shadowedIds: NO_IDS, shadowedPositionsCm: new Float32Array() },
    };
  }

  /** Undefined where it is not known. */
  health(): HealthGroup[] | undefined {
    return this.isInGap || !this.#moment.sampledAtS ? undefined : this.#moment.aircraft.health();
  }

  /** Ascending. An alarm about hidden aircraft is left out, as its ids may be those of the drones that hide them. */
  offenderIds(): Uint16Array {
    const problems = this.isInGap ? [] : (this.#moment.status?.problems ?? []);
    const alarms = problems.filter(({ code, params }) => LIMIT_CODES.has(code) && !params.hidden);
    return Uint16Array.from(new Set(alarms.flatMap(({ droneIds }) => droneIds))).sort();
  }

  attitudes(wanted: readonly number[]): Attitudes {
    const ids = Uint16Array.from(wanted).sort();
    const attitudesDeg = new Float32Array(ids.length * 3);
    for (const [place, id] of ids.entries()) attitudesDeg.set(this.#anglesOf(id), place * 3);
    return { ids, attitudesDeg, timeMs: this.#moment.timeS * 1000 };
  }

  /** Undefined for a drone that had not been heard by then. */
  drone(id: number): Drone | undefined {
    const { aircraft, ids, positionsCm, timeS } = this.#moment;
    const { lostIds, lostPositionsCm, placedAtMs, heardAtMs } = this.#ages;
    const [place, lostPlace, row] = [rowOf(id, ids), rowOf(id, lostIds), rowOf(id, this.#poses.ids)];
    const isThere = place >= 0;
    if (!isThere && lostPlace < 0 && !this.#connectingIds().includes(id)) return undefined;
    const [from, at] = isThere ? [positionsCm, place * 3] : [lostPositionsCm, lostPlace * 3];
    const whereCm = at < 0 || Number.isNaN(from[at]) ? undefined : from.subarray(at, at + 3);
    const hasAges = isThere ? this.#isAgeKnown : lostPlace >= 0;

    const [roll, pitch, yaw] = this.#anglesOf(id);
    // The file does not tell an attitude that was never reported from one that is exactly level and north.
    const angles = roll || pitch || yaw ? { roll, pitch, yaw } : { roll: null, pitch: null, yaw: null };
    const [r = 0, g = 0, b = 0, brightness = 0] = isThere ? this.#poses.colors.subarray(row * 4, row * 4 + 4) : [];
    const led = { r, g, b, brightness };
    const aircraftRow = aircraft.rowOf(id);
    const reports = telemetryJsonAt(aircraftRow < 0 || this.isInGap ? {} : aircraft.telemetry(), aircraftRow);
    const group = this.health()?.find((one) => one.ids.includes(id));
    return {
      ...{ id, name: aircraft.names().get(id) ?? null, owner: LIVE, isAircraft: aircraftRow >= 0 },
      status: isThere ? "connected" : lostPlace >= 0 ? "lost" : "connecting",
      ageMs: hasAges ? timeS * 1000 - heardAtMs[row] : Number.NaN,
      positionAgeMs: hasAges && whereCm ? timeS * 1000 - placedAtMs[row] : null,
      positionCm: whereCm ? { x: whereCm[0], y: whereCm[1], z: whereCm[2] } : null,
      ...{ attitudeDeg: { roll, pitch, yaw }, led },
      reported: { attitudeDeg: angles, led: isThere && !this.#colorlessIds().includes(id) ? led : null },
      gps: gpsAt(Float64Array.from(aircraft.gpsOf(id, whereCm)), 0),
      health: group ? healthJsonOf(group, reports) : null,
      ...reports,
      errorCodes: aircraft.errorCodes().get(id)?.slice() ?? null,
    };
  }

  /** Format 1 has no sample times. In a gap, its positions are at least as old as their frame. */
  get #isAgeKnown(): boolean {
    return !!this.#moment.sampledAtS || this.isInGap;
  }

  #connectingIds(): Uint16Array {
    return columnOf(Uint16Array, this.#moment.roster?.connectingIds ?? new Uint8Array());
  }

  /** Format 1 does not list them, and stored an aircraft that had reported no colour as full white. */
  #colorlessIds(): Uint16Array {
    const { aircraft, sampledAtS } = this.#moment;
    if (sampledAtS) return this.#ages.colorlessIds;
    const { ids, colors } = this.#poses;
    const isWhite = (row: number): boolean => colors.subarray(row * 4, row * 4 + 4).every((level) => level === 255);
    return ids.filter((id, row) => aircraft.rowOf(id) >= 0 && isWhite(row));
  }

  #anglesOf(id: number): number[] {
    const at = rowOf(id, this.#poses.ids) * 3;
    return [0, 1, 2].map((axis) => this.#poses.attitudesDeg[at + axis] ?? 0);
  }
}
