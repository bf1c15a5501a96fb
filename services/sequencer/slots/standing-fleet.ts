import { fleetFitMessages } from "#contract/messages/fleet-fit.ts";
import { someOf } from "#contract/messages/general.ts";
import { columnOf } from "#core/drones/columns.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { CM_PER_M } from "#core/geo/units.ts";
import { pointsAt } from "#engines/registration/points.ts";
import { DronePresence, type FleetSurvey } from "#proto";

/** More than the error of GPS heights, taken over a fleet. */
const HIGHEST_STANDING_CM = 300;

export interface StandingFleet {
  /** Of those with a position, as the columns are. */
  ids: number[];
  positionsCm: Float32Array;
  headingsDeg: Float32Array;
  /** Lost, or without a position. */
  unplacedIds: number[];
}

/** Throws a 409 if any aircraft flies, or none has a position. `groundCm` is the height of the show's ground on stage. */
export function standingFleetOf(survey: FleetSurvey, groundCm: number): StandingFleet {
  const ids = [...columnOf(Uint16Array, survey.ids)];
  const presences = columnOf(Uint8Array, survey.presences, ids.length);
  const positionsCm = columnOf(Float32Array, survey.positionsCm, ids.length * 3);
  const headingsDeg = columnOf(Float32Array, survey.headingsDeg, ids.length);
  const flying = ids.filter((_, row) => presences[row] === DronePresence.AIRBORNE);
  if (flying.length > 0) throw new RequestFailure(409, fleetFitMessages.fitWhileAirborne({ ids: someOf(flying) }));
  const stands = (row: number): boolean =>
    presences[row] === DronePresence.ON_GROUND && !Number.isNaN(positionsCm[row * 3]);
  const rows = [...ids.keys()].filter(stands);
  if (rows.length === 0) throw new RequestFailure(409, fleetFitMessages.fitNeedsPositions());

  // LDLink has no landed state, so only height can tell.
  const unsure = new Set(columnOf(Uint16Array, survey.unknownLandedIds));
  const heightsCm = Float32Array.from(rows, (row) => (unsure.has(ids[row]) ? positionsCm[row * 3 + 2] - groundCm : 0));
  const heightCm = heightsCm.sort()[rows.length >> 1];
  if (heightCm > HIGHEST_STANDING_CM) {
    throw new RequestFailure(409, fleetFitMessages.fitAboveGround({ heightM: Math.round(heightCm / CM_PER_M) }));
  }
  return {
    ids: rows.map((row) => ids[row]),
    positionsCm: pointsAt(positionsCm, rows),
    headingsDeg: Float32Array.from(rows, (row) => headingsDeg[row]),
    unplacedIds: ids.filter((_, row) => !stands(row)),
  };
}
