import {
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  LineBasicMaterial,
  LineSegments,
  Sphere,
  type Vector3,
} from "three";
import type { Feature } from "#scene/feature.ts";
import type { Scene } from "#scene/scene.ts";
import { MOST_TRAILS, TRAIL_POINTS, TRAIL_STEP_MS } from "#scene/trails/trails.ts";
import type { SceneLayer } from "#scene/viewport/viewport.ts";

const COLOR = 0x8fc8ff;
const OPACITY = { oldest: 0.15, newest: 0.9, plumbLine: 0.3 };
const MOST_VERTICES = MOST_TRAILS * TRAIL_POINTS * 2;

export const trails: Feature = ({ scene }) => ({ layers: [trailLayer(scene)] });

/** Each trail, and a plumb line from its head to the ground. Without trails it costs no draw call. */
function trailLayer({ session: { picture }, trails, swarm }: Scene): SceneLayer {
  const positions = new BufferAttribute(new Float32Array(MOST_VERTICES * 3), 3).setUsage(DynamicDrawUsage);
  const colors = new BufferAttribute(new Float32Array(MOST_VERTICES * 4).fill(1), 4).setUsage(DynamicDrawUsage);
  const geometry = new BufferGeometry().setAttribute("position", positions).setAttribute("color", colors);
  geometry.boundingSphere = new Sphere();
  const material = new LineBasicMaterial({ color: COLOR, vertexColors: true, transparent: true, depthWrite: false });
  const object = new LineSegments(geometry, material);
  object.frustumCulled = object.visible = false;

  const redraw = (): void => {
    let count = 0;
    const addLine = (fromM: Vector3, toM: Vector3, opacity: number): void => {
      for (const { x, y, z } of [fromM, toM]) {
        positions.setXYZ(count, x, y, z);
        colors.setW(count++, opacity);
      }
    };
    for (const pathM of trails.pathsM.values()) {
      for (let index = 1; index < pathM.length; index++) {
        addLine(
          pathM[index - 1],
          pathM[index],
          OPACITY.oldest + ((OPACITY.newest - OPACITY.oldest) * index) / pathM.length,
        );
      }
      const headM = pathM[pathM.length - 1];
      addLine(headM, headM.clone().setY(0), OPACITY.plumbLine);
    }
    geometry.setDrawRange(0, count);
    positions.needsUpdate = colors.needsUpdate = true;
    object.visible = count > 0;
  };

  let extendedAtMs = 0;
  const update = (nowMs: number): boolean => {
    if (nowMs - extendedAtMs >= TRAIL_STEP_MS) {
      extendedAtMs = nowMs;
      trails.extend(swarm, picture.roster.peek().aircraftIds, nowMs);
    }
    if (!trails.hasChanged) return false;
    trails.hasChanged = false;
    redraw();
    return true;
  };
  return { object, update };
}
