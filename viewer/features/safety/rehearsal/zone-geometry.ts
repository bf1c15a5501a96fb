import { type BufferGeometry, PlaneGeometry, Vector3 } from "three";
import type { DropZone } from "#client/index.ts";
import { sceneFromStage } from "#session/swarm/scene-frame.ts";

const MOST_SEGMENTS = 192;
/** Avoids z-fighting with the terrain, which is triangulated differently. */
const LIFT_M = 0.2;

/** The grid's geometry in the scene. Its u runs east and its v north, as the cells do. */
export function zoneGeometry(
  { cornerCm, cellCm, rows, columns }: DropZone["grid"],
  groundAtM: (xM: number, zM: number) => number | undefined,
): BufferGeometry {
  const geometry = new PlaneGeometry(1, 1, Math.min(columns, MOST_SEGMENTS), Math.min(rows, MOST_SEGMENTS));
  const { position, uv } = geometry.attributes;
  const point = new Vector3();
  for (let at = 0; at < position.count; at++) {
    sceneFromStage(cornerCm.x + uv.getY(at) * rows * cellCm, cornerCm.y + uv.getX(at) * columns * cellCm, 0, point);
    const groundM = groundAtM(point.x, point.z);
    position.setXYZ(at, point.x, groundM === undefined ? 0 : groundM + LIFT_M, point.z);
  }
  return geometry;
}

/**
 * Two bytes a cell: whether a drone could land there, and whether that breaks a fence. Separate channels filter
 * linearly.
 */
export function zoneTexels({ cells }: DropZone["grid"]): Uint8Array {
  const bytes = atob(cells);
  return new Uint8Array(2 * bytes.length).map((_, at) => (bytes.charCodeAt(at >> 1) > (at & 1) ? 255 : 0));
}
