import { Box3, Plane, Raycaster, Vector2, Vector3 } from "three";
import type { Fence } from "../../../client/index.ts";
import { sceneFromStage } from "../../stage/scene-frame.ts";
import type { StageView } from "../../stage/stage-view.ts";
import type { Station } from "../../station.ts";
import type { Corner } from "./corners.ts";
import { Sketch, sketchOf } from "./sketch.ts";

const GROUND = new Plane(new Vector3(0, 1, 0), 0);
/** A pointer cannot be placed more finely, and round numbers are easier to read. */
const SNAP_CM = 10;
/** Near the horizon a pixel is kilometres of ground. */
const FARTHEST_M = 20_000;

/** Opens a fence for drawing, and looks down on it and the swarm. */
export function beginSketch(station: Station, owner: string, fence: Fence): void {
  sketchOf(station).value = new Sketch(owner, fence);
  const cornersM = fence.pointsCm.map(({ x, y }) => new Vector3().copy(sceneFromStage(x, y, 0, new Vector3())));
  station.director.survey(new Box3().setFromPoints(cornersM));
}

/** The ground under the pointer. Undefined if it points at the sky. */
export function groundAt({ camera, size }: StageView, { clientX, clientY }: MouseEvent): Corner | undefined {
  const { width, height } = size.peek();
  const caster = new Raycaster();
  caster.setFromCamera(new Vector2((2 * clientX) / width - 1, 1 - (2 * clientY) / height), camera);
  const hitM = caster.ray.intersectPlane(GROUND, new Vector3());
  if (!hitM || hitM.distanceTo(camera.position) > FARTHEST_M) return undefined;
  // A metre north and a metre east, in the scene.
  const [x, y] = [sceneFromStage(100, 0, 0, new Vector3()), sceneFromStage(0, 100, 0, new Vector3())].map(
    (axis) => Math.round((hitM.dot(axis) * 100) / SNAP_CM) * SNAP_CM,
  );
  return { x, y };
}
