import { Box3, type BufferGeometry, DoubleSide, type Matrix4, Mesh, type Object3D, Ray, Vector3 } from "three";
import { MeshBVH } from "three-mesh-bvh";
import type { GenerateMeshBVHWorker } from "three-mesh-bvh/worker";
import { matricesOf } from "./object-tree.ts";

/** A BVH of more triangles than this takes longer than a frame to build. */
const MOST_TRIANGLES_AT_ONCE = 10_000;
const WORK_SLICE_MS = 8;
/** An indirect BVH does not reorder the index that is being drawn. */
const TREE = { indirect: true };

interface Part {
  tree: MeshBVH;
  box: Box3;
  partFromModel: Matrix4;
}

const ray = new Ray();
const partRay = new Ray();
const reach = new Box3();
const end = new Vector3();

/** A model's triangles, for ray casts. They are in the model's own coordinates, so moving it costs nothing. */
export class CollisionMesh {
  readonly #parts: Part[] = [];
  readonly #box = new Box3();

  /** Builds in slices, so that rendering goes on. */
  static async of(model: Object3D): Promise<CollisionMesh> {
    const collision = new CollisionMesh();
    const trees = new Map<BufferGeometry, MeshBVH>();
    let worker: GenerateMeshBVHWorker | undefined;
    const treeOf = async (geometry: BufferGeometry): Promise<MeshBVH> => {
      const { count } = geometry.index ?? geometry.getAttribute("position");
      if (count <= 3 * MOST_TRIANGLES_AT_ONCE) return new MeshBVH(geometry, TREE);
      worker ??= new (await import("three-mesh-bvh/worker")).GenerateMeshBVHWorker();
      return worker.generate(geometry, TREE);
    };
    let restAtMs = 0;
    try {
      for (const [geometry, modelFromPart] of partsOf(model)) {
        if (performance.now() > restAtMs) {
          await new Promise((resolve) => setTimeout(resolve));
          restAtMs = performance.now() + WORK_SLICE_MS;
        }
        const tree = trees.get(geometry) ?? (await treeOf(geometry));
        trees.set(geometry, tree);
        const box = tree.getBoundingBox(new Box3()).applyMatrix4(modelFromPart);
        collision.#parts.push({ tree, box, partFromModel: modelFromPart.invert() });
        collision.#box.union(box);
      }
    } finally {
      worker?.dispose();
    }
    return collision;
  }

  /** The fraction of a segment at which it first hits a face, from either side. */
  firstHit(from: Vector3, to: Vector3): number | undefined {
    reach.makeEmpty().expandByPoint(from).expandByPoint(to);
    if (!reach.intersectsBox(this.#box) || from.equals(to)) return undefined;
    ray.origin.copy(from);
    ray.lookAt(to);
    let first: number | undefined;
    for (const { tree, box, partFromModel } of this.#parts) {
      if (!reach.intersectsBox(box) || !ray.intersectsBox(box)) continue;
      partRay.origin.copy(from).applyMatrix4(partFromModel);
      partRay.lookAt(end.copy(to).applyMatrix4(partFromModel));
      const length = end.distanceTo(partRay.origin);
      const hit = tree.raycastFirst(partRay, DoubleSide, 0, length * (first ?? 1));
      if (hit) first = hit.distance / length;
    }
    return first;
  }
}

function* partsOf(model: Object3D): Generator<[BufferGeometry, Matrix4]> {
  model.updateMatrixWorld(true);
  for (const mesh of model.getObjectsByProperty("isMesh", true)) {
    if (!(mesh instanceof Mesh) || !mesh.geometry.hasAttribute("position")) continue;
    // Exporters hide things by scaling them to nothing.
    if (mesh.matrixWorld.determinant() === 0) continue;
    for (const modelFromPart of matricesOf(mesh)) yield [mesh.geometry, modelFromPart];
  }
}
