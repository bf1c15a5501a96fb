import type { MessageInitShape } from "@bufbuild/protobuf";
import { UNKNOWN_BYTE } from "../../lib/api/words.ts";
import { bytesOf, columnFor } from "../../lib/columns/columns.ts";
import type { RosterSchema } from "../../proto/index.ts";
import type { Swarm } from "./swarm.ts";

export function rosterOf({ drones, fleet: { aircraft } }: Swarm): MessageInitShape<typeof RosterSchema> {
  const { connecting, lost } = drones.membership;
  const percentOf = (id: number): number =>
    Number.isNaN(aircraft.batteries[id * 2]) ? UNKNOWN_BYTE : Math.round(aircraft.batteries[id * 2]);
  return {
    connectingIds: bytesOf(connecting),
    lostIds: bytesOf(lost),
    lostPositionsCm: columnFor(Float32Array, lost, (id, axis) => drones.positionCm(id, axis), 3),
    lostHeardAtMs: columnFor(Float64Array, lost, (id) => drones.heardAtMs(id)),
    aircraftIds: bytesOf(aircraft.ids),
    batteryPercents: columnFor(Uint8Array, aircraft.ids, percentOf),
    gpsFixes: columnFor(Uint8Array, aircraft.ids, (id) => aircraft.fixes[id * 2]),
  };
}
