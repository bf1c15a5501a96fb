import type { ProblemBoard } from "#contract/problems/board.ts";
import type { Fleet } from "#formats/mavlink/fleet/fleet.ts";
import { medianGroundM } from "#formats/mavlink/fleet/ground.ts";
import { GROUND_SLACK_M } from "#formats/mavlink/fleet/height.ts";
import { parkedIds } from "#formats/mavlink/fleet/parked.ts";

const FAR_M = 50_000;
/** The fleet's distance is the median of this many drones at most. */
const SAMPLED_DRONES = 101;
const MOST_OFF_GROUND_M = 2;

export function reviewAnchor(fleet: Fleet, problems: Pick<ProblemBoard, "report">, nowMs: number): void {
  const { aircraft } = fleet;
  const { record, projection } = fleet.anchor;
  const ids = projection ? fleet.withFix() : new Uint16Array();
  const every = Math.ceil(ids.length / SAMPLED_DRONES);
  const distancesM = Float64Array.from(
    ids.filter((_, row) => row % every === 0),
    (id) => projection?.distanceM(aircraft.gpsOf(id).latitude, aircraft.gpsOf(id).longitude) ?? 0,
  ).sort();
  // The median, so that one faulty receiver does not raise a problem with the anchor.
  const distanceM = distancesM[(distancesM.length - 1) >> 1] ?? 0;
  const isFar = distanceM > FAR_M;
  problems.report("anchorFar", {
    count: isFar ? ids.length : 0,
    droneIds: ids,
    params: { distanceKm: (distanceM / 1000).toFixed(0) },
  });

  const { altitudeM = 0, heightAboveGroundM = 0 } = record ?? {};
  const isAirborne = !isFar && heightAboveGroundM > GROUND_SLACK_M;
  problems.report("anchorAirborne", {
    count: Number(isAirborne),
    params: { heightM: heightAboveGroundM.toFixed(1), groundAltitudeM: (altitudeM - heightAboveGroundM).toFixed(2) },
  });

  // While most aircraft fly, a few parked spares say nothing about the ground's height.
  const parked = isFar || isAirborne || !record ? new Uint16Array() : parkedIds(fleet, nowMs);
  const offGroundM = (id: number): number => {
    const height = aircraft.heights[id];
    return height?.upM(height.takeOffAltitudeM, altitudeM) ?? 0;
  };
  const offM = parked.length * 2 >= ids.length ? medianGroundM(Array.from(parked, offGroundM), 0) : 0;
  const droneIds = parked.filter(
    (id) => Math.abs(offM) > MOST_OFF_GROUND_M && Math.abs(offGroundM(id)) > MOST_OFF_GROUND_M,
  );
  problems.report("parkedOffGround", {
    count: droneIds.length,
    droneIds,
    params: { heightM: Math.abs(offM).toFixed(1), side: offM > 0 ? "above" : "below" },
  });
}
