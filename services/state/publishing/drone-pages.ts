import type { MessageInitShape } from "@bufbuild/protobuf";
import { healthToWire } from "#contract/health/fleet-health.ts";
import { gatewayMessages } from "#contract/messages/gateway.ts";
import { columnsToWire } from "#contract/telemetry/columns.ts";
import { errorCodesToWire, namesToWire } from "#contract/telemetry/lists.ts";
import { bytesOf, columnFor, columnOf } from "#core/drones/columns.ts";
import type { DroneMap } from "#core/drones/drone-map.ts";
import { idsWhere } from "#core/drones/id-ranges.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import {
  type DronePageSchema,
  DroneStatus,
  type ListDroneMessagesResponseSchema,
  type ListDronesRequest,
} from "#proto";
import type { HealthMonitor } from "../health/health-monitor.ts";
import type { SwarmState } from "../swarm/swarm-state.ts";

/** Answers `ListDrones`. */
export function pageOfDrones(
  state: SwarmState,
  health: HealthMonitor,
  request: ListDronesRequest,
  nowMs: number,
): MessageInitShape<typeof DronePageSchema> {
  const statuses = request.statuses.length > 0 ? request.statuses : [DroneStatus.CONNECTING, DroneStatus.CONNECTED];
  const wanted = statuses.reduce((bits, status) => bits | (1 << status), 0);
  const matches = (id: number): boolean => (wanted & (1 << state.statusOf(id))) !== 0;
  const all = request.ids ? columnOf(Uint16Array, request.ids).filter(matches) : idsWhere(matches);
  const ids = all.subarray(request.offset, request.offset + request.limit);
  const page = { total: all.length, ids: bytesOf(ids) };
  if (request.idsOnly) return page;

  const { aircraft } = state.live.fleet;
  const drivers = state.driven.drivers();
  const ownerOf = (id: number): number => 1 + drivers.findIndex(({ number }) => number === state.driven.owners[id]);
  const gpsOf = (id: number, part: number): number => (aircraft.hasFix[id] ? aircraft.gps[id * 4 + part] : Number.NaN);
  return {
    ...page,
    owners: columnFor(Uint8Array, ids, ownerOf),
    ownerNames: ["live", ...drivers.map(({ name }) => name)],
    statuses: columnFor(Uint8Array, ids, (id) => state.statusOf(id)),
    positionsCm: columnFor(Float64Array, ids, (id, axis) => state.tableOf(id).positionCm(id, axis), 3),
    colors: columnFor(Int32Array, ids, (id) => state.tableOf(id).colorOf(id)),
    hasColors: columnFor(Uint8Array, ids, (id) => Number(state.tableOf(id).hasColor(id))),
    agesMs: columnFor(Float64Array, ids, (id) => nowMs - state.tableOf(id).heardAtMs(id)),
    positionAgesMs: columnFor(Float64Array, ids, (id) => nowMs - state.tableOf(id).placedAtMs(id)),
    attitudesDeg: columnFor(Float32Array, ids, (id, axis) => state.attitudeDeg(id, axis), 3),
    gps: columnFor(Float64Array, ids, gpsOf, 4),
    telemetry: aircraft.ids.length > 0 ? columnsToWire(aircraft.telemetry, ids) : [],
    health: healthToWire(health.groups(ids)),
    names: namesToWire(entriesFor(ids, aircraft.status.names)),
    errorCodes: errorCodesToWire(entriesFor(ids, aircraft.status.errorCodes)),
    aircraft: columnFor(Uint8Array, ids, (id) => Number(aircraft.has(id))),
  };
}

/** Answers `ListDroneMessages`. */
export function messagesOfDrone(
  state: SwarmState,
  id: number,
): MessageInitShape<typeof ListDroneMessagesResponseSchema> {
  if (!state.statusOf(id)) throw new RequestFailure(404, gatewayMessages.droneNeverSeen({ id }));
  return { messages: [...state.live.fleet.aircraft.status.messages.of(id)] };
}

function entriesFor<Value>(ids: Uint16Array, all: DroneMap<Value>): Array<[number, Value]> {
  const entries: Array<[number, Value]> = [];
  for (const id of ids) {
    const value = all.get(id);
    if (value !== undefined) entries.push([id, value]);
  }
  return entries;
}
