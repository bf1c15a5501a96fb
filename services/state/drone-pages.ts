import type { MessageInitShape } from "@bufbuild/protobuf";
import { bytesOf, columnFor, columnOf } from "../../lib/columns/columns.ts";
import { idsWhere } from "../../lib/drones/id-ranges.ts";
import { type DronePageSchema, DroneStatus, type ListDronesRequest } from "../../proto/index.ts";
import type { Swarm } from "./swarm.ts";

/** Answers `ListDrones`. */
export function pageOfDrones(
  { drones: table, fleet: { aircraft } }: Swarm,
  request: ListDronesRequest,
  nowMs: number,
): MessageInitShape<typeof DronePageSchema> {
  const statuses = request.statuses.length > 0 ? request.statuses : [DroneStatus.CONNECTING, DroneStatus.CONNECTED];
  const wanted = statuses.reduce((bits, status) => bits | (1 << status), 0);
  const matches = (id: number): boolean => (wanted & (1 << table.statuses[id])) !== 0;
  const all = request.ids ? columnOf(Uint16Array, request.ids).filter(matches) : idsWhere(matches);
  const ids = all.subarray(request.offset, request.offset + request.limit);
  const page = { total: all.length, ids: bytesOf(ids) };
  if (request.idsOnly) return page;

  return {
    ...page,
    statuses: columnFor(Uint8Array, ids, (id) => table.statuses[id]),
    positionsCm: columnFor(Float64Array, ids, (id, axis) => table.positionCm(id, axis), 3),
    colors: columnFor(Int32Array, ids, (id) => table.colorOf(id)),
    agesMs: columnFor(Float64Array, ids, (id) => nowMs - table.heardAtMs(id)),
    positionAgesMs: columnFor(Float64Array, ids, (id) => nowMs - table.placedAtMs(id)),
    attitudesDeg: columnFor(Float32Array, ids, (id, axis) => aircraft.attitudesDeg[id * 3 + axis], 3),
    gps: columnFor(
      Float64Array,
      ids,
      (id, part) => (aircraft.hasFix[id] ? aircraft.gps[id * 4 + part] : Number.NaN),
      4,
    ),
    batteries: columnFor(Float32Array, ids, (id, part) => aircraft.batteries[id * 2 + part], 2),
    fixes: columnFor(Uint8Array, ids, (id, part) => aircraft.fixes[id * 2 + part], 2),
    aircraft: columnFor(Uint8Array, ids, (id) => Number(aircraft.has(id))),
  };
}
