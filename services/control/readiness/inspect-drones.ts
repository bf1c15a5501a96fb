import type { SlotTolerances } from "#contract/api/readiness-schemas.ts";
import { type HealthGroup, healthById } from "#contract/health/fleet-health.ts";
import type { ReadinessCode } from "#contract/health/readiness-reasons.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { idsWhere } from "#core/drones/id-ranges.ts";
import { CM_PER_M } from "#core/geo/units.ts";
import { DronePresence } from "#proto";
import type { Fleet, Launch } from "./facts.ts";

/** Beyond this many times the tolerance it is another reason, which an override of `offSlot` does not cover. */
export const FAR_OFF_FACTOR = 3;
const NO_ROW = -1;

/** Drones, ascending, by the code of a reason. */
export type Findings = Map<string, number[]>;

export interface InspectedGroup {
  ids: number[];
  findings: Findings;
}

export interface Inspection {
  /** Those that decide the verdict. */
  needed: InspectedGroup;
  spares: InspectedGroup;
  notChecked: Findings;
  /** Whether any drone that is needed reports its health. */
  hasAircraft: boolean;
}

/** Finds what is wrong with, or not known of, every drone that is heard, is expected or has a slot. */
export function inspectDrones(
  fleet: Fleet,
  launch: Launch | null | undefined,
  tolerances: SlotTolerances,
  isGrounded: (id: number) => boolean,
): Inspection {
  const needed: InspectedGroup = { ids: [], findings: new Map() };
  const spares: InspectedGroup = { ids: [], findings: new Map() };
  const notChecked: Findings = new Map();
  if (fleet.simulatedIds.length > 0) notChecked.set("simulated", [...fleet.simulatedIds]);
  const [rows, slotRows, unheardRows] = [fleet.ids, launch?.aircraftIds, fleet.unheardIds].map(rowsById);
  const healthOf = healthById(fleet.health);
  let hasAircraft = false;

  for (const id of idsWhere((id) => Math.max(rows[id], slotRows[id], unheardRows[id]) !== NO_ROW)) {
    const [row, slotRow] = [rows[id], slotRows[id]];
    const group = launch && row !== NO_ROW && slotRow === NO_ROW ? spares : needed;
    const find = (code: string): void => add(group.findings, code, id);
    group.ids.push(id);
    if (row === NO_ROW) {
      find(slotRow === NO_ROW ? "neverHeard" : "slotEmpty");
      continue;
    }
    const [health, presence] = [healthOf(id), fleet.presences[row]];
    hasAircraft ||= health !== undefined && group === needed;
    if (isGrounded(id)) find("grounded");
    for (const code of ownReasons(health, presence)) find(code);
    if (!launch || slotRow === NO_ROW) continue;

    if (presence === DronePresence.AIRBORNE) add(notChecked, "airborne", id);
    if (presence !== DronePresence.ON_GROUND) continue;
    const northCm = fleet.positionsCm[row * 3] - launch.positionsCm[slotRow * 3];
    const eastCm = fleet.positionsCm[row * 3 + 1] - launch.positionsCm[slotRow * 3 + 1];
    const misplaced = placeReason(Math.hypot(northCm, eastCm) / CM_PER_M, tolerances);
    if (misplaced) find(misplaced);

    const plannedDeg = launch.headingsDeg[slotRow];
    if (Number.isNaN(plannedDeg)) add(notChecked, "showGivesNoHeading", id);
    else if (Number.isNaN(fleet.headingsDeg[row])) find("headingUnknown");
    else if (angleBetweenDeg(fleet.headingsDeg[row], plannedDeg) > tolerances.slotHeadingDeg) find("wrongHeading");
  }
  return { needed, spares, notChecked, hasAircraft };
}

function ownReasons(health: HealthGroup | undefined, presence: DronePresence): readonly string[] {
  const isUnexplained = !health || (health.state !== "ready" && health.reasons.length === 0);
  const reasons = isUnexplained ? ["noHealth"] : health.reasons;
  if (presence === DronePresence.ON_GROUND || presence === DronePresence.AIRBORNE) return reasons;
  if (presence !== DronePresence.LOST) return [...reasons, "positionUnknown"];
  return [...reasons.filter((code) => code !== "silent"), "lost"];
}

/** The distance is level: GPS heights are too rough for it, and a show may begin in the air. */
function placeReason(distanceM: number, { slotDistanceM }: SlotTolerances): ReadinessCode | undefined {
  if (distanceM <= slotDistanceM) return undefined;
  if (Number.isNaN(distanceM)) return "takeOffUnknown";
  return distanceM > slotDistanceM * FAR_OFF_FACTOR ? "farOffSlot" : "offSlot";
}

function angleBetweenDeg(aDeg: number, bDeg: number): number {
  const turnDeg = Math.abs(aDeg - bDeg) % 360;
  return Math.min(turnDeg, 360 - turnDeg);
}

function rowsById(ids: Uint16Array | undefined): Int32Array {
  const rows = new Int32Array(MAX_DRONES).fill(NO_ROW);
  ids?.forEach((id, row) => {
    rows[id] = row;
  });
  return rows;
}

function add(findings: Findings, code: string, id: number): void {
  const ids = findings.get(code);
  if (ids) ids.push(id);
  else findings.set(code, [id]);
}
