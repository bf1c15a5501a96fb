import { columnOf } from "#core/drones/columns.ts";
import type { Telemetry } from "#proto";

export const POSITION_WIDTH = 5;

/** The columns of a `Telemetry`, which says what each holds. */
export interface TelemetryColumns {
  heardIds: Uint16Array;
  retractedIds: Uint16Array;
  senders: string[];
  positionIds: Uint16Array;
  positionKinds: Uint8Array;
  positionSenders: Uint16Array;
  positions: Float64Array;
  attitudeIds: Uint16Array;
  attitudesDeg: Float32Array;
  batteryIds: Uint16Array;
  batteries: Float32Array;
  fixIds: Uint16Array;
  fixes: Uint8Array;
  verticalAccuraciesM: Float32Array;
  heartbeatIds: Uint16Array;
  armed: Uint8Array;
}

export function telemetryColumnsOf(telemetry: Telemetry): TelemetryColumns {
  const positionIds = columnOf(Uint16Array, telemetry.positionIds);
  const attitudeIds = columnOf(Uint16Array, telemetry.attitudeIds);
  const batteryIds = columnOf(Uint16Array, telemetry.batteryIds);
  const fixIds = columnOf(Uint16Array, telemetry.fixIds);
  const heartbeatIds = columnOf(Uint16Array, telemetry.heartbeatIds);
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
    batteryIds,
    batteries: columnOf(Float32Array, telemetry.batteries, batteryIds.length * 2),
    fixIds,
    fixes: columnOf(Uint8Array, telemetry.fixes, fixIds.length * 2),
    verticalAccuraciesM: columnOf(Float32Array, telemetry.verticalAccuraciesM, fixIds.length),
    heartbeatIds,
    armed: columnOf(Uint8Array, telemetry.armed, heartbeatIds.length),
  };
}
