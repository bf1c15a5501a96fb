// One file may hold the fixes of several aircraft, told apart by a column or a property.
import { type Fix, stepM } from "./fixes.ts";

const SURE =
  /^((drone|aircraft|uav|uas|vehicle|craft|plane|copter|device|tracker|unit|agent|robot)(id|no|nr|number|name|sn|serial)?|(sys|system|mav|track|flight)id|serial(no|number)?|sn|callsign|tail(no|number)?|registration|icao(24)?|imei|(无人机|飞机|飞行器|设备)(号|编号|名称|id)?|机号|序列号)$/;
/** These may instead number the rows, or name the legs of one flight. */
const POSSIBLE = /^(id|name|label|source|编号|名称)$/;

/** Rows interleave aircraft if the name changes at this share of them, and their path is this many times too long. */
const ZIGZAG = { changeShare: 1 / 4, times: 3 };

interface AircraftField {
  index: number;
  isSure: boolean;
}

/** The columns or properties that may identify the aircraft, the most certain first. */
export function aircraftFields(names: string[]): AircraftField[] {
  const plain = names.map((name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ""));
  return [SURE, POSSIBLE].flatMap((pattern) =>
    plain.flatMap((name, index) => (pattern.test(name) ? [{ index, isSure: pattern === SURE }] : [])),
  );
}

/** Each aircraft's fixes, by its name. Unset if `names`, one for each fix, do not tell aircraft apart. */
export function byAircraft(fixes: Fix[], names: string[], isSure: boolean): Map<string, Fix[]> | undefined {
  const groups = new Map<string, Fix[]>();
  // A spreadsheet may name the aircraft only in its first row.
  let name = names.find(Boolean) ?? "";
  for (const [at, fix] of fixes.entries()) {
    name = names[at] || name;
    if (!groups.get(name)?.push(fix)) groups.set(name, [fix]);
  }
  if (groups.size < 2 || groups.size > fixes.length / 2) return undefined;
  return isSure || overlapInTime([...groups.values()]) ? groups : undefined;
}

/** Whether the rows alternate between separate paths, one for each value of `names`. */
export function zigzagsBetween(fixes: Fix[], names: string[]): boolean {
  const changes = names.filter((name, at) => at > 0 && name !== names[at - 1]).length;
  const groups = changes > fixes.length * ZIGZAG.changeShare ? byAircraft(fixes, names, false) : undefined;
  if (!groups) return false;
  const apartM = [...groups.values()].reduce((sum, own) => sum + lengthM(own), 0);
  return lengthM(fixes) > apartM * ZIGZAG.times && apartM > 0;
}

function lengthM(fixes: Fix[]): number {
  return fixes.reduce((sum, fix, at) => sum + (at > 0 ? stepM(fixes[at - 1], fix) || 0 : 0), 0);
}

function overlapInTime(groups: Fix[][]): boolean {
  const spans = groups
    .map((fixes) => fixes.filter(({ timeS }) => !Number.isNaN(timeS)))
    .filter(({ length }) => length > 0)
    .map((fixes) => [fixes[0].timeS, fixes[fixes.length - 1].timeS].sort((a, b) => a - b))
    .sort(([a], [b]) => a - b);
  return spans.some(([startS], at) => at > 0 && startS < spans[at - 1][1]);
}
