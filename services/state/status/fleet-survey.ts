import type { MessageInitShape } from "@bufbuild/protobuf";
import { namesToWire } from "#contract/telemetry/lists.ts";
import { bytesOf, columnFor } from "#core/drones/columns.ts";
import { idsWhere, parseIdRanges } from "#core/drones/id-ranges.ts";
import { DronePresence, DroneStatus, type FleetSurveySchema, Mode } from "#proto";
import type { LiveSwarm } from "../swarm/live-swarm.ts";
import { hasTakenOff } from "../swarm/taken-off.ts";

/** Answers `SurveyFleet`. */
export function surveyFleet(
  swarm: LiveSwarm,
  downServices: string[],
  nowMs: number,
): MessageInitShape<typeof FleetSurveySchema> {
  const { drones } = swarm;
  const { aircraft } = swarm.fleet;
  const isDemo = swarm.feeds.has(Mode.DEMO);
  const isHeard = (id: number): boolean => !isDemo && drones.statuses[id] !== DroneStatus.UNSPECIFIED;
  const ids = idsWhere(isHeard);
  const stale = new Set(drones.withStalePosition(nowMs));
  const presenceOf = (id: number): DronePresence => {
    if (drones.statuses[id] === DroneStatus.LOST) return DronePresence.LOST;
    if (drones.statuses[id] === DroneStatus.CONNECTING || stale.has(id)) return DronePresence.UNPLACED;
    return hasTakenOff(aircraft, id) ? DronePresence.AIRBORNE : DronePresence.ON_GROUND;
  };
  const headingOf = (id: number): number => (aircraft.hasHeading[id] ? aircraft.attitudesDeg[id * 3 + 2] : Number.NaN);
  return {
    ids: bytesOf(ids),
    presences: columnFor(Uint8Array, ids, presenceOf),
    positionsCm: columnFor(Float32Array, ids, (id, axis) => drones.positionCm(id, axis), 3),
    headingsDeg: columnFor(Float32Array, ids, headingOf),
    unheardIds: bytesOf(parseIdRanges(swarm.settings.expectedIds).filter((id) => !isHeard(id))),
    simulatedIds: bytesOf(ids.filter((id) => aircraft.telemetry.simulated[id] === 1)),
    unknownLandedIds: bytesOf(ids.filter((id) => hasTakenOff(aircraft, id) === undefined)),
    names: namesToWire([...aircraft.status.names]),
    downServices,
    hasSenderConflict: (swarm.ingests.conflict(nowMs)?.count ?? 0) > 0,
  };
}
