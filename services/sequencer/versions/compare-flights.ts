import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import type { VersionChanges } from "#contract/api/version-schemas.ts";
import { CURVES } from "#contract/limits/show-limits.ts";
import { CurvePlayer, playingSections } from "#model/curves/curve-player.ts";
import { keyCountOf } from "#model/curves/pack-block.ts";
import type { CurveShow, Section, SectionPack } from "#model/curves/section-pack.ts";
import { FIRST_LED } from "#model/curves/segment.ts";

/** Comparing them takes about a millisecond. */
const KEYS_PER_YIELD = 100_000;
const SAME_POINT_CM = 1;

export type FlightChanges = Omit<VersionChanges, "fromVersion" | "verdict" | "warnings" | "notes">;

/** Compares keys, not samples, so that no change is too brief to be found. */
export async function compareFlights(before: CurveShow, after: CurveShow): Promise<FlightChanges> {
  const [was, now] = [await flightOf(before), await flightOf(after)];
  const changes: FlightChanges = {
    addedIds: [...now.drones.keys()].filter((id) => !was.drones.has(id)),
    removedIds: [...was.drones.keys()].filter((id) => !now.drones.has(id)),
    ...{ pathChangedIds: [], colorChangedIds: [], takeOffMovedIds: [], farthestTakeOffMoveM: 0 },
    durationS: { before: was.durationS, after: now.durationS },
  };
  let keys = 0;
  for (const [id, { section, takeOffCm }] of now.drones) {
    const old = was.drones.get(id);
    if (!old) continue;
    if (!haveSameKeys(old.section, section, 0, FIRST_LED)) changes.pathChangedIds.push(id);
    if (!haveSameKeys(old.section, section, FIRST_LED, CURVES.length)) changes.colorChangedIds.push(id);
    const movedCm = Math.hypot(...takeOffCm.map((value, axis) => value - old.takeOffCm[axis]));
    if (movedCm > SAME_POINT_CM) {
      changes.takeOffMovedIds.push(id);
      changes.farthestTakeOffMoveM = Math.max(changes.farthestTakeOffMoveM, Math.round(movedCm) / 100);
    }
    keys += keyCountOf(section) + CURVES.length;
    if (keys > KEYS_PER_YIELD) keys = await yieldToEventLoop(0);
  }
  return changes;
}

async function flightOf(show: CurveShow) {
  const player = await yieldToEventLoop(new CurvePlayer(show));
  const { positionsCm } = player.sample(0);
  const drones = new Map(
    playingSections(show).map((section, row) => [
      section.droneId,
      { section, takeOffCm: positionsCm.subarray(row * 3, row * 3 + 3) },
    ]),
  );
  return { drones, durationS: player.durationS };
}

function haveSameKeys(a: Section, b: Section, firstCurve: number, endCurve: number): boolean {
  for (let curve = firstCurve; curve < endCurve; curve++) {
    const [startA, endA] = a.pack.keyStarts.subarray(a.index * CURVES.length + curve);
    const [startB, endB] = b.pack.keyStarts.subarray(b.index * CURVES.length + curve);
    if (endA - startA !== endB - startB) return false;
    for (let key = 0; key < endA - startA; key++) {
      if (!isSameKey(a.pack, startA + key, b.pack, startB + key)) return false;
    }
  }
  return true;
}

function isSameKey(a: SectionPack, i: number, b: SectionPack, j: number): boolean {
  return (
    a.timesS[i] === b.timesS[j] &&
    a.values[i] === b.values[j] &&
    a.interpolations[i] === b.interpolations[j] &&
    slopeOf(a, i * 2) === slopeOf(b, j * 2) &&
    slopeOf(a, i * 2 + 1) === slopeOf(b, j * 2 + 1)
  );
}

/** Unset where it is automatic. */
function slopeOf({ slopes }: SectionPack, at: number): number | undefined {
  return Number.isNaN(slopes[at]) ? undefined : slopes[at];
}
