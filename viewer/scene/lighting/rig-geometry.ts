import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  CylinderGeometry,
  LatheGeometry,
  Matrix4,
  SphereGeometry,
  Vector2,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { PartModel } from "#model/lighting/profile.ts";
import type { Mesh, Meshes } from "#model/lighting/rig.ts";
import type { Transform } from "#model/lighting/transform.ts";

const SIDES = 20;
/** A head's radius and height, from its front to its back. */
const HEAD_OUTLINE = [0, -0.5, 0.4, -0.5, 0.47, -0.42, 0.5, 0, 0.46, 0.3, 0.3, 0.47, 0, 0.5];

/** Each fills a unit cube, with z up. A yoke hangs from its bar. */
const PRIMITIVES: Record<PartModel["primitive"], () => BufferGeometry> = {
  box: () => new BoxGeometry(),
  base: () => new BoxGeometry().translate(0, 0, -0.5),
  cylinder: () => new CylinderGeometry(0.5, 0.5, 1, SIDES).rotateX(Math.PI / 2),
  sphere: () => new SphereGeometry(0.5, SIDES, SIDES / 2),
  yoke: () =>
    mergeGeometries([
      new BoxGeometry(1, 1, 0.16).translate(0, 0, 0.42),
      ...[-0.44, 0.44].map((x) => new BoxGeometry(0.12, 0.9, 0.84).translate(x, 0, -0.08)),
    ]),
  head() {
    const points = Array.from({ length: HEAD_OUTLINE.length / 2 }, (_, at) =>
      new Vector2().fromArray(HEAD_OUTLINE, 2 * at),
    );
    return new LatheGeometry(points, SIDES).rotateX(Math.PI / 2);
  },
};

/** A part's own mesh, or its primitive if that is missing. */
export function partGeometry({ mesh, primitive, sizeM }: PartModel, meshes: Meshes): BufferGeometry {
  const own = mesh === undefined ? undefined : meshes.get(mesh);
  return own ? meshGeometry(own) : PRIMITIVES[primitive]().scale(...sizeM);
}

/** It has no normals, so shade it flat. */
export function meshGeometry({ positions, indices }: Mesh): BufferGeometry {
  return new BufferGeometry()
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setIndex(new BufferAttribute(indices, 1));
}

export function matrixOf([ux, uy, uz, vx, vy, vz, wx, wy, wz, x, y, z]: Transform): Matrix4 {
  return new Matrix4(ux, vx, wx, x, uy, vy, wy, y, uz, vz, wz, z, 0, 0, 0, 1);
}
