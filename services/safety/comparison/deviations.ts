import { POSITION_STALE_MS } from "#contract/stream/frame.ts";
import { type SwarmColumns, stampOf } from "#core/drones/swarm-columns.ts";
import type { PlanHistory } from "./plan-history.ts";

/** All ids are ascending. */
export interface Deviations {
  ids: Uint16Array;
  deviationsM: Float32Array;
  /** Planned, and either not there or with a position too old to say where they are. */
  missingIds: Uint16Array;
  unplannedIds: Uint16Array;
}

export interface TimedSwarm extends Pick<SwarmColumns, "ids" | "positionsCm" | "placedAtMs"> {
  /** Add this to a timestamp in `placedAtMs` to get the time on the common clock. */
  offsetMs: number;
}

/** How far each drone was from its plan when its position was sampled. */
export function measureDeviations(plan: PlanHistory, swarm: TimedSwarm, nowMs: number): Deviations {
  const { ids: swarmIds, positionsCm, placedAtMs, offsetMs } = swarm;
  const planIds = plan.ids;
  const ids = new Uint16Array(planIds.length);
  const deviationsM = new Float32Array(planIds.length);
  const missingIds = new Uint16Array(planIds.length);
  const unplannedIds = new Uint16Array(swarmIds.length);
  const plannedCm = new Float64Array(3);
  const wholeMs = Math.floor(nowMs - offsetMs);
  const nowStamp = stampOf(wholeMs);
  const stride = placedAtMs.length === 1 ? 0 : 1;
  let [compared, missing, unplanned, row] = [0, 0, 0, 0];

  for (let planRow = 0; planRow < planIds.length; planRow++) {
    if (!plan.has(planRow)) continue;
    const id = planIds[planRow];
    while (row < swarmIds.length && swarmIds[row] < id) unplannedIds[unplanned++] = swarmIds[row++];
    if (row === swarmIds.length || swarmIds[row] !== id) {
      missingIds[missing++] = id;
      continue;
    }
    const ageMs = (nowStamp - placedAtMs[row * stride]) | 0;
    if (ageMs > POSITION_STALE_MS) {
      missingIds[missing++] = id;
    } else {
      plan.positionAt(planRow, wholeMs + offsetMs - ageMs, plannedCm);
      const x = positionsCm[row * 3] - plannedCm[0];
      const y = positionsCm[row * 3 + 1] - plannedCm[1];
      const z = positionsCm[row * 3 + 2] - plannedCm[2];
      ids[compared] = id;
      deviationsM[compared++] = Math.sqrt(x * x + y * y + z * z) / 100;
    }
    row++;
  }
  while (row < swarmIds.length) unplannedIds[unplanned++] = swarmIds[row++];

  return {
    ids: ids.subarray(0, compared),
    deviationsM: deviationsM.subarray(0, compared),
    missingIds: missingIds.subarray(0, missing),
    unplannedIds: unplannedIds.subarray(0, unplanned),
  };
}
