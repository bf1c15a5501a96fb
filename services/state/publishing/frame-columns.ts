import { bytesOf, MAX_DRONES } from "#core/drones/columns.ts";
import { stampOf } from "#core/drones/swarm-columns.ts";
import type { DroneTable } from "#model/swarm/drone-table.ts";
import type { SwarmFrame } from "#proto";
import type { SwarmState } from "../swarm/swarm-state.ts";

type Attitudes = Partial<Pick<SwarmFrame, "attitudeIds" | "attitudesDeg">>;
type Columns = Attitudes & Pick<SwarmFrame, "ids" | "positionsCm" | "colors" | "placedAtMs" | "heardAtMs">;

/** Gathers a frame's columns from the table, into arrays that it reuses. */
export class FrameColumns {
  readonly #positionsCm = new Int32Array(MAX_DRONES * 3);
  readonly #colors = new Int32Array(MAX_DRONES);
  readonly #turnedIds = new Uint16Array(MAX_DRONES);
  readonly #attitudesDeg = new Float32Array(MAX_DRONES * 3);
  readonly #placedAtMs = new Uint32Array(MAX_DRONES);
  readonly #heardAtMs = new Uint32Array(MAX_DRONES);

  /** Of what is shown, or of the live swarm alone. */
  gather(state: SwarmState, layer: "shown" | "live"): Columns {
    const live = state.live.drones;
    const driven = layer === "shown" ? state.driven.drones : live;
    const { owners } = state.driven;
    const ids = (layer === "shown" ? state : live).membership.connected;
    const tableOf = (id: number): DroneTable => (owners[id] === 0 ? live : driven);
    const positionsCm = this.#positionsCm;
    const colors = this.#colors;
    const firstAtMs = tableOf(ids[0] ?? 0).placedAtMs(ids[0] ?? 0);
    let areAlike = true;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      const table = owners[id] === 0 ? live : driven;
      positionsCm[i * 3] = Math.floor(table.positionCm(id, 0) + 0.5);
      positionsCm[i * 3 + 1] = Math.floor(table.positionCm(id, 1) + 0.5);
      positionsCm[i * 3 + 2] = Math.floor(table.positionCm(id, 2) + 0.5);
      colors[i] = table.colorOf(id);
      if (table.placedAtMs(id) !== firstAtMs || table.heardAtMs(id) !== firstAtMs) areAlike = false;
    }

    // One sender's frame gives all drones the same time, and then a single timestamp is sent for all.
    const stamps = areAlike ? Math.min(ids.length, 1) : ids.length;
    for (let i = 0; i < stamps; i++) {
      this.#placedAtMs[i] = stampOf(tableOf(ids[i]).placedAtMs(ids[i]));
      this.#heardAtMs[i] = stampOf(tableOf(ids[i]).heardAtMs(ids[i]));
    }
    return {
      ...this.#gatherAttitudes(state, layer, ids),
      ids: bytesOf(ids),
      positionsCm: bytesOf(positionsCm.subarray(0, ids.length * 3)),
      colors: bytesOf(colors.subarray(0, ids.length)),
      placedAtMs: bytesOf(this.#placedAtMs.subarray(0, stamps)),
      heardAtMs: bytesOf(this.#heardAtMs.subarray(0, stamps)),
    };
  }

  #gatherAttitudes({ live, driven }: SwarmState, layer: "shown" | "live", ids: Uint16Array): Attitudes {
    const { aircraft } = live.fleet;
    const isDriven = layer === "shown" && !driven.isEmpty;
    if (aircraft.ids.length === 0 && !(isDriven && driven.hasAttitudes)) return {};
    const turnedIds = this.#turnedIds;
    const attitudesDeg = this.#attitudesDeg;
    let count = 0;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      const from = isDriven && driven.owners[id] !== 0 ? driven.attitudesDeg : aircraft.attitudesDeg;
      if (from[id * 3] === 0 && from[id * 3 + 1] === 0 && from[id * 3 + 2] === 0) continue;
      for (let axis = 0; axis < 3; axis++) attitudesDeg[count * 3 + axis] = from[id * 3 + axis];
      turnedIds[count++] = id;
    }
    return {
      attitudeIds: bytesOf(turnedIds.subarray(0, count)),
      attitudesDeg: bytesOf(attitudesDeg.subarray(0, count * 3)),
    };
  }
}
