import { bytesOf, MAX_DRONES } from "../../lib/columns/columns.ts";
import { stampOf } from "../../lib/drones/swarm-columns.ts";
import type { SwarmFrame } from "../../proto/index.ts";
import type { DroneTable } from "./drone-table.ts";

type Columns = Pick<SwarmFrame, "ids" | "positionsCm" | "colors" | "placedAtMs" | "heardAtMs">;

/** Gathers a frame's columns from the table, into arrays that it reuses. */
export class FrameColumns {
  readonly #positionsCm = new Int32Array(MAX_DRONES * 3);
  readonly #colors = new Int32Array(MAX_DRONES);
  readonly #placedAtMs = new Uint32Array(MAX_DRONES);
  readonly #heardAtMs = new Uint32Array(MAX_DRONES);

  gather(table: DroneTable, ids: Uint16Array): Columns {
    const positionsCm = this.#positionsCm;
    const colors = this.#colors;
    const firstAtMs = table.placedAtMs(ids[0] ?? 0);
    let areAlike = true;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      positionsCm[i * 3] = Math.floor(table.positionCm(id, 0) + 0.5);
      positionsCm[i * 3 + 1] = Math.floor(table.positionCm(id, 1) + 0.5);
      positionsCm[i * 3 + 2] = Math.floor(table.positionCm(id, 2) + 0.5);
      colors[i] = table.colorOf(id);
      if (table.placedAtMs(id) !== firstAtMs || table.heardAtMs(id) !== firstAtMs) areAlike = false;
    }

    // One sender's frame gives all drones the same time, and then a single stamp stands for them.
    const stamps = areAlike ? Math.min(ids.length, 1) : ids.length;
    for (let i = 0; i < stamps; i++) {
      this.#placedAtMs[i] = stampOf(table.placedAtMs(ids[i]));
      this.#heardAtMs[i] = stampOf(table.heardAtMs(ids[i]));
    }
    return {
      ids: bytesOf(ids),
      positionsCm: bytesOf(positionsCm.subarray(0, ids.length * 3)),
      colors: bytesOf(colors.subarray(0, ids.length)),
      placedAtMs: bytesOf(this.#placedAtMs.subarray(0, stamps)),
      heardAtMs: bytesOf(this.#heardAtMs.subarray(0, stamps)),
    };
  }
}
