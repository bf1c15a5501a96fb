import { effect, signal } from "@preact/signals";
import { BufferGeometry, Group, LineBasicMaterial, LineSegments, type Vector3 } from "three";
import type { Volumes } from "#client/index.ts";
import { VOLUME_COLORS, VOLUME_NAMES, type VolumeName } from "#contract/limits/permit-inputs.ts";
import { perScene, type Scene } from "#scene/scene.ts";
import type { SceneLayer } from "#scene/viewport/viewport.ts";
import { inScene } from "#session/swarm/scene-frame.ts";

/** An outline follows the ground in at least this many steps. */
const GROUND_STEPS = 200;
const POSTS = 16;

/** Set by the Permit panel, for as long as it is shown. */
export const drawnVolumesOf = perScene(() => signal<Volumes | undefined>());

/** Draws each volume's outline on the ground, and for the two that have a height, their top and posts. */
export function volumesLayer(scene: Scene): SceneLayer {
  const lines = VOLUME_NAMES.map((name) => {
    const material = new LineBasicMaterial({ color: VOLUME_COLORS[name], transparent: true, depthTest: false });
    return new LineSegments(new BufferGeometry(), material);
  });
  const object = new Group().add(...lines);
  effect(() => {
    const volumes = drawnVolumesOf(scene).value;
    void scene.scenery.groundChanges.value;
    object.visible = !!volumes;
    for (const [index, line] of lines.entries()) {
      line.geometry.dispose();
      line.geometry = new BufferGeometry().setFromPoints(
        volumes ? segmentsOf(volumes, VOLUME_NAMES[index], scene) : [],
      );
    }
    scene.viewport.invalidate();
  });
  return { object, update: () => false };
}

function segmentsOf(volumes: Volumes, name: VolumeName, { scenery }: Scene): Vector3[] {
  const corners = volumes.outlinesCm[name].map((corner) => inScene({ ...corner, z: 0 }));
  const sides = corners.map((from, index) => [from, corners[(index + 1) % corners.length]]);
  const stepM = sides.reduce((sum, [from, to]) => sum + from.distanceTo(to), 0) / GROUND_STEPS;
  const ring = sides.flatMap(([from, to]) => {
    const length = Math.ceil(from.distanceTo(to) / stepM);
    return Array.from({ length }, (_, step) => from.clone().lerp(to, step / length));
  });
  for (const point of ring) point.y = scenery.venueLayer.ground.groundAtM(point.x, point.z) ?? 0;
  const outline = ring.flatMap((point, index) => [point, ring[(index + 1) % ring.length]]);
  if (name === "groundRiskBuffer") return outline;
  const topM = volumes.groundM + (name === "flightGeography" ? volumes.inputs.heightM : volumes.contingencyTopM);
  const raised = (point: Vector3): Vector3 => point.clone().setY(topM);
  const posts = ring.filter((_, index) => index % Math.ceil(ring.length / POSTS) === 0);
  return [...outline, ...outline.map(raised), ...posts.flatMap((point) => [point, raised(point)])];
}
