import { POSITION_STALE_MS } from "#contract/stream/frame.ts";
import type { Fleet } from "./tiles.ts";

/** So that following the lights costs about the same in a second, however large the fleet. */
const LIGHT_TILES_A_TICK = 1500;

/** Says at which ticks the tiles are to be redrawn: at once for a mark or a coding, and less often for lights alone. */
export class RedrawSchedule {
  #drawn: { tick: number; marks: number; isCoded: boolean } | undefined;

  isDue(fleet: Fleet, tick: number): boolean {
    const now = { tick, marks: hashOfMarks(fleet), isCoded: !!fleet.coding };
    const last = this.#drawn;
    const areLightsDue = !last || (tick - last.tick) * LIGHT_TILES_A_TICK >= (fleet.frame?.count ?? 0);
    if (!areLightsDue && now.marks === last.marks && !now.isCoded && !last.isCoded) return false;
    this.#drawn = now;
    return true;
  }
}

function hashOfMarks({ frame, roster, expectedIds, alarmIds, faultIds, nowMs }: Fleet): number {
  let hash = frame?.count ?? 0;
  for (const ids of [roster.lostIds, roster.connectingIds, ...expectedIds, ...alarmIds, ...faultIds]) {
    hash = mix(hash, -1);
    for (let index = 0; index < ids.length; index++) hash = mix(hash, ids[index]);
  }
  if (!frame) return hash;
  const { count, ids, placedAtMs } = frame;
  const staleBeforeMs = nowMs - POSITION_STALE_MS;
  for (let index = 0; index < count; index++) if (placedAtMs[index] < staleBeforeMs) hash = mix(hash, ids[index]);
  return hash;
}

/** A step of FNV-1a. */
function mix(hash: number, value: number): number {
  return Math.imul(hash ^ (value + 2), 16_777_619);
}
