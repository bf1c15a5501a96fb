import type { Frame } from "#contract/stream/frame.ts";

interface FrameDrone {
  id: number;
  atCm?: number[];
  color?: number[];
  placedAtMs?: number;
  heardAtMs?: number;
}

/** A decoded frame, for the viewer's unit tests. */
export function frameOf(drones: FrameDrone[]): Frame {
  return {
    count: drones.length,
    ids: Uint16Array.from(drones, ({ id }) => id),
    positionsCm: Float32Array.from(drones.flatMap(({ atCm = [0, 0, 0] }) => atCm)),
    colors: Uint8Array.from(drones.flatMap(({ color = [255, 255, 255, 255] }) => color)),
    placedAtMs: Float64Array.from(drones, ({ placedAtMs = 0 }) => placedAtMs),
    heardAtMs: Float64Array.from(drones, ({ placedAtMs = 0, heardAtMs = placedAtMs }) => heardAtMs),
    idsChanged: true,
    cut: false,
    feeds: [],
    timeMs: 0,
  };
}
