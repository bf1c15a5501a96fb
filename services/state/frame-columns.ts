import { bytesOf, MAX_DRONES } from "../../lib/columns/columns.ts";
import { stampOf } from "../../lib/drones/swarm-columns.ts";
import type { SwarmFrame } from "../../proto/index.ts";
import type { DroneTable } from "./drone-table.ts";

type Columns = Pick<SwarmFrame, "ids" | "positionsCm" | "colors" | "placedAtMs" | "heardAtMs">;

/** Gathers a frame's columns from the table, into arrays that it reuses. */
export class FrameColumns {
  readonly #positionsCm = new Int32Array(MAX_DRONES * 3);
  readonly #colors = new Uint32Array(MAX_DRONES);
  readonly #placedAtMs = new Uint32Array(MAX_DRONES);
  readonly #heardAtMs = new Uint32Array(MAX_DRONES);

  gather(table: DroneTable, ids: Uint16Array): Columns {
    const positionsCm = this.#positionsCm;
    const colors = this.#colors;
    const from = table.positionsCm;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      positionsCm[i * 3] = Math.floor(from[id * 3] + 0.5);
      positionsCm[i * 3 + 1] = Math.floor(from[id * 3 + 1] + 0.5);
      positionsCm[i * 3 + 2] = Math.floor(from[id * 3 + 2] + 0.5);
      colors[i] = table.colors[id];
    }
    return {
      ids: bytesOf(ids),
      positionsCm: bytesOf(positionsCm.subarray(0, ids.length * 3)),
      colors: bytesOf(colors.subarray(0, ids.length)),
      placedAtMs: gatherStamps(table.placedAtMs, ids, this.#placedAtMs),
      heardAtMs: gatherStamps(table.heardAtMs, ids, this.#heardAtMs),
    };
  }
}

/** One sender's frame gives all drones the same time, and then a single stamp stands for them. */
function gatherStamps(timesMs: Float64Array, ids: Uint16Array, stamps: Uint32Array): Uint8Array {
  let alike = 0;
  while (alike < ids.length && timesMs[ids[alike]] === timesMs[ids[0]]) alike++;
  const count = alike === ids.length ? Math.min(alike, 1) : ids.length;
  for (let i = 0; i < count; i++) stamps[i] = stampOf(timesMs[ids[i]]);
  return bytesOf(stamps.subarray(0, count));
}
