import type { Frame } from "#contract/stream/frame.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { type SwarmArrays, type SwarmFacts, TWEEN } from "../swarm/shown-swarm.ts";

type FrameArrays = Pick<Frame, "ids" | "positionsCm" | "colors" | "placedAtMs" | "heardAtMs">;

/** The latest frame and the swarm drawn from it, on their way from a worker to the page. */
export interface FrameTransfer {
  /** Holds the arrays of both. It is transferred, never copied, and comes back to be filled again. */
  buffer: ArrayBuffer;
  swarm: SwarmFacts;
  /** Its `cut` and `idsChanged` are those of all the frames since the last transfer. Undefined before the first. */
  frame: Omit<Frame, keyof FrameArrays> | undefined;
  /** The number of those frames. With 0, only time has passed. */
  frameCount: number;
}

/** What `arraysIn` lays out. */
const BYTES_PER_DRONE = 92;

/** Room for the largest swarm. Memory pages that are never written are not committed. */
export function blankBuffer(): ArrayBuffer {
  return new ArrayBuffer(MAX_DRONES * BYTES_PER_DRONE);
}

export function arraysIn(buffer: ArrayBuffer): { swarm: SwarmArrays; frame: FrameArrays } {
  let offset = 0;
  const next = <Column extends ArrayBufferView>(
    Type: new (buffer: ArrayBuffer, offset: number, length: number) => Column,
    width = 1,
  ): Column => {
    const column = new Type(buffer, offset, MAX_DRONES * width);
    offset += column.byteLength;
    return column;
  };
  return {
    swarm: {
      tweens: next(Float32Array, TWEEN.stride),
      colors: next(Uint8Array, 4),
      marks: next(Float32Array),
      ids: next(Uint16Array),
      placeOfId: next(Int32Array),
      placedAtMsOfId: next(Float64Array),
      intervalMsOfId: next(Float32Array),
    },
    frame: {
      ids: next(Uint16Array),
      positionsCm: next(Float32Array, 3),
      colors: next(Uint8Array, 4),
      placedAtMs: next(Float64Array),
      heardAtMs: next(Float64Array),
    },
  };
}
