import { TELEMETRY_FIELDS } from "#contract/telemetry/fields.ts";
import { samplesFromWire } from "#contract/telemetry/samples.ts";
import { columnOf } from "#core/drones/columns.ts";
import type { TelemetryBatch } from "#formats/mavlink/batch.ts";

const NONE = new Uint8Array();

/** A batch's columns as rows that start with the drone's id, which are easier to compare. */
export function rowsOf({ colorIds, colors, telemetry }: TelemetryBatch) {
  const { heardIds = NONE, positionKinds = NONE, positionSenders = NONE, senders = [] } = telemetry;
  const positions = rows(telemetry.positionIds, columnOf(Float64Array, telemetry.positions ?? NONE), 5);
  const samples = samplesFromWire(telemetry);
  return {
    heard: [...columnOf(Uint16Array, heardIds)],
    /** The id, the kind, and the five values. */
    positions: positions.map(([id, ...values], index) => [id, positionKinds[index], ...values]),
    positionSenders: Array.from(columnOf(Uint16Array, positionSenders), (index) => senders[index]),
    attitudes: rows(telemetry.attitudeIds, columnOf(Float32Array, telemetry.attitudesDeg ?? NONE), 3),
    ...Object.fromEntries(TELEMETRY_FIELDS.map(({ name }) => [name, rowsOfSamples(samples[name])])),
    colors: rows(colorIds, colors, 4),
  };
}

function rowsOfSamples({ ids = [], values = [] } = {}): number[][] {
  return Array.from(ids, (id, row) => [id, values[row]]);
}

function rows(ids: Uint8Array = NONE, values: Float64Array | Float32Array | Uint8Array, width: number): number[][] {
  return Array.from(columnOf(Uint16Array, ids), (id, row) => [id, ...values.subarray(row * width, (row + 1) * width)]);
}
