import type { MessageInitShape } from "@bufbuild/protobuf";
import { bytesOf, columnOf, rowsOf } from "../../lib/columns/columns.ts";
import { idsWhere } from "../../lib/drones/id-ranges.ts";
import { type DronePageSchema, DroneStatus, type ListDronesRequest } from "../../proto/index.ts";
import type { DroneTable } from "./drone-table.ts";

/** Answers `ListDrones`. */
export function pageOfDrones(
  table: DroneTable,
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

  const agesOf = (timesMs: Float64Array): Uint8Array =>
    bytesOf(rowsOf(Float64Array, timesMs, ids).map((atMs) => nowMs - atMs));
  return {
    ...page,
    statuses: rowsOf(Uint8Array, table.statuses, ids),
    positionsCm: bytesOf(rowsOf(Float64Array, table.positionsCm, ids, 3)),
    colors: bytesOf(rowsOf(Uint32Array, table.colors, ids)),
    agesMs: agesOf(table.heardAtMs),
    positionAgesMs: agesOf(table.placedAtMs),
  };
}
