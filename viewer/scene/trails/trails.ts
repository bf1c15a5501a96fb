import { type Box3, Vector3 } from "three";
import { MARK, type ShownSwarm } from "#session/swarm/shown-swarm.ts";

/** More aircraft than this are a formation, which trails would only blur. */
export const MOST_TRAILS = 8;
export const TRAIL_POINTS = 600;
export const TRAIL_STEP_MS = 100;
/** A hover adds no points, so it neither shortens the trail nor causes a render. */
const SHORTEST_STEP_M = 0.2;
/** The camera keeps room around an aircraft for as far as it flew in this many points. */
const LEAD_POINTS = 15;

/** Where a few real aircraft have flown. A lone light in the sky shows neither motion nor height. */
export class Trails {
  /** By drone id, oldest point first, in the scene. */
  readonly pathsM = new Map<number, Vector3[]>();
  /** Whoever draws the paths resets this. */
  hasChanged = false;

  extend(swarm: ShownSwarm, aircraftIds: Uint16Array, nowMs: number): void {
    const isFlying = (id: number): boolean => swarm.slotOf(id) >= 0 && swarm.marks[swarm.slotOf(id)] < MARK.lost;
    const ids = aircraftIds.length <= MOST_TRAILS ? aircraftIds.filter(isFlying) : new Uint16Array();
    for (const id of this.pathsM.keys()) if (!ids.includes(id)) this.hasChanged = this.pathsM.delete(id);
    for (const id of ids) {
      const pathM = this.pathsM.get(id) ?? [];
      const pointM = new Vector3();
      swarm.positionAt(swarm.slotOf(id), nowMs, pointM);
      if ((pathM.at(-1)?.distanceTo(pointM) ?? Infinity) < SHORTEST_STEP_M) continue;
      if (pathM.push(pointM) > TRAIL_POINTS) pathM.shift();
      this.pathsM.set(id, pathM);
      this.hasChanged = true;
    }
  }

  clear(): void {
    this.hasChanged ||= this.pathsM.size > 0;
    this.pathsM.clear();
  }

  /** Makes a box hold the trails, the ground below them, and where each aircraft may be by the time a camera turns. */
  widen(boxM: Box3, exceptIds: readonly number[]): void {
    for (const [id, pathM] of this.pathsM) {
      if (exceptIds.includes(id)) continue;
      for (const pointM of pathM) boxM.expandByPoint(pointM);
      const headM = pathM[pathM.length - 1];
      const aheadM = headM
        .clone()
        .multiplyScalar(2)
        .sub(pathM[Math.max(0, pathM.length - 1 - LEAD_POINTS)]);
      boxM.expandByPoint(aheadM).expandByPoint(headM.clone().setY(0));
    }
  }
}
