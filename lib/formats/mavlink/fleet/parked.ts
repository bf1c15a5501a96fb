import { filterIds } from "#core/drones/id-ranges.ts";
import type { AircraftTable } from "./aircraft-table.ts";
import type { AnchorState } from "./anchor.ts";
import { isBelow3d } from "./gps-error.ts";
import { medianGroundM, SAME_GROUND_M } from "./ground.ts";

/** An aircraft that does not say that it is disarmed must have stayed put for this long to count as parked. */
const STILL_MS = 1500;
/** Aircraft that are further from the anchor stand on other ground. */
const SITE_RADIUS_M = 2000;

interface Fleet {
  aircraft: AircraftTable;
  anchor: AnchorState;
  withFix(): Uint16Array;
}

/**
 * The aircraft that are known to stand on the ground, ascending. An armed one above it may hover, whatever height it
 * gives.
 */
export function parkedIds(fleet: Fleet, nowMs: number): Uint16Array {
  const { aircraft } = fleet;
  return filterIds(fleet.withFix(), (id) => {
    const height = aircraft.heights[id];
    const isArmed = aircraft.isArmed(id);
    if (!height || height.hasTakenOff || !hasTakeOffPoint(aircraft, id)) return false;
    if (isArmed && height.takeOffAltitudeM >= (fleet.anchor.record?.altitudeM ?? 0)) return false;
    return isArmed === false || (!height.hasStrayed && nowMs - height.firstAtMs >= STILL_MS);
  });
}

/** The altitude of the ground that these parked aircraft stand on. */
export function groundOfM({ aircraft }: Fleet, ids: Uint16Array, presentM: number): number {
  const altitudesM = Array.from(ids, (id) => aircraft.heights[id]?.takeOffAltitudeM ?? presentM);
  return medianGroundM(altitudesM, presentM);
}

/** The altitude that an anchor which set itself should have before the first take-off. */
export function groundToFollowM(fleet: Fleet, presentM: number): number {
  const { aircraft, anchor } = fleet;
  const altitudesM = [...fleet.withFix()].flatMap((id) => {
    if (!hasTakeOffPoint(aircraft, id)) return [];
    const height = aircraft.heights[id];
    const { latitude, longitude } = aircraft.gpsOf(id);
    if (!height?.hasStood || (anchor.projection?.distanceM(latitude, longitude) ?? 0) > SITE_RADIUS_M) return [];
    const isArmed = aircraft.isArmed(id);
    // A sender whose relative altitude is always 0 seems to stand wherever it is.
    const mostOffM = isArmed ? Math.max(aircraft.gpsErrorsM[id], SAME_GROUND_M / 2) : SAME_GROUND_M;
    const isPlausible = !height.hasStrayed && Math.abs(height.takeOffAltitudeM - presentM) <= mostOffM;
    return isArmed === false || isPlausible ? [height.takeOffAltitudeM] : [];
  });
  return medianGroundM(altitudesM, presentM);
}

function hasTakeOffPoint({ telemetry, heights }: AircraftTable, id: number): boolean {
  return !isBelow3d(telemetry.gpsFix[id]) && Number.isFinite(heights[id]?.takeOffAltitudeM);
}
