import type { MessageInitShape } from "@bufbuild/protobuf";
import { bytesOf } from "#core/drones/columns.ts";
import type { PositionKind, TelemetrySchema } from "#proto";
import type { Arrival } from "./order/arrival.ts";

/** Drones report one by one, and a bus message for each would swamp the bus. */
export const BATCH_MS = 10;
/** Ends a batch early. With the largest datagram on top, indexes into `senders` still fit 16 bits. */
const MAX_BATCH_FRAMES = 16_384;

/** What all drones reported within `BATCH_MS`, in the columns of an `InputFrame`. */
export interface TelemetryBatch {
  /** When its oldest datagram arrived, so that latency includes the wait. */
  arrivedAtMs: number;
  colorIds: Uint8Array;
  colors: Uint8Array;
  telemetry: MessageInitShape<typeof TelemetrySchema>;
  /** For each position: when it arrived, and the aircraft's own clock in it, or 0. They stay off the bus. */
  positionTimes: { arrivedAtMs: number[]; clocksMs: number[] };
}

/** Latitude, longitude, metres above sea level and above home, and heading; or north, east and up. */
export type PositionValues = readonly [number, number, number, number, number];

/** Drone ids, and a fixed number of values for each. */
class Rows {
  readonly ids: number[] = [];
  readonly values: number[] = [];

  add(id: number, ...values: number[]): void {
    this.ids.push(id);
    this.values.push(...values);
  }
}

/** One batch as it fills. Units and order are those of `Telemetry`. */
export class PendingBatch {
  readonly attitudes = new Rows();
  readonly batteries = new Rows();
  readonly heartbeats = new Rows();
  readonly colors = new Rows();
  readonly showClocks = new Rows();
  readonly retractedIds: number[] = [];
  readonly #fixes = new Rows();
  readonly #verticalAccuraciesM: number[] = [];
  readonly #positions = new Rows();
  readonly #positionKinds: PositionKind[] = [];
  readonly #positionSenders: number[] = [];
  readonly #positionTimes: TelemetryBatch["positionTimes"] = { arrivedAtMs: [], clocksMs: [] };
  readonly #senderIndexes = new Map<string, number>();
  readonly #heardIds = new Set<number>();
  readonly #openedAtMs: number;
  #frames = 0;

  constructor(nowMs: number) {
    this.#openedAtMs = nowMs;
  }

  get deadlineMs(): number {
    return this.#openedAtMs + (this.#frames < MAX_BATCH_FRAMES ? BATCH_MS : 0);
  }

  /** Call it for every frame of a drone. */
  hear(id: number): void {
    this.#frames++;
    this.#heardIds.add(id);
  }

  addFix(id: number, fix: number, satellites: number, verticalAccuracyM: number): void {
    this.#fixes.add(id, fix, satellites);
    this.#verticalAccuraciesM.push(verticalAccuracyM);
  }

  addPosition(
    id: number,
    kind: PositionKind,
    sender: string,
    values: PositionValues,
    { nowMs, clockMs }: Arrival,
  ): void {
    const senderIndex = this.#senderIndexes.get(sender) ?? this.#senderIndexes.size;
    this.#senderIndexes.set(sender, senderIndex);
    this.#positions.add(id, ...values);
    this.#positionKinds.push(kind);
    this.#positionSenders.push(senderIndex);
    this.#positionTimes.arrivedAtMs.push(nowMs);
    this.#positionTimes.clocksMs.push(clockMs);
  }

  finish(): TelemetryBatch {
    return {
      arrivedAtMs: this.#openedAtMs,
      colorIds: u16Column(this.colors.ids),
      colors: new Uint8Array(this.colors.values),
      positionTimes: this.#positionTimes,
      telemetry: {
        heardIds: u16Column([...this.#heardIds]),
        retractedIds: u16Column(this.retractedIds),
        senders: [...this.#senderIndexes.keys()],
        positionIds: u16Column(this.#positions.ids),
        positionKinds: new Uint8Array(this.#positionKinds),
        positionSenders: u16Column(this.#positionSenders),
        positions: bytesOf(new Float64Array(this.#positions.values)),
        attitudeIds: u16Column(this.attitudes.ids),
        attitudesDeg: bytesOf(new Float32Array(this.attitudes.values)),
        batteryIds: u16Column(this.batteries.ids),
        batteries: bytesOf(new Float32Array(this.batteries.values)),
        fixIds: u16Column(this.#fixes.ids),
        fixes: new Uint8Array(this.#fixes.values),
        verticalAccuraciesM: bytesOf(new Float32Array(this.#verticalAccuraciesM)),
        heartbeatIds: u16Column(this.heartbeats.ids),
        armed: new Uint8Array(this.heartbeats.values),
        showClockIds: u16Column(this.showClocks.ids),
        showClocksS: bytesOf(new Int16Array(this.showClocks.values)),
      },
    };
  }
}

function u16Column(values: number[]): Uint8Array {
  return bytesOf(new Uint16Array(values));
}
