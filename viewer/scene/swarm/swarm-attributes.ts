import {
  BufferAttribute,
  type BufferGeometry,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Sphere,
} from "three";
import { type ShownSwarm, TWEEN } from "#session/swarm/shown-swarm.ts";
import { uploadFirst } from "../marks/dynamic-geometry.ts";

/** Gives a geometry a swarm's arrays: a drone for each vertex or, if it is instanced, for each instance. */
export class SwarmAttributes {
  readonly #swarm: ShownSwarm;
  readonly #geometry: BufferGeometry;
  readonly #tweens: InterleavedBuffer;
  readonly #colors: BufferAttribute;
  readonly #marks: BufferAttribute;
  #tints: BufferAttribute | undefined;
  #led: BufferAttribute;

  constructor(swarm: ShownSwarm, geometry: BufferGeometry) {
    this.#swarm = swarm;
    this.#geometry = geometry;
    const Tweens = geometry instanceof InstancedBufferGeometry ? InstancedInterleavedBuffer : InterleavedBuffer;
    this.#tweens = new Tweens(swarm.tweens, TWEEN.stride).setUsage(DynamicDrawUsage);
    this.#colors = this.#led = this.#attributeOf(swarm.colors, 4);
    this.#marks = this.#attributeOf(swarm.marks, 1);
    // A getter, since the swarm's arrays are swapped between frames, and three.js may read one at any time.
    Object.defineProperty(this.#tweens, "array", { get: () => swarm.tweens });
    Object.defineProperty(this.#colors, "array", { get: () => swarm.colors });
    Object.defineProperty(this.#marks, "array", { get: () => swarm.marks });
    geometry
      .setAttribute("position", new InterleavedBufferAttribute(this.#tweens, 3, TWEEN.to))
      .setAttribute("tweenFrom", new InterleavedBufferAttribute(this.#tweens, 3, TWEEN.from))
      .setAttribute("tweenTimingS", new InterleavedBufferAttribute(this.#tweens, 2, TWEEN.start))
      .setAttribute("led", this.#led)
      .setAttribute("mark", this.#marks);
    // Set here, so that three.js never computes it from the drones.
    geometry.boundingSphere = new Sphere();
  }

  codeWith(tints: Uint8Array | undefined): void {
    if (tints && tints !== this.#tints?.array) this.#tints = this.#attributeOf(tints, 4);
    this.#led = (tints && this.#tints) ?? this.#colors;
    this.#geometry.setAttribute("led", this.#led);
    this.#swarm.changed.colors = true;
  }

  /** Marks the changed arrays for upload. */
  upload(): void {
    const { changed, count } = this.#swarm;
    if (changed.tweens) uploadFirst(this.#tweens, count * TWEEN.stride);
    if (changed.colors) uploadFirst(this.#led, count * 4);
    if (changed.marks) uploadFirst(this.#marks, count);
    changed.tweens = changed.colors = changed.marks = false;
    if (this.#geometry instanceof InstancedBufferGeometry) this.#geometry.instanceCount = count;
    else this.#geometry.setDrawRange(0, count);
  }

  #attributeOf(array: Uint8Array | Float32Array, itemSize: number): BufferAttribute {
    const Attribute = this.#geometry instanceof InstancedBufferGeometry ? InstancedBufferAttribute : BufferAttribute;
    return new Attribute(array, itemSize, array instanceof Uint8Array).setUsage(DynamicDrawUsage);
  }
}
