import type { SwarmFrame } from "#proto";
import { columnOf } from "./columns.ts";

/** The columns of a `SwarmFrame`, which says what each holds. */
export interface SwarmColumns {
  ids: Uint16Array;
  positionsCm: Int32Array;
  /** A word a drone. */
  colors: Int32Array;
  /** Stamps: one for each drone, or one for all. */
  placedAtMs: Uint32Array;
  heardAtMs: Uint32Array;
}

/** A time as the frame's time columns hold it: whole milliseconds, modulo 2³². */
export function stampOf(timeMs: number): number {
  return timeMs >>> 0;
}

export function swarmColumnsOf(frame: SwarmFrame): SwarmColumns {
  const ids = columnOf(Uint16Array, frame.ids);
  const stamps = (bytes: Uint8Array): Uint32Array => columnOf(Uint32Array, bytes, bytes.length === 4 ? 1 : ids.length);
  return {
    ids,
    positionsCm: columnOf(Int32Array, frame.positionsCm, ids.length * 3),
    colors: columnOf(Int32Array, frame.colors, ids.length),
    placedAtMs: stamps(frame.placedAtMs),
    heardAtMs: stamps(frame.heardAtMs),
  };
}
