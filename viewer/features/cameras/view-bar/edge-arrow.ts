import type { PerspectiveCamera, Vector3 } from "three";
import type { FreeArea } from "#scene/camera/free-area.ts";

/** In CSS pixels from the stage's middle, and clockwise from pointing right. */
interface Arrow {
  xPx: number;
  yPx: number;
  angleRad: number;
}

/** From an arrow's middle to the edge of the free area, or to what it points at. */
const GAP_PX = 14;

/** An arrow to a point: over it if it is in the free area, or else at that area's edge. What is behind is down. */
export function arrowTo(pointM: Vector3, camera: PerspectiveCamera, heightPx: number, free: FreeArea): Arrow {
  const { x, y, z } = pointM.clone().applyMatrix4(camera.matrixWorldInverse);
  const [rightM, downM] = z < 0 ? [x, -y] : [x, Math.hypot(y, z)];
  const mostXPx = (free.across * camera.aspect * heightPx) / 2 - GAP_PX;
  const mostYPx = (free.up * heightPx) / 2 - GAP_PX;
  const toEdgePxPerM = Math.min(mostXPx / Math.abs(rightM), mostYPx / Math.abs(downM));
  const pxPerM = z < 0 ? (camera.projectionMatrix.elements[5] * heightPx) / 2 / -z : Infinity;
  if (pxPerM < toEdgePxPerM) return { xPx: rightM * pxPerM, yPx: downM * pxPerM - GAP_PX, angleRad: Math.PI / 2 };
  return { xPx: rightM * toEdgePxPerM, yPx: downM * toEdgePxPerM, angleRad: Math.atan2(downM, rightM) };
}
