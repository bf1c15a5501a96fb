import { BufferAttribute, BufferGeometry, Color, LineBasicMaterial, LineSegments, Sphere, Vector3 } from "three";
import type { Scene } from "#scene/scene.ts";
import type { SceneLayer } from "#scene/viewport/viewport.ts";
import type { DebugInfo } from "../director/director.ts";
import { liveDirectorOf } from "./live-director.ts";

const MOST_VERTICES = 256;
const COLORS = { path: new Color(0xffffff), wanted: new Color(0x5cd0ff), faint: new Color(0x2f5a78) };
/** A cross's arm, as a share of its distance from the camera. */
const CROSS = 0.012;
const AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];

/** The path ahead, a cross where each shot wants the camera, and the rays. */
export function debugLayer(scene: Scene): SceneLayer {
  const liveDirector = liveDirectorOf(scene);
  const positions = new BufferAttribute(new Float32Array(MOST_VERTICES * 3), 3);
  const colors = new BufferAttribute(new Float32Array(MOST_VERTICES * 3), 3);
  const geometry = new BufferGeometry().setAttribute("position", positions).setAttribute("color", colors);
  geometry.boundingSphere = new Sphere();
  const material = new LineBasicMaterial({ vertexColors: true, transparent: true, depthTest: false });
  const object = new LineSegments(geometry, material);
  object.frustumCulled = object.visible = false;

  const draw = ({ pathAheadM, wantedM, rays }: DebugInfo): void => {
    let count = 0;
    const addLine = (fromM: Vector3, toM: Vector3, { r, g, b }: Color): void => {
      for (const { x, y, z } of [fromM, toM]) {
        positions.setXYZ(count, x, y, z);
        colors.setXYZ(count++, r, g, b);
      }
    };
    for (let at = 1; at < pathAheadM.length; at++) addLine(pathAheadM[at - 1], pathAheadM[at], COLORS.path);
    for (const placeM of Object.values(wantedM)) {
      const armM = placeM.distanceTo(scene.viewport.camera.position) * CROSS;
      addLine(placeM, pathAheadM[0], COLORS.faint);
      for (const axis of AXES) {
        addLine(placeM.clone().addScaledVector(axis, -armM), placeM.clone().addScaledVector(axis, armM), COLORS.wanted);
      }
    }
    for (const { fromM, toM, hit = 1 } of rays) addLine(fromM, fromM.clone().lerp(toM, hit), COLORS.wanted);
    geometry.setDrawRange(0, count);
    positions.needsUpdate = colors.needsUpdate = true;
  };

  const update = (): boolean => {
    const wasVisible = object.visible;
    const info =
      liveDirector.showsDebug.peek() && !liveDirector.trouble.peek() ? liveDirector.director?.inspect() : undefined;
    object.visible = !!info;
    if (info) draw(info);
    return object.visible || wasVisible;
  };
  return { object, update };
}
