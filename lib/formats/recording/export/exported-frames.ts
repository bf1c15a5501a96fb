// The chosen drones of each frame, and which of their positions are new.
import { healthById } from "#contract/health/fleet-health.ts";
import { TELEMETRY_FIELDS } from "#contract/telemetry/fields.ts";
import { type JsonValue, jsonValueOf, membersOf } from "#contract/telemetry/json.ts";
import { columnOf, MAX_DRONES } from "#core/drones/columns.ts";
import { type GeoPoint, StageProjection } from "#core/geo/stage-projection.ts";
import { CM_PER_M } from "#core/geo/units.ts";
import { durationSOf } from "../format.ts";
import type { AircraftDecoder } from "../review/aircraft-decoder.ts";
import { FlightReader, type Moment } from "../review/flight-reader.ts";
import type { Excerpt } from "./excerpt.ts";

/** A position from within the span may arrive in a frame this long after it. */
const LATEST_ARRIVAL_S = 2;
/** A longer wait for a position is a dropout. */
export const DROPOUT_S = 2;
/** How often the report of a drone without a position is looked at. */
const UNPLACED_EVERY_S = 1;

export interface FrameDrone {
  id: number;
  /** When its position was sampled. */
  timeS: number;
  /** North, east and up. */
  positionCm: Int32Array;
  /** It was sampled within the span, and no earlier frame had it. */
  isNew: boolean;
}

export interface DroneReport {
  name: string | undefined;
  health: ReturnType<Reports["healthOf"]>;
  /** In the order of `TELEMETRY_FIELDS`. A set is its members, separated by spaces, or `none`. */
  telemetry: JsonValue[];
}

export interface ExportedFrame {
  moment: Moment;
  drones: FrameDrone[];
  /** Chosen drones whose reports and messages have no position to go with: each once a second, and at the end. */
  unplacedIds: number[];
}

/** What the aircraft had last reported. */
class Reports {
  readonly revision: number;
  readonly names: Map<number, string>;
  readonly healthOf: ReturnType<typeof healthById>;
  readonly #aircraft: AircraftDecoder;
  readonly #columns: ReturnType<AircraftDecoder["telemetry"]>;

  constructor(aircraft: AircraftDecoder) {
    this.revision = aircraft.revision;
    this.names = aircraft.names();
    this.healthOf = healthById(aircraft.health());
    this.#aircraft = aircraft;
    this.#columns = aircraft.telemetry();
  }

  isOf(aircraft: AircraftDecoder): boolean {
    return aircraft === this.#aircraft && aircraft.revision === this.revision;
  }

  telemetryOf(id: number): JsonValue[] {
    const row = this.#aircraft.rowOf(id);
    return TELEMETRY_FIELDS.map((field) => {
      const stored = this.#columns[field.name]?.[row];
      if (stored === undefined) return null;
      if (!field.members) return jsonValueOf(field, stored);
      const members = membersOf(field, stored);
      return members && (members.join(" ") || "none");
    });
  }
}

/** Reads an excerpt frame by frame. Its other methods are about the frame that `read` gave last. */
export class ExportedFrames {
  readonly #excerpt: Excerpt;
  readonly #isChosen = new Uint8Array(MAX_DRONES);
  readonly #poseRowOf = new Int32Array(MAX_DRONES);
  readonly #lastSampleS = new Float64Array(MAX_DRONES).fill(Number.NEGATIVE_INFINITY);
  readonly #lastCm = new Float64Array(MAX_DRONES * 3).fill(Number.NaN);
  readonly #unplacedAtS = new Float64Array(MAX_DRONES).fill(Number.NaN);
  readonly #taken = new Map<number, DroneReport>();
  #moment!: Moment;
  #projection: StageProjection | undefined;
  #reports: Reports | undefined;
  #colors: Uint8Array | undefined;
  #colorless = new Set<number>();

  constructor(excerpt: Excerpt) {
    this.#excerpt = excerpt;
    for (const id of excerpt.ids) this.#isChosen[id] = 1;
    for (const [row, id] of excerpt.source.index.contents.ids.entries()) this.#poseRowOf[id] = row;
  }

  async *read(): AsyncGenerator<ExportedFrame> {
    const { source, fromS, toS } = this.#excerpt;
    const reader = new FlightReader(source);
    // The frame before the span tells which positions at its start are held.
    let moment = await reader.at(fromS - 0.001);
    for (; moment && moment.frameS <= toS + LATEST_ARRIVAL_S; moment = await reader.next()) {
      this.#take(moment);
      const drones = this.#dronesOf(moment);
      if (moment.frameS >= fromS) yield { moment, drones, unplacedIds: this.#unplacedIds(moment.frameS, drones) };
    }
  }

  get reports(): Reports {
    const { aircraft } = this.#moment;
    if (!this.#reports?.isOf(aircraft)) this.#reports = new Reports(aircraft);
    return this.#reports;
  }

  takeReport(id: number): DroneReport {
    const { reports } = this;
    const report = { name: reports.names.get(id), health: reports.healthOf(id), telemetry: reports.telemetryOf(id) };
    this.#taken.set(id, report);
    return report;
  }

  /** Its report, unless that says nothing or the same as the one taken before. */
  takeNews(id: number): DroneReport | undefined {
    if (this.#moment.aircraft.rowOf(id) < 0) return undefined;
    const [before, report] = [this.#taken.get(id), this.takeReport(id)];
    const isSame =
      report.health?.state === before?.health?.state &&
      report.health?.reasons.join() === before?.health?.reasons.join() &&
      report.telemetry.every((value, row) => value === (before?.telemetry[row] ?? null));
    return isSame ? undefined : report;
  }

  /** By its own fix if that placed it, since a stage's heights may count from each aircraft's home. */
  placeOf({ id, positionCm }: FrameDrone): GeoPoint | undefined {
    const [{ aircraft }, projection] = [this.#moment, this.#projection];
    if (aircraft.isPlacedByGps(id)) {
      const [latitude, longitude, altitudeM] = aircraft.gpsOf(id, positionCm);
      if (Number.isFinite(latitude + longitude + altitudeM)) return { latitude, longitude, altitudeM };
    }
    if (!projection) return undefined;
    return {
      latitude: projection.latitude(positionCm[0] / CM_PER_M),
      longitude: projection.longitude(positionCm[1] / CM_PER_M),
      altitudeM: projection.anchor.altitudeM + positionCm[2] / CM_PER_M,
    };
  }

  /** Red, green, blue and brightness. Unset if it reported no colour. */
  colorOf(id: number): Uint8Array | undefined {
    if (this.#colorless.has(id)) return undefined;
    this.#colors ??= this.#moment.poses().colors;
    return this.#colors.subarray(this.#poseRowOf[id] * 4, this.#poseRowOf[id] * 4 + 4);
  }

  #take(moment: Moment): void {
    const { roster, status } = moment;
    if (roster !== this.#moment?.roster)
      this.#colorless = new Set(roster && columnOf(Uint16Array, roster.colorlessIds));
    if (status !== this.#moment?.status)
      this.#projection = status?.anchor?.isSet ? new StageProjection(status.anchor) : undefined;
    this.#moment = moment;
    this.#colors = undefined;
  }

  #unplacedIds(frameS: number, drones: FrameDrone[]): number[] {
    const { ids, source, toS } = this.#excerpt;
    if (frameS > toS) return [];
    const [dueAtS, isLast] = [this.#unplacedAtS, frameS > Math.min(toS, durationSOf(source.index)) - 0.001];
    for (const { id, isNew } of drones) if (isNew) dueAtS[id] = frameS + DROPOUT_S;
    const unplaced: number[] = [];
    for (const id of ids) {
      if (Number.isNaN(dueAtS[id])) dueAtS[id] = frameS + DROPOUT_S;
      if (frameS < dueAtS[id] && !isLast) continue;
      dueAtS[id] = frameS + UNPLACED_EVERY_S;
      unplaced.push(id);
    }
    return unplaced;
  }

  #dronesOf({ ids, positionsCm, sampledAtS, frameS }: Moment): FrameDrone[] {
    const { fromS, toS } = this.#excerpt;
    const drones: FrameDrone[] = [];
    for (let row = 0; row < ids.length; row++) {
      const id = ids[row];
      if (!this.#isChosen[id]) continue;
      const positionCm = positionsCm.subarray(row * 3, row * 3 + 3);
      const timeS = sampledAtS?.[row] ?? frameS;
      // Format 1 has no sample times, so only a move shows that a position is new.
      const isNew = sampledAtS
        ? timeS > this.#lastSampleS[id]
        : positionCm.some((cm, axis) => cm !== this.#lastCm[id * 3 + axis]);
      if (isNew) this.#lastSampleS[id] = timeS;
      if (!sampledAtS) this.#lastCm.set(positionCm, id * 3);
      const shownS = Math.round(timeS * 1000) / 1000;
      drones.push({ id, timeS: shownS, positionCm, isNew: isNew && shownS >= fromS && shownS <= toS });
    }
    return drones;
  }
}
