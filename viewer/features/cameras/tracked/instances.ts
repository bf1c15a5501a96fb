import {
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  PlaneGeometry,
  type ShaderMaterial,
  Sphere,
} from "three";
import { uploadFirst } from "#scene/marks/dynamic-geometry.ts";

const CORNERS = 4;
const INDICES = 6;

/** Many of one shape in one draw call. Each has a row of floats, which the shader reads as the named `vec4`s. */
export class Instances {
  readonly object: Mesh<InstancedBufferGeometry, ShaderMaterial>;
  readonly #rows: InstancedInterleavedBuffer;

  constructor(shape: BufferGeometry, material: ShaderMaterial, names: string[], capacity: number) {
    const stride = names.length * 4;
    this.#rows = new InstancedInterleavedBuffer(new Float32Array(capacity * stride), stride);
    const geometry = Object.assign(new InstancedBufferGeometry(), { index: shape.index, attributes: shape.attributes });
    this.object = meshOfRows(geometry, material, this.#rows, names);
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
    uploadFirst(this.#rows, count * this.#rows.stride);
  }
}

/** A mesh, hidden at first, whose shader reads each row as the named `vec4`s. */
function meshOfRows<Geometry extends BufferGeometry>(
  geometry: Geometry,
  material: ShaderMaterial,
  rows: InterleavedBuffer,
  names: string[],
): Mesh<Geometry, ShaderMaterial> {
  rows.setUsage(DynamicDrawUsage);
  for (const [at, name] of names.entries())
    geometry.setAttribute(name, new InterleavedBufferAttribute(rows, 4, at * 4));
  geometry.boundingSphere = new Sphere();
  return Object.assign(new Mesh(geometry, material), { frustumCulled: false, visible: false });
}

/**
 * Like `Instances` of a `PlaneGeometry`, for thousands that seldom change. Each corner has a copy of its row, because
 * without a GPU every instance costs about as much as a draw call.
 */
export class Quads {
  readonly object: Mesh<BufferGeometry, ShaderMaterial>;
  readonly #corners: InterleavedBuffer;
  /** The rows that were written since the last `show`. */
  readonly #written = { first: Infinity, last: -1 };

  constructor(material: ShaderMaterial, names: string[], capacity: number) {
    const stride = names.length * 4;
    this.#corners = new InterleavedBuffer(new Float32Array(capacity * CORNERS * stride), stride);
    this.object = meshOfRows(planes(capacity), material, this.#corners, names);
  }

  /** Writes a row's `column`th `vec4`. */
  set(row: number, column: number, x: number, y: number, z: number, w: number): void {
    const { array, stride } = this.#corners;
    for (let corner = 0; corner < CORNERS; corner++) {
      const at = (row * CORNERS + corner) * stride + column * 4;
      array[at] = x;
      array[at + 1] = y;
      array[at + 2] = z;
      array[at + 3] = w;
    }
    this.#written.first = Math.min(this.#written.first, row);
    this.#written.last = Math.max(this.#written.last, row);
  }

  /** Draws the first `count` rows, and uploads only what was written. None costs no draw call. */
  show(count: number): void {
    this.object.geometry.setDrawRange(0, count * INDICES);
    this.object.visible = count > 0;
    const { first, last } = this.#written;
    if (last < first) return;
    const rowLength = CORNERS * this.#corners.stride;
    this.#corners.addUpdateRange(first * rowLength, (last - first + 1) * rowLength);
    this.#corners.needsUpdate = true;
    Object.assign(this.#written, { first: Infinity, last: -1 });
  }
}

function planes(count: number): BufferGeometry {
  const plane = new PlaneGeometry();
  const geometry = new BufferGeometry();
  for (const name of ["position", "uv"]) {
    const { array, itemSize } = plane.attributes[name];
    const repeated = new Float32Array(count * array.length);
    for (let at = 0; at < repeated.length; at += array.length) repeated.set(array, at);
    geometry.setAttribute(name, new BufferAttribute(repeated, itemSize));
  }
  const order = [...(plane.index?.array ?? [])];
  return geometry.setIndex(
    Array.from({ length: count * INDICES }, (_, at) => Math.floor(at / INDICES) * CORNERS + order[at % INDICES]),
  );
}
