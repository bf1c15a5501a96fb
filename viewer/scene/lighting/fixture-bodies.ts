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
  readonly #shapes: { mesh: InstancedMesh; parts: number[] }[];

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
    this.#shapes = Array.from(byShape.values(), ({ model, parts }) => {
      const mesh = new InstancedMesh(partGeometry(model, meshes), material, parts.length);
      mesh.instanceMatrix.setUsage(DynamicDrawUsage);
      this.object.add(Object.assign(mesh, { frustumCulled: false, matrixAutoUpdate: false }));
      return { mesh, parts };
    });
  }

  /** Takes up the state's present transforms, and returns whether any part has moved. */
  update(): boolean {
    let hasMoved = false;
    for (const { mesh, parts } of this.#shapes) {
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
    for (let column = 0, from = parts[instance] * TRANSFORM_LENGTH; column < 4; column++, to++) {
      for (let row = 0; row < 3; row++, from++, to++) {
        differs ||= matrices[to] !== transforms[from];
        matrices[to] = transforms[from];
      }
    }
  }
  return differs;
}
