import { POSITION_STALE_MS } from "#contract/stream/frame.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import type { DroneTable } from "#model/swarm/drone-table.ts";

const AT = 3;
const SAMPLE = 4;
/** Over a shorter time, the jitter of arrivals would outweigh the motion. */
const SHORTEST_SPAN_MS = 100;

/**
 * Two earlier positions of each live drone, from which a backend is given its velocity. They are noted a few times a
 * second, so the frame path pays nothing for it.
 */
export class MotionHistory {
  /** For each drone, the newer sample and then the older: x, y, z and the time. */
  readonly #samples = new Float64Array(MAX_DRONES * 2 * SAMPLE);
  #cuts = 0;

  /** `cuts` has grown if drones have jumped, which is no motion. */
  note(drones: DroneTable, cuts: number): void {
    const samples = this.#samples;
    if (cuts !== this.#cuts) samples.fill(0);
    this.#cuts = cuts;
    const { connected } = drones.membership;
    for (let i = 0; i < connected.length; i++) {
      const id = connected[i];
      const newer = id * 2 * SAMPLE;
      if (samples[newer + AT] === drones.placedAtMs(id)) continue;
      for (let part = 0; part < SAMPLE; part++) {
        samples[newer + SAMPLE + part] = samples[newer + part];
        samples[newer + part] = part === AT ? drones.placedAtMs(id) : drones.positionCm(id, part);
      }
    }
  }

  /** Zero where it cannot be told. */
  velocityCmPerS(drones: DroneTable, id: number, axis: number, nowMs: number): number {
    const placedAtMs = drones.placedAtMs(id);
    if (!(nowMs - placedAtMs <= POSITION_STALE_MS)) return 0;
    for (const at of [id * 2 * SAMPLE, (id * 2 + 1) * SAMPLE]) {
      const spanMs = placedAtMs - this.#samples[at + AT];
      if (spanMs < SHORTEST_SPAN_MS || spanMs > POSITION_STALE_MS) continue;
      return ((drones.positionCm(id, axis) - this.#samples[at + axis]) / spanMs) * 1000;
    }
    return 0;
  }
}
