import type { HeightField } from "#model/terrain/height-field.ts";
import { countOf, levelSizeOf, mix, type Path, pointAt } from "./path.ts";

const LONGEST_STEP_M = 0.5;
const MOST_ADDED_POINTS = 300_000;

/** Long legs gain points, so that a hill between two fixes is flown over. */
export function aboveTerrain(
  path: Path,
  ground: HeightField | undefined,
  heightM: number,
): Path & { leavesTerrain: boolean } {
  const legsM = Float64Array.from({ length: countOf(path) - 1 }, (_, leg) =>
    levelSizeOf(mix(pointAt(path.pointsM, leg + 1), 1, pointAt(path.pointsM, leg), -1)),
  );
  const totalM = legsM.reduce((sum, legM) => sum + legM, 0);
  const stepM = ground
    ? Math.max(Math.min(ground.pixelCm / 200, LONGEST_STEP_M), totalM / MOST_ADDED_POINTS)
    : Number.POSITIVE_INFINITY;
  const pointsM: number[] = [];
  const timesS: number[] = [];
  let leavesTerrain = false;
  function add(leg: number, share: number): void {
    const [northM, eastM] = mix(pointAt(path.pointsM, leg), 1 - share, pointAt(path.pointsM, leg + 1), share);
    const groundM = (ground?.heightCm(northM * 100, eastM * 100) ?? 0) / 100;
    leavesTerrain ||= ground !== undefined && !ground.knows(northM * 100, eastM * 100);
    pointsM.push(northM, eastM, groundM + heightM);
    if (path.timesS) timesS.push(path.timesS[leg] * (1 - share) + path.timesS[leg + 1] * share);
  }
  add(0, 0);
  for (const [leg, legM] of legsM.entries()) {
    const steps = Math.max(1, Math.ceil(legM / stepM));
    for (let step = 1; step <= steps; step++) add(leg, step / steps);
  }
  return { pointsM: Float64Array.from(pointsM), timesS: path.timesS && Float64Array.from(timesS), leavesTerrain };
}
