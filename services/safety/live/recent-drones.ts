import { MAX_DRONES } from "#core/drones/columns.ts";

/** The drones for which a condition was recently seen, each with its peak value. */
export class RecentDrones {
  readonly ids = new Uint16Array(MAX_DRONES);
  /** By id. A time of 0 means that the drone is not among them. */
  readonly seenAtMs = new Float64Array(MAX_DRONES);
  readonly highest = new Float32Array(MAX_DRONES);
  count = 0;

  see(id: number, value: number, nowMs: number): void {
    const isNew = this.seenAtMs[id] === 0;
    if (isNew) this.ids[this.count++] = id;
    if (isNew || value > this.highest[id]) this.highest[id] = value;
    this.seenAtMs[id] = nowMs;
  }

  /** Removes those last seen before `beforeMs`, and returns the rest, ascending. */
  keepSince(beforeMs: number): Uint16Array {
    let kept = 0;
    for (let row = 0; row < this.count; row++) {
      const id = this.ids[row];
      if (this.seenAtMs[id] >= beforeMs) this.ids[kept++] = id;
      else this.seenAtMs[id] = 0;
    }
    this.count = kept;
    return this.ids.subarray(0, kept).sort().slice();
  }
}
