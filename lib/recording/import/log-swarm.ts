import { PositionKind } from "../../../proto/index.ts";
import { LED_MAX } from "../../curves/segment.ts";
import { type GeoPoint, StageProjection } from "../../geo/stage-projection.ts";
import { CM_PER_M } from "../../geo/units.ts";
import { FALL_BACK_AFTER_MS, isBestSource } from "../../mavlink/fleet/position-source.ts";
import { DEFAULTS } from "../../service/options.ts";
import type { Swarm } from "../frame-codec.ts";
import { isFix, positionAt, type Reports } from "./log-reports.ts";

const LOST_AFTER_MS = DEFAULTS.heartbeatTimeoutS * 1000;

/** A log's vehicles on stage. Each appears with its first position, and stays at its last. */
export class LogSwarm {
  /** The rows of those that were ever placed by local coordinates. */
  readonly localRows = new Set<number>();
  readonly #rows: Map<number, number>;
  readonly #firstId: number;
  readonly #projection: StageProjection | undefined;
  readonly #positionsCm: Int32Array;
  readonly #attitudesDeg: Float32Array;
  readonly #colors: Uint8Array;
  readonly #kinds: Uint8Array;
  readonly #heardAtMs: Float64Array;
  readonly #returnedAtMs: Float64Array;
  readonly #placedAtMs: Float64Array;
  readonly #attitudeAtMs: Float64Array;
  #hasAttitudes = false;

  /** `logIds` ascend, and become `firstId` and those after it. */
  constructor(logIds: number[], firstId: number, origin: GeoPoint | undefined) {
    const { length } = logIds;
    const never = (): Float64Array => new Float64Array(length).fill(Number.NEGATIVE_INFINITY);
    this.#rows = new Map(logIds.map((id, row) => [id, row]));
    this.#firstId = firstId;
    this.#projection = origin && new StageProjection(origin);
    this.#positionsCm = new Int32Array(length * 3);
    this.#attitudesDeg = new Float32Array(length * 3);
    this.#colors = new Uint8Array(length * 4).fill(LED_MAX);
    this.#kinds = new Uint8Array(length);
    this.#heardAtMs = never();
    this.#returnedAtMs = never();
    this.#placedAtMs = never();
    this.#attitudeAtMs = never();
  }

  /** Returns whether it held a position, an attitude or a colour. */
  hear(reports: Reports): boolean {
    const { atMs } = reports;
    this.#each(reports.heardIds, (row) => {
      if (atMs - this.#heardAtMs[row] > LOST_AFTER_MS) this.#returnedAtMs[row] = atMs;
      this.#heardAtMs[row] = atMs;
    });
    const turned = this.#each(reports.attitudeIds, (row, at) => {
      this.#attitudesDeg.set(reports.attitudesDeg.subarray(at * 3, at * 3 + 3), row * 3);
      this.#attitudeAtMs[row] = atMs;
      this.#hasAttitudes = true;
    });
    const lit = this.#each(reports.colorIds, (row, at) => {
      this.#colors.set(reports.colors.subarray(at * 4, at * 4 + 4), row * 4);
    });
    const moved = this.#each(reports.positionIds, (row, at) => {
      this.#place(row, reports.positionKinds[at], positionAt(reports, at), atMs);
    });
    return turned || lit || moved;
  }

  frame(): Swarm {
    const rows = Uint16Array.from(this.#kinds.keys()).filter((row) => this.#kinds[row] !== PositionKind.UNSPECIFIED);
    const ids = rows.map((row) => row + this.#firstId);
    const gather = <Column extends Int32Array | Float32Array | Uint8Array>(all: Column, width: number): Column =>
      all.filter((_, at) => this.#kinds[Math.floor(at / width)] !== PositionKind.UNSPECIFIED) as Column;
    const placed = rows.length === this.#kinds.length ? <Column>(all: Column): Column => all : gather;
    return {
      ids,
      positionsCm: placed(this.#positionsCm, 3),
      colors: placed(this.#colors, 4),
      attitudes: this.#hasAttitudes ? { ids, anglesDeg: placed(this.#attitudesDeg, 3) } : undefined,
    };
  }

  /** Returns whether any of the ids is a vehicle's. */
  #each(ids: Uint16Array, visit: (row: number, at: number) => void): boolean {
    let isAny = false;
    ids.forEach((id, at) => {
      const row = this.#rows.get(id);
      if (row === undefined) return;
      isAny = true;
      visit(row, at);
    });
    return isAny;
  }

  #place(row: number, kind: PositionKind, position: Float64Array, atMs: number): void {
    if (!isBestSource(kind, atMs, this.#kinds[row], this.#placedAtMs[row], this.#returnedAtMs[row])) return;
    const projection = this.#projection;
    if (kind === PositionKind.LOCAL) {
      this.localRows.add(row);
      this.#moveTo(row, position[0], position[1], position[2]);
    } else {
      if (!projection || !isFix(position)) return;
      const [latitude, longitude, altitudeM, , headingDeg] = position;
      this.#moveTo(row, projection.northM(latitude), projection.eastM(longitude), projection.upM(altitudeM));
      if (!Number.isNaN(headingDeg) && atMs - this.#attitudeAtMs[row] > FALL_BACK_AFTER_MS) {
        this.#attitudesDeg[row * 3 + 2] = headingDeg;
        this.#hasAttitudes = true;
      }
    }
    this.#kinds[row] = kind;
    this.#placedAtMs[row] = atMs;
  }

  #moveTo(row: number, northM: number, eastM: number, upM: number): void {
    this.#positionsCm[row * 3] = Math.round(northM * CM_PER_M);
    this.#positionsCm[row * 3 + 1] = Math.round(eastM * CM_PER_M);
    this.#positionsCm[row * 3 + 2] = Math.round(upM * CM_PER_M);
  }
}
