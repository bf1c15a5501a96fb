import type { MessageInitShape } from "@bufbuild/protobuf";
import { codesOf } from "#contract/telemetry/field.ts";
import { TELEMETRY } from "#contract/telemetry/fields.ts";
import { bytesOf, columnFor } from "#core/drones/columns.ts";
import { idsWhere, parseIdRanges } from "#core/drones/id-ranges.ts";
import { DronePresence, DroneStatus, type FleetSurveySchema, Mode } from "#proto";
import type { LiveSwarm } from "../swarm/live-swarm.ts";

const STAGE = codesOf(TELEMETRY.showStage);
const LANDED_STATE = codesOf(TELEMETRY.landedState);
const FLYING_STAGES = [STAGE.takingOff, STAGE.performing, STAGE.returning, STAGE.holding, STAGE.landing];
const FLYING_STATES = [LANDED_STATE.takingOff, LANDED_STATE.inAir, LANDED_STATE.landing];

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
    return hasTakenOff(swarm, id) ? DronePresence.AIRBORNE : DronePresence.ON_GROUND;
  };
  const headingOf = (id: number): number => (aircraft.hasHeading[id] ? aircraft.attitudesDeg[id * 3 + 2] : Number.NaN);
  return {
    ids: bytesOf(ids),
    presences: columnFor(Uint8Array, ids, presenceOf),
    positionsCm: columnFor(Float32Array, ids, (id, axis) => drones.positionCm(id, axis), 3),
    headingsDeg: columnFor(Float32Array, ids, headingOf),
    unheardIds: bytesOf(parseIdRanges(swarm.settings.expectedIds).filter((id) => !isHeard(id))),
    downServices,
    hasSenderConflict: (swarm.conflicts.finding(nowMs)?.count ?? 0) > 0,
  };
}

/** Never by its height on stage: a wrong anchor would then excuse a parked aircraft from the check of its slot. */
function hasTakenOff({ fleet: { aircraft } }: LiveSwarm, id: number): boolean {
  if (aircraft.isArmed(id) === false) return false;
  const { showStage, landedState } = aircraft.telemetry;
  const saysSo = FLYING_STAGES.includes(showStage[id]) || FLYING_STATES.includes(landedState[id]);
  return saysSo || aircraft.heights[id]?.hasTakenOff === true;
}
