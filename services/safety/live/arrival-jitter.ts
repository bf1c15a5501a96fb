import { MAX_DRONES } from "#core/drones/columns.ts";

/** The jitter that is assumed for a new drone, and the bounds of any drone's. */
const JITTER_MS = { first: 100, least: 20, most: 1000 };
const FADE_MS = 2500;
/** A delay can build up over several packets, and must still be allowed for a second after it was seen. */
const MARGIN = 1.5;

/**
 * Estimates the timing error of each drone's samples, whose timestamps are only arrival times. It is a decaying peak of
 * the change between intervals, so a steady feed is checked strictly, and a stall counts from the packet that ends it.
 */
export class ArrivalJitter {
  readonly #stamps = new Uint32Array(MAX_DRONES);
  readonly #intervalsMs = new Float32Array(MAX_DRONES);
  readonly #jittersMs = new Float32Array(MAX_DRONES);
  readonly #syncKeys = new Int32Array(MAX_DRONES);

  /** Give it every frame, checked or not. `stamps` has one for each drone, or one for all. */
  observe(ids: Uint16Array, stamps: Uint32Array): void {
    const stride = stamps.length === 1 ? 0 : 1;
    for (let row = 0; row < ids.length; row++) {
      const id = ids[row];
      const intervalMs = (stamps[row * stride] - this.#stamps[id]) | 0;
      if (intervalMs === 0) continue;
      const isNew = this.#jittersMs[id] === 0 || intervalMs < 0 || intervalMs > 2 * FADE_MS;
      const unevenMs = this.#intervalsMs[id] > 0 ? Math.abs(intervalMs - this.#intervalsMs[id]) * MARGIN : 0;
      const fadedMs = (this.#jittersMs[id] * FADE_MS) / (FADE_MS + intervalMs);
      this.#jittersMs[id] = isNew
        ? JITTER_MS.first
        : Math.min(JITTER_MS.most, Math.max(JITTER_MS.least, unevenMs, fadedMs));
      this.#intervalsMs[id] = isNew ? 0 : intervalMs;
      this.#stamps[id] = stamps[row * stride];
      this.#syncKeys[id] = (this.#syncKeys[id] << 1) ^ Math.imul(this.#stamps[id], 0x9e3779b1);
    }
  }

  /**
   * A hash of the drone's last 32 sample times. Drones that share packets have the same one, and so the same timing
   * error.
   */
  syncKeyOf(id: number): number {
    return this.#syncKeys[id];
  }

  secondsOf(id: number): number {
    return this.#jittersMs[id] / 1000;
  }
}
