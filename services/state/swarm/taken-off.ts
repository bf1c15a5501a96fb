import { codesOf } from "#contract/telemetry/field.ts";
import { TELEMETRY } from "#contract/telemetry/fields.ts";
import type { AircraftTable } from "#formats/mavlink/fleet/aircraft-table.ts";

const STAGE = codesOf(TELEMETRY.showStage);
const LANDED = codesOf(TELEMETRY.landedState);
/** An aircraft that goes on for this long without its landed state has stopped sending that. */
const LANDED_STATE_HOLDS_MS = 5000;

/**
 * By the aircraft's own word, or its height above where it stood. Unset if neither tells. Never by its height on stage,
 * which a wrong anchor would give to a parked one.
 */
export function hasTakenOff(aircraft: AircraftTable, id: number): boolean | undefined {
  return saysAirborne(aircraft, id) ?? (aircraft.heights[id]?.hasTakenOff || undefined);
}

/** By its own word alone. Unset if it gives none. */
export function saysAirborne(aircraft: AircraftTable, id: number): boolean | undefined {
  if (aircraft.isArmed(id) === false) return false;
  const { telemetry, status, heardAtMs } = aircraft;
  const landed = telemetry.landedState[id];
  const isCurrent = heardAtMs[id] - status.reportedAtMs.landedState[id] <= LANDED_STATE_HOLDS_MS;
  if (landed <= LANDED.landing && isCurrent) return landed !== LANDED.onGround;
  const stage = telemetry.showStage[id];
  return (stage >= STAGE.takingOff && stage <= STAGE.landing) || undefined;
}
