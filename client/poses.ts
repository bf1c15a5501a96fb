import { fromBinary } from "@bufbuild/protobuf";
import { columnOf } from "#core/drones/columns.ts";
import { ShowSampleSchema } from "#proto";

/** A show's drones at one time, by ascending id. Those that have no position then are left out. */
export interface Poses {
  ids: Uint16Array;
  /** x (north), y (east), z (up) for each drone. */
  positionsCm: Float32Array;
  /** Roll, pitch, yaw for each drone. */
  attitudesDeg: Float32Array;
  /** Red, green, blue, brightness for each drone. */
  colors: Uint8Array;
}

export function posesFromBytes(bytes: Uint8Array): Poses {
  const sample = fromBinary(ShowSampleSchema, bytes);
  return {
    ids: columnOf(Uint16Array, sample.ids),
    positionsCm: columnOf(Float32Array, sample.positionsCm),
    attitudesDeg: columnOf(Float32Array, sample.attitudesDeg),
    // A copy starts on a word, so that a colour can be read as one, as a frame's can.
    colors: sample.colors.slice(),
  };
}
