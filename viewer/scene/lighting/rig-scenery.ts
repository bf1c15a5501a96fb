import { BatchedMesh, Color, type Material } from "three";
import type { Meshes, Rig, SceneryPiece } from "#model/lighting/rig.ts";
import { matrixOf, meshGeometry } from "./rig-geometry.ts";

const COLORS = { truss: new Color(0xc4c8d0), object: new Color(0x4c4c50) };

/** Its fixtures and trusses, which a hall that came with them would hide. */
export function withoutSet(rig: Rig): Rig {
  return { ...rig, scenery: rig.scenery.filter(({ kind }) => kind === "truss") };
}

/** A rig's trusses and set in one draw call, with each mesh stored once. A piece whose mesh is missing is left out. */
export function batchScenery(scenery: SceneryPiece[], meshes: Meshes, material: Material): BatchedMesh | undefined {
  const wanted = new Set(scenery.map(({ mesh }) => mesh));
  const used = [...meshes].filter(([id]) => wanted.has(id));
  if (used.length === 0) return undefined;
  const vertexCount = used.reduce((sum, [, { positions }]) => sum + positions.length / 3, 0);
  const indexCount = used.reduce((sum, [, { indices }]) => sum + indices.length, 0);
  const batch = new BatchedMesh(scenery.length, vertexCount, indexCount, material);
  const geometryIds = new Map(used.map(([id, mesh]) => [id, batch.addGeometry(meshGeometry(mesh))]));
  for (const { kind, mesh, transform } of scenery) {
    const geometryId = geometryIds.get(mesh);
    if (geometryId === undefined) continue;
    const instance = batch.addInstance(geometryId);
    batch.setMatrixAt(instance, matrixOf(transform)).setColorAt(instance, COLORS[kind]);
  }
  // Culling and sorting would visit every piece at every frame.
  return Object.assign(batch, { perObjectFrustumCulled: false, sortObjects: false, frustumCulled: false });
}
