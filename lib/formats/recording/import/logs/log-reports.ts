import { create } from "@bufbuild/protobuf";
import { columnOf } from "#core/drones/columns.ts";
import type { TelemetryBatch } from "#formats/mavlink/batch.ts";
import { type AircraftReports, aircraftReportsOf, POSITION_WIDTH } from "#formats/mavlink/fleet/aircraft-reports.ts";
import { MavlinkFrame } from "#formats/mavlink/frame.ts";
import { carriesPosition } from "#formats/mavlink/payloads.ts";
import { MavlinkReader } from "#formats/mavlink/reader.ts";
import { TlogReader, type TlogRecord } from "#formats/mavlink/tlog.ts";
import { TelemetrySchema } from "#proto";
import { LoggerClock } from "./log-timeline.ts";

const NETWORK = { port: 0, idOffset: 0 };

/** What a log's vehicles said at one moment. Its times are the `LoggerClock`'s. */
export interface Reports extends AircraftReports, Pick<TelemetryBatch, "colors" | "positionTimes"> {
  /** Of its last record. */
  atMs: number;
  /** How many of the clock's steps came before it. */
  stretch: number;
  /** How many positions came before it. */
  positionsBefore: number;
  colorIds: Uint16Array;
}

/** One pass over a .tlog, which decodes it as ingest would, but on the log's own clock. */
export class LogReports {
  readonly records = new TlogReader();
  readonly clock = new LoggerClock();
  /** Messages with an id or a value that cannot be. */
  faults = 0;
  readonly #mavlink = new MavlinkReader({ mavlinkVersion: "v2" });
  readonly #frame = new MavlinkFrame();
  /** The vehicles and messages that the open batch has a position of. */
  readonly #placed = new Set<string>();
  #positions = 0;

  async *read(pieces: AsyncIterable<Uint8Array>): AsyncGenerator<Reports> {
    for await (const piece of pieces) yield* this.#add(this.records.push(piece));
    yield* this.#add(this.records.end());
    const last = this.#mavlink.takeBatch(Number.MAX_VALUE);
    if (last) yield this.#reportsOf(last, this.clock.timeMs, this.clock.steps.length);
  }

  *#add(records: TlogRecord[]): Generator<Reports> {
    const { clock } = this;
    for (const { timeUs, frame } of records) {
      const [atMs, stretch] = [clock.timeMs, clock.steps.length];
      clock.advance(timeUs);
      // A burst after a stall brings several positions of a vehicle at once, and each needs a frame of its own.
      const source = this.#sourceOf(frame);
      const endsBatch = clock.steps.length > stretch || (source !== undefined && this.#placed.has(source));
      const batch = this.#mavlink.takeBatch(endsBatch ? Number.MAX_VALUE : clock.timeMs);
      if (batch) yield this.#reportsOf(batch, atMs, stretch);
      if (source !== undefined) this.#placed.add(source);
      this.faults += this.#mavlink.read(frame, "log", NETWORK, clock.timeMs).faults.length;
    }
  }

  #sourceOf(bytes: Uint8Array): string | undefined {
    const frame = this.#frame;
    const isPosition = frame.read(bytes, 0) === "checked" && carriesPosition(frame);
    return isPosition ? `${frame.system} ${frame.component} ${frame.name}` : undefined;
  }

  #reportsOf({ colorIds, colors, telemetry, positionTimes }: TelemetryBatch, atMs: number, stretch: number): Reports {
    const positionsBefore = this.#positions;
    this.#positions += positionTimes.clocksMs.length;
    this.#placed.clear();
    return {
      ...aircraftReportsOf(create(TelemetrySchema, telemetry)),
      ...{ atMs, stretch, positionsBefore, positionTimes, colors, colorIds: columnOf(Uint16Array, colorIds) },
    };
  }
}

export function positionAt({ positions }: Reports, row: number): Float64Array {
  return positions.subarray(row * POSITION_WIDTH, (row + 1) * POSITION_WIDTH);
}
