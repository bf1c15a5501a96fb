import {
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  type InterleavedBuffer,
  LineBasicMaterial,
  LineSegments,
  type Points,
  Sphere,
} from "three";
import type { Point } from "#session/swarm/scene-frame.ts";

/**
 * Vertices for marks or lines, rebuilt for each frame. It allocates only to grow, and uploads only what has changed.
 */
export class DynamicGeometry {
  readonly object: Points | LineSegments;
  #positions = new BufferAttribute(new Float32Array(), 3);
  #count = 0;
  #drawnCount = 0;
  #hasMoved = false;

  constructor(object: Points | LineSegments) {
    this.object = object;
    object.frustumCulled = false;
    object.visible = false;
  }

  static ofLines(color: number, opacity: number): DynamicGeometry {
    const material = new LineBasicMaterial({ color, opacity, transparent: true, depthWrite: false });
    return new DynamicGeometry(new LineSegments(new BufferGeometry(), material));
  }

  add({ x, y, z }: Point): void {
    if (this.#count === this.#positions.count) this.#grow();
    const { array } = this.#positions;
    const at = this.#count++ * 3;
    this.#hasMoved ||=
      array[at] !== Math.fround(x) || array[at + 1] !== Math.fround(y) || array[at + 2] !== Math.fround(z);
    array[at] = x;
    array[at + 1] = y;
    array[at + 2] = z;
  }

  /** Shows what was added since the last call, and returns whether that looks different. */
  finish(): boolean {
    const isDirty = this.#hasMoved || this.#count !== this.#drawnCount;
    if (isDirty) {
      uploadFirst(this.#positions, this.#count * 3);
      this.object.geometry.setDrawRange(0, this.#count);
      this.object.visible = this.#count > 0;
    }
    this.#drawnCount = this.#count;
    this.#count = 0;
    this.#hasMoved = false;
    return isDirty;
  }

  #grow(): void {
    const array = new Float32Array(Math.max(64, this.#count * 2) * 3);
    array.set(this.#positions.array);
    this.#positions = new BufferAttribute(array, 3).setUsage(DynamicDrawUsage);
    this.object.geometry.dispose();
    this.object.geometry = new BufferGeometry().setAttribute("position", this.#positions);
    // Set here, so that three.js never computes it from the vertices.
    this.object.geometry.boundingSphere = new Sphere();
  }
}

/** Has only the first `length` numbers of a buffer sent to the GPU, at the next render. */
export function uploadFirst(buffer: BufferAttribute | InterleavedBuffer, length: number): void {
  buffer.clearUpdateRanges();
  buffer.addUpdateRange(0, length);
  buffer.needsUpdate = true;
}
