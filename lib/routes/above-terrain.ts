import { countOf, levelSizeOf, mix, type Path, pointAt } from "./path.ts";

const MOST_ADDED_POINTS = 300_000;

/** The terrain in the show's own frame. */
export interface Ground {
  /** Unset beyond its edge. */
  heightM(northM: number, eastM: number): number | undefined;
  /** The size of its finest detail. */
  cellM: number;
}

/** Long legs gain points, so that a hill between two fixes is flown over. Beyond the terrain the ground is at 0. */
export function aboveTerrain(path: Path, ground: Ground | undefined, heightM: number): Path & { leavesIt: boolean } {
  const legsM = Float64Array.from({ length: countOf(path) - 1 }, (_, leg) =>
    levelSizeOf(mix(pointAt(path.pointsM, leg + 1), 1, pointAt(path.pointsM, leg), -1)),
  );
  const totalM = legsM.reduce((sum, legM) => sum + legM, 0);
  const stepM = ground ? Math.max(ground.cellM / 2, totalM / MOST_ADDED_POINTS) : Number.POSITIVE_INFINITY;
  const pointsM: number[] = [];
  const timesS: number[] = [];
  let leavesIt = false;
  function add(leg: number, share: number): void {
    const [northM, eastM] = mix(pointAt(path.pointsM, leg), 1 - share, pointAt(path.pointsM, leg + 1), share);
    const groundM = ground?.heightM(northM, eastM);
    leavesIt ||= groundM === undefined;
    pointsM.push(northM, eastM, (groundM ?? 0) + heightM);
    if (path.timesS) timesS.push(path.timesS[leg] * (1 - share) + path.timesS[leg + 1] * share);
  }
  add(0, 0);
  for (const [leg, legM] of legsM.entries()) {
    const steps = Math.max(1, Math.ceil(legM / stepM));
    for (let step = 1; step <= steps; step++) add(leg, step / steps);
  }
  return { pointsM: Float64Array.from(pointsM), timesS: path.timesS && Float64Array.from(timesS), leavesIt };
}
