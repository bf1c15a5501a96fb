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
import { GLIDE, type ShownSwarm } from "#session/swarm/shown-swarm.ts";

/** Gives a geometry a swarm's arrays: a drone for each vertex or, if it is instanced, for each instance. */
export class SwarmAttributes {
  readonly #swarm: ShownSwarm;
  readonly #geometry: BufferGeometry;
  readonly #glides: InterleavedBuffer;
  readonly #colors: BufferAttribute;
  readonly #marks: BufferAttribute;
  #tints: BufferAttribute | undefined;
  #led: BufferAttribute;

  constructor(swarm: ShownSwarm, geometry: BufferGeometry) {
    this.#swarm = swarm;
    this.#geometry = geometry;
    const Glides = geometry instanceof InstancedBufferGeometry ? InstancedInterleavedBuffer : InterleavedBuffer;
    this.#glides = new Glides(swarm.glides, GLIDE.stride).setUsage(DynamicDrawUsage);
    this.#colors = this.#led = this.#attributeOf(swarm.colors, 4);
    this.#marks = this.#attributeOf(swarm.marks, 1);
    // The swarm's arrays are exchanged between pictures, and three.js reads one whenever it sees fit.
    Object.defineProperty(this.#glides, "array", { get: () => swarm.glides });
    Object.defineProperty(this.#colors, "array", { get: () => swarm.colors });
    Object.defineProperty(this.#marks, "array", { get: () => swarm.marks });
    geometry
      .setAttribute("position", new InterleavedBufferAttribute(this.#glides, 3, GLIDE.to))
      .setAttribute("glideFrom", new InterleavedBufferAttribute(this.#glides, 3, GLIDE.from))
      .setAttribute("glideTimingS", new InterleavedBufferAttribute(this.#glides, 2, GLIDE.start))
      .setAttribute("led", this.#led)
      .setAttribute("mark", this.#marks);
    // Given, so that three.js never walks the drones to compute it.
    geometry.boundingSphere = new Sphere();
  }

  codeWith(tints: Uint8Array | undefined): void {
    if (tints && tints !== this.#tints?.array) this.#tints = this.#attributeOf(tints, 4);
    this.#led = (tints && this.#tints) ?? this.#colors;
    this.#geometry.setAttribute("led", this.#led);
    this.#swarm.changed.colors = true;
  }

  /** Takes what has changed in the swarm. */
  upload(): void {
    const { changed, count } = this.#swarm;
    if (changed.glides) upload(this.#glides, count * GLIDE.stride);
    if (changed.colors) upload(this.#led, count * 4);
    if (changed.marks) upload(this.#marks, count);
    changed.glides = changed.colors = changed.marks = false;
    if (this.#geometry instanceof InstancedBufferGeometry) this.#geometry.instanceCount = count;
    else this.#geometry.setDrawRange(0, count);
  }

  #attributeOf(array: Uint8Array | Float32Array, itemSize: number): BufferAttribute {
    const Attribute = this.#geometry instanceof InstancedBufferGeometry ? InstancedBufferAttribute : BufferAttribute;
    return new Attribute(array, itemSize, array instanceof Uint8Array).setUsage(DynamicDrawUsage);
  }
}

function upload(buffer: BufferAttribute | InterleavedBuffer, length: number): void {
  buffer.clearUpdateRanges();
  buffer.addUpdateRange(0, length);
  buffer.needsUpdate = true;
}
