import { errorCodesFromWire, namesFromWire } from "#contract/telemetry/lists.ts";
import { samplesFromWire } from "#contract/telemetry/samples.ts";
import { columnOf } from "#core/drones/columns.ts";
import type { Telemetry } from "#proto";

export const POSITION_WIDTH = 5;

/** The columns of a `Telemetry`, which says what each holds. */
export type AircraftReports = ReturnType<typeof aircraftReportsOf>;

export function aircraftReportsOf(telemetry: Telemetry) {
  const positionIds = columnOf(Uint16Array, telemetry.positionIds);
  const attitudeIds = columnOf(Uint16Array, telemetry.attitudeIds);
  return {
    heardIds: columnOf(Uint16Array, telemetry.heardIds),
    retractedIds: columnOf(Uint16Array, telemetry.retractedIds),
    senders: telemetry.senders,
    positionIds,
    positionKinds: columnOf(Uint8Array, telemetry.positionKinds, positionIds.length),
    positionSenders: columnOf(Uint16Array, telemetry.positionSenders, positionIds.length),
    positions: columnOf(Float64Array, telemetry.positions, positionIds.length * POSITION_WIDTH),
    attitudeIds,
    attitudesDeg: columnOf(Float32Array, telemetry.attitudesDeg, attitudeIds.length * 3),
    samples: samplesFromWire(telemetry),
    texts: telemetry.texts,
    names: namesFromWire(telemetry.names),
    errorCodes: errorCodesFromWire(telemetry.errorCodes),
  };
}
