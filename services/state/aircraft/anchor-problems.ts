import type { ProblemBoard } from "../../../lib/problems/board.ts";
import { GROUND_SLACK_M } from "./anchor.ts";
import type { Fleet } from "./fleet.ts";

const FAR_M = 50_000;
/** The fleet's distance is the median of this many drones at most. */
const SAMPLED_DRONES = 101;

export function reviewAnchor(fleet: Fleet, problems: Pick<ProblemBoard, "report">): void {
  const { record, projection } = fleet.anchor;
  const ids = projection ? fleet.withFix() : new Uint16Array();
  const every = Math.ceil(ids.length / SAMPLED_DRONES);
  const distancesM = Float64Array.from(
    ids.filter((_, row) => row % every === 0),
    (id) => projection?.distanceM(fleet.gpsOf(id).latitude, fleet.gpsOf(id).longitude) ?? 0,
  ).sort();
  // The median, so that one receiver gone wild does not send the operator after the anchor.
  const distanceM = distancesM[(distancesM.length - 1) >> 1] ?? 0;
  const isFar = distanceM > FAR_M;
  problems.report("anchorFar", {
    count: isFar ? ids.length : 0,
    droneIds: ids,
    params: { distanceKm: (distanceM / 1000).toFixed(0) },
  });

  const { altitudeM = 0, heightAboveGroundM = 0 } = record ?? {};
  problems.report("anchorAirborne", {
    count: Number(!isFar && heightAboveGroundM > GROUND_SLACK_M),
    params: { heightM: heightAboveGroundM.toFixed(1), groundAltitudeM: (altitudeM - heightAboveGroundM).toFixed(2) },
  });
}
