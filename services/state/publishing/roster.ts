import type { MessageInitShape } from "@bufbuild/protobuf";
import { bytesOf, columnFor } from "#core/drones/columns.ts";
import type { RosterSchema } from "#proto";
import type { SwarmState } from "../swarm/swarm-state.ts";

export function rosterOf(state: SwarmState): MessageInitShape<typeof RosterSchema> {
  const { live, membership, shadowedIds } = state;
  const { drones } = live;
  const { aircraft } = live.fleet;
  const { connecting, lost } = membership;
  return {
    connectingIds: bytesOf(connecting),
    lostIds: bytesOf(lost),
    lostPositionsCm: columnFor(Float32Array, lost, (id, axis) => state.tableOf(id).positionCm(id, axis), 3),
    lostHeardAtMs: columnFor(Float64Array, lost, (id) => state.tableOf(id).heardAtMs(id)),
    shadowedIds: bytesOf(shadowedIds),
    shadowedPositionsCm: columnFor(Float32Array, shadowedIds, (id, axis) => drones.positionCm(id, axis), 3),
    ...aircraft.rosterOf(aircraft.ids),
  };
}
