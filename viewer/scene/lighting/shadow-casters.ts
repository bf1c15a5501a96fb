import { BufferAttribute, BufferGeometry, Triangle } from "three";
import { MeshBVH } from "three-mesh-bvh";
import type { Meshes, SceneryPiece } from "#model/lighting/rig.ts";
import { matrixOf } from "./rig-geometry.ts";

/** Their hierarchy is built on the main thread. */
const MOST_TRIANGLES = 40_000;
const SMALLEST_M2 = 1e-4;

const lastBuilt = new WeakMap<Meshes, { scenery: string; hierarchy: MeshBVH | undefined }>();

/** Unset if nothing casts a shadow. It is slow to build, so it is kept through edits that leave the set as it is. */
export function shadowHierarchy(pieces: SceneryPiece[], meshes: Meshes): MeshBVH | undefined {
  const [last, scenery] = [lastBuilt.get(meshes), JSON.stringify(pieces)];
  if (last?.scenery === scenery) return last.hierarchy;
  const cornersM = new BufferAttribute(shadowCasters(pieces, meshes), 3);
  const hierarchy =
    cornersM.count > 0 ? new MeshBVH(new BufferGeometry().setAttribute("position", cornersM)) : undefined;
  lastBuilt.set(meshes, { scenery, hierarchy });
  return hierarchy;
}

/**
 * The largest triangles of a rig's set, as nine numbers each in the rig's frame. Trusses are left out: fixtures hang
 * in them, and their tubes are finer than a shadow map.
 */
export function shadowCasters(scenery: SceneryPiece[], meshes: Meshes, most = MOST_TRIANGLES): Float32Array {
  const [cornersM, areasM2] = [new Float32Array(9 * most), new Float32Array(most)];
  const triangle = new Triangle();
  const corners = [triangle.a, triangle.b, triangle.c];
  let [count, leastM2] = [0, SMALLEST_M2];

  function dropSmallest(): void {
    leastM2 *= 1.5;
    count = 0;
    for (let at = 0; at < most; at++) {
      if (areasM2[at] < leastM2) continue;
      cornersM.copyWithin(9 * count, 9 * at, 9 * at + 9);
      areasM2[count++] = areasM2[at];
    }
  }

  for (const { kind, mesh, transform } of scenery) {
    const { positions, indices } = meshes.get(mesh) ?? {};
    if (kind === "truss" || !positions || !indices) continue;
    const matrix = matrixOf(transform);
    for (let at = 0; at < indices.length; at += 3) {
      for (let k = 0; k < 3; k++) corners[k].fromArray(positions, 3 * indices[at + k]).applyMatrix4(matrix);
      const areaM2 = Math.fround(triangle.getArea());
      if (!Number.isFinite(areaM2)) continue;
      while (count === most && areaM2 >= leastM2) dropSmallest();
      if (areaM2 < leastM2) continue;
      for (let k = 0; k < 3; k++) corners[k].toArray(cornersM, 9 * count + 3 * k);
      areasM2[count++] = areaM2;
    }
  }
  return cornersM.slice(0, 9 * count);
}
