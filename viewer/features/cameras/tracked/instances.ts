import {
  type BufferGeometry,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  type ShaderMaterial,
  Sphere,
} from "three";

/** Many of one shape in one draw call. Each has a row of floats, which the shader reads as the named `vec4`s. */
export class Instances {
  readonly object: Mesh<InstancedBufferGeometry, ShaderMaterial>;
  readonly #rows: InstancedInterleavedBuffer;

  constructor(shape: BufferGeometry, material: ShaderMaterial, names: string[], capacity: number) {
    const stride = names.length * 4;
    this.#rows = new InstancedInterleavedBuffer(new Float32Array(capacity * stride), stride);
    this.#rows.setUsage(DynamicDrawUsage);
    const geometry = Object.assign(new InstancedBufferGeometry(), { index: shape.index, attributes: shape.attributes });
    for (const [at, name] of names.entries()) {
      geometry.setAttribute(name, new InterleavedBufferAttribute(this.#rows, 4, at * 4));
    }
    geometry.boundingSphere = new Sphere();
    this.object = new Mesh(geometry, material);
    this.object.frustumCulled = this.object.visible = false;
  }

  /** Writes a row's `column`th `vec4`. */
  set(row: number, column: number, x: number, y: number, z: number, w: number): void {
    const { array, stride } = this.#rows;
    const at = row * stride + column * 4;
    array[at] = x;
    array[at + 1] = y;
    array[at + 2] = z;
    array[at + 3] = w;
  }

  /** Draws the first `count` rows. None costs no draw call. */
  show(count: number): void {
    this.object.geometry.instanceCount = count;
    this.object.visible = count > 0;
    this.#rows.clearUpdateRanges();
    this.#rows.addUpdateRange(0, count * this.#rows.stride);
    this.#rows.needsUpdate = true;
  }
}
