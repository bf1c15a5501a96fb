import { DynamicDrawUsage, InstancedMesh, type Material, Object3D } from "three";
import type { PartModel } from "#model/lighting/profile.ts";
import type { Meshes } from "#model/lighting/rig.ts";
import type { RigState } from "#model/lighting/rig-state.ts";
import { TRANSFORM_LENGTH } from "#model/lighting/transform.ts";
import { partGeometry } from "./rig-geometry.ts";

/** Bases, yokes and heads: one draw call for each shape, however many fixtures have it. */
export class FixtureBodies {
  readonly object = new Object3D();
  readonly #transforms: Float32Array;
  readonly #movingShapes: { mesh: InstancedMesh; parts: number[] }[];

  constructor({ list, transforms }: RigState["parts"], meshes: Meshes, material: Material) {
    const byShape = new Map<string, { model: PartModel; parts: number[] }>();
    for (const [part, { model }] of list.entries()) {
      if (!model) continue;
      const key = JSON.stringify(model);
      const shape = byShape.get(key) ?? { model, parts: [] };
      byShape.set(key, shape);
      shape.parts.push(part);
    }
    this.#transforms = transforms;
    const shapes = Array.from(byShape.values(), ({ model, parts }) => {
      const mesh = new InstancedMesh(partGeometry(model, meshes), material, parts.length);
      mesh.instanceMatrix.setUsage(DynamicDrawUsage);
      this.object.add(Object.assign(mesh, { frustumCulled: false, matrixAutoUpdate: false }));
      copyTransforms(transforms, parts, mesh.instanceMatrix.array);
      return { mesh, parts };
    });
    this.#movingShapes = shapes.filter(({ parts }) => parts.some((part) => list[part].moves));
  }

  /** Takes up the state's present transforms, and returns whether any part has moved. */
  update(): boolean {
    let hasMoved = false;
    for (const { mesh, parts } of this.#movingShapes) {
      const { instanceMatrix } = mesh;
      if (copyTransforms(this.#transforms, parts, instanceMatrix.array)) instanceMatrix.needsUpdate = hasMoved = true;
    }
    return hasMoved;
  }
}

/** A matrix is a transform with a fourth row, which stays as it is. Returns whether any number differed. */
function copyTransforms(transforms: Float32Array, parts: number[], matrices: Record<number, number>): boolean {
  let differs = false;
  for (let instance = 0, to = 0; instance < parts.length; instance++) {
    for (let column = 0, from = parts[instance] * TRANSFORM_LENGTH; column < 4; column++, from += 3, to += 4) {
      const x = transforms[from];
      const y = transforms[from + 1];
      const z = transforms[from + 2];
      differs ||= matrices[to] !== x || matrices[to + 1] !== y || matrices[to + 2] !== z;
      matrices[to] = x;
      matrices[to + 1] = y;
      matrices[to + 2] = z;
    }
  }
  return differs;
}
