import { columnOf } from "#core/drones/columns.ts";
import { type AircraftReports, aircraftReportsOf } from "#formats/mavlink/fleet/aircraft-reports.ts";
import type { InputFrame } from "#proto";

/** The columns of an `InputFrame`. */
export interface Input {
  sender: string;
  positionIds: Uint16Array;
  localM: Float32Array;
  /** The same object as `positionIds` if the frame colours the drones that it places. */
  colorIds: Uint16Array;
  colors: Int32Array;
  telemetry: AircraftReports | undefined;
}

/** Throws if the columns do not fit each other. */
export function inputOf(frame: InputFrame): Input {
  const positionIds = columnOf(Uint16Array, frame.positionIds);
  const colorIds = frame.colorIds ? columnOf(Uint16Array, frame.colorIds) : positionIds;
  return {
    ...{ sender: frame.sender, positionIds, colorIds },
    localM: columnOf(Float32Array, frame.positionsM, positionIds.length * 3),
    colors: columnOf(Int32Array, frame.colors, colorIds.length),
    telemetry: frame.telemetry && aircraftReportsOf(frame.telemetry),
  };
}

export function isEmpty({ positionIds, colorIds, telemetry }: Input): boolean {
  return positionIds.length + colorIds.length === 0 && !telemetry;
}
