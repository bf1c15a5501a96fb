import type { MessageInitShape } from "@bufbuild/protobuf";
import type { TelemetryName } from "#contract/telemetry/fields.ts";
import { errorCodesToWire, namesToWire } from "#contract/telemetry/lists.ts";
import { SampleLog } from "#contract/telemetry/sample-log.ts";
import { MAX_TEXT_LENGTH, TEXT_SEVERITIES, type TextSeverity } from "#contract/telemetry/texts.ts";
import { bytesOf } from "#core/drones/columns.ts";
import type { AircraftText, PositionKind, TelemetrySchema } from "#proto";
import type { Arrival } from "./order/arrival.ts";

/** Drones report one by one, and a bus message for each would swamp the bus. */
export const BATCH_MS = 10;
/**
 * State gathers a fleet this large for 50 ms or more in any case. A batch's positions share one time, so it may be no
 * longer than the least jitter that safety allows for.
 */
export const LARGE_FLEET = { components: 10_000, batchMs: 20 };
/** Ends a batch early. With the largest datagram on top, indexes into `senders` still fit 16 bits. */
const MAX_BATCH_FRAMES = 16_384;

/** How ArduPilot and PX4 begin a reason for not arming. */
const PRE_ARM_TEXT = /^(PreArm: |Arm: |Preflight )/;

/** What all drones reported within a few milliseconds, in the columns of an `InputFrame`. */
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
    for (let at = 0; at < values.length; at++) this.values.push(values[at]);
  }
}

/** One batch as it fills, from MAVLink or from any other source of aircraft. Units and order are those of `Telemetry`. */
export class PendingBatch {
  readonly attitudes = new Rows();
  readonly colors = new Rows();
  readonly retractedIds: number[] = [];
  readonly #samples = new SampleLog();
  readonly #positions = new Rows();
  readonly #positionKinds: PositionKind[] = [];
  readonly #positionSenders: number[] = [];
  readonly #positionTimes: TelemetryBatch["positionTimes"] = { arrivedAtMs: [], clocksMs: [] };
  readonly #senderIndexes = new Map<string, number>();
  readonly #heardIds = new Set<number>();
  readonly #names: Array<[id: number, name: string]> = [];
  readonly #errorCodes: Array<[id: number, codes: readonly number[]]> = [];
  readonly #texts: Array<Omit<AircraftText, "$typeName">> = [];
  readonly #openedAtMs: number;
  readonly #spanMs: number;
  #frames = 0;

  constructor(nowMs: number, spanMs = BATCH_MS) {
    this.#openedAtMs = nowMs;
    this.#spanMs = spanMs;
  }

  get deadlineMs(): number {
    return this.#openedAtMs + (this.#frames < MAX_BATCH_FRAMES ? this.#spanMs : 0);
  }

  /** Call it for every report of a drone, with its name at the source if it has one. */
  hear(id: number, name?: string): void {
    this.#frames++;
    this.#heardIds.add(id);
    if (name !== undefined) this.#names.push([id, name]);
  }

  /** All of Skybrush Server's codes that now stand for the drone, known to us or not. */
  setErrorCodes(id: number, codes: readonly number[]): void {
    this.#errorCodes.push([id, codes]);
  }

  /** A whole message. It does not count as hearing the drone, and state drops it if it does not know the drone. */
  addText(id: number, severity: TextSeverity, text: string): void {
    this.#addText(id, severity, text, false);
  }

  /** Why the drone will not arm, from a source that is asked again and again. It is listed when it changes. */
  addPolledPreArmText(id: number, text: string): void {
    this.#addText(id, "critical", text, true);
  }

  /** A sample of a field of the telemetry table. It replaces the drone's last, and NaN makes that unknown. */
  add(name: TelemetryName, id: number, value: number): void {
    this.#samples.add(name, id, value);
  }

  /** Expanded by shifting, as Skybrush's own software does, so white is 248, 252, 248. */
  addRgb565(id: number, rgb565: number): void {
    this.colors.add(id, (rgb565 >> 11) << 3, ((rgb565 >> 5) & 0x3f) << 2, (rgb565 & 0x1f) << 3, 255);
  }

  addFix(id: number, fix: number, satellites: number, verticalAccuracyM: number): void {
    this.add("gpsFix", id, fix);
    this.add("satellites", id, satellites);
    this.add("verticalAccuracyM", id, verticalAccuracyM);
  }

  addPosition(
    id: number,
    kind: PositionKind,
    sender: string,
    values: PositionValues,
    { nowMs, clockMs }: Pick<Arrival, "nowMs" | "clockMs">,
  ): void {
    let senderIndex = this.#senderIndexes.get(sender);
    if (senderIndex === undefined) {
      senderIndex = this.#senderIndexes.size;
      this.#senderIndexes.set(sender, senderIndex);
    }
    this.#positions.add(id, values[0], values[1], values[2], values[3], values[4]);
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
        ...this.#samples.toWire(),
        texts: this.#texts,
        names: namesToWire(this.#names),
        errorCodes: errorCodesToWire(this.#errorCodes),
      },
    };
  }

  #addText(id: number, severity: TextSeverity, whole: string, isPolled: boolean): void {
    if (whole === "") return;
    const text = whole.length > MAX_TEXT_LENGTH ? `${whole.slice(0, MAX_TEXT_LENGTH - 1)}…` : whole;
    const isPreArm = isPolled || PRE_ARM_TEXT.test(text);
    this.#texts.push({ id, severity: TEXT_SEVERITIES.indexOf(severity), text, isPreArm, isPolled });
  }
}

function u16Column(values: number[]): Uint8Array {
  return bytesOf(new Uint16Array(values));
}
