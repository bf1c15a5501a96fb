import { BufferAttribute, BufferGeometry, DynamicDrawUsage, type Material, Points, Sphere } from "three";
import { MAX_DRONES } from "#core/drones/columns.ts";
import type { ShownSwarm } from "#session/swarm/shown-swarm.ts";
import { uploadFirst } from "../marks/dynamic-geometry.ts";
import type { LedPoints } from "./led-points.ts";

/**
 * A sprite on each of a subset of drones. It indexes the LEDs' own attributes, so it has no per-frame cost for each
 * drone.
 */
export class SlotPoints {
  readonly object: Points;
  readonly #swarm: ShownSwarm;
  /** 32 bits, since WebGL reads the 16-bit index 65535 as a primitive restart. */
  readonly #slots = new BufferAttribute(new Uint32Array(MAX_DRONES), 1).setUsage(DynamicDrawUsage);
  #ids: Uint16Array | undefined;
  #slotCount = 0;

  constructor(swarm: ShownSwarm, leds: LedPoints, material: Material) {
    this.#swarm = swarm;
    const { attributes } = leds.object.geometry;
    const geometry = Object.assign(new BufferGeometry(), { attributes, boundingSphere: new Sphere() });
    this.object = new Points(geometry.setIndex(this.#slots), material);
    this.object.frustumCulled = this.object.visible = false;
  }

  /** Returns whether it looks different. Slots are looked up for a new list, and when drones have come or gone. */
  show(ids: Uint16Array | undefined): boolean {
    const swarm = this.#swarm;
    if (ids === this.#ids && swarm.count === this.#slotCount) return false;
    this.#ids = ids;
    this.#slotCount = swarm.count;
    const { array } = this.#slots;
    const { geometry } = this.object;
    let count = 0;
    let hasChanged = false;
    for (let index = 0; ids && index < ids.length; index++) {
      const slot = swarm.slotOf(ids[index]);
      if (slot < 0) continue;
      hasChanged ||= array[count] !== slot;
      array[count++] = slot;
    }
    if (!hasChanged && count === geometry.drawRange.count) return false;
    geometry.setDrawRange(0, count);
    uploadFirst(this.#slots, count);
    this.object.visible = count > 0;
    return true;
  }
}
