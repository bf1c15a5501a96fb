import { Box3 } from "three";
import type { Fence } from "#client/index.ts";
import { FLAT_GROUND } from "../../stage/obstacles.ts";
import { surfaceUnder } from "../../stage/pointing.ts";
import { inScene } from "../../stage/scene-frame.ts";
import type { StageView } from "../../stage/stage-view.ts";
import type { Station } from "../../station.ts";
import type { Corner } from "./corners.ts";
import { Sketch, sketchOf } from "./sketch.ts";

/** Opens a fence for drawing, and looks down on it and the swarm. */
export function beginSketch(station: Station, owner: string, fence: Fence): void {
  sketchOf(station).value = new Sketch(owner, fence);
  const cornersM = fence.pointsCm.map(({ x, y }) => inScene({ x, y, z: 0 }));
  station.director.survey(new Box3().setFromPoints(cornersM));
}

/** The ground under the pointer. Undefined if it points at the sky. */
export function groundAt(view: StageView, pointer: MouseEvent): Corner | undefined {
  const groundCm = surfaceUnder(pointer, view, FLAT_GROUND);
  return groundCm && { x: groundCm.x, y: groundCm.y };
}
