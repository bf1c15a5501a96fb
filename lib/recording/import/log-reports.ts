import { columnOf } from "../../columns/columns.ts";
import type { TelemetryBatch } from "../../mavlink/batch.ts";
import { MavlinkReader } from "../../mavlink/reader.ts";
import { TlogReader, type TlogRecord } from "../../mavlink/tlog.ts";
import { LogClock } from "../../sending/log-clock.ts";

const NETWORK = { port: 0, idOffset: 0 };
const NOTHING = new Uint8Array();

/** What a log's vehicles said at one moment. `Telemetry` says what each column holds. */
export interface Reports {
  /** From the log's first record. */
  atMs: number;
  heardIds: Uint16Array;
  retractedIds: Uint16Array;
  positionIds: Uint16Array;
  positionKinds: Uint8Array;
  positions: Float64Array;
  attitudeIds: Uint16Array;
  attitudesDeg: Float32Array;
  colorIds: Uint16Array;
  colors: Uint8Array;
}

/** One pass over a .tlog, which hears it as ingest would have, but on the log's own clock. */
export class LogReports {
  readonly records = new TlogReader();
  readonly clock = new LogClock();
  /** Messages with an id or a value that cannot be. */
  faults = 0;
  readonly #mavlink = new MavlinkReader({ mavlinkVersion: "v2" });

  async *read(pieces: AsyncIterable<Uint8Array>): AsyncGenerator<Reports> {
    for await (const piece of pieces) yield* this.#hear(this.records.push(piece));
    yield* this.#hear(this.records.end());
    const last = this.#mavlink.takeBatch(Number.MAX_VALUE);
    if (last) yield reportsOf(last);
  }

  *#hear(records: TlogRecord[]): Generator<Reports> {
    for (const { timeUs, frame } of records) {
      this.clock.advance(timeUs);
      const nowMs = this.clock.timeS * 1000;
      const batch = this.#mavlink.takeBatch(nowMs);
      if (batch) yield reportsOf(batch);
      this.faults += this.#mavlink.read(frame, "log", NETWORK, nowMs).faults.length;
    }
  }
}

export function positionAt({ positions, positionIds }: Reports, row: number): Float64Array {
  const width = positions.length / positionIds.length;
  return positions.subarray(row * width, (row + 1) * width);
}

/** 0, 0 is how a vehicle says that it has no fix. */
export function isFix([latitude, longitude]: Float64Array): boolean {
  return latitude !== 0 || longitude !== 0;
}

function reportsOf({ arrivedAtMs, colorIds, colors, telemetry }: TelemetryBatch): Reports {
  return {
    atMs: arrivedAtMs,
    heardIds: columnOf(Uint16Array, telemetry.heardIds ?? NOTHING),
    retractedIds: columnOf(Uint16Array, telemetry.retractedIds ?? NOTHING),
    positionIds: columnOf(Uint16Array, telemetry.positionIds ?? NOTHING),
    positionKinds: telemetry.positionKinds ?? NOTHING,
    positions: columnOf(Float64Array, telemetry.positions ?? NOTHING),
    attitudeIds: columnOf(Uint16Array, telemetry.attitudeIds ?? NOTHING),
    attitudesDeg: columnOf(Float32Array, telemetry.attitudesDeg ?? NOTHING),
    colorIds: columnOf(Uint16Array, colorIds),
    colors,
  };
}
