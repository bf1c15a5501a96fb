import { FLIGHT_PATH_LIMITS, type PreviewPath } from "#contract/api/flight-path-schemas.ts";
import { countOf, levelSizeOf, mix, type Path, pointAt } from "./path.ts";
import { simplify } from "./simplify.ts";

const FINEST_M = 0.02;

/** Few enough points to draw. They are chosen by shape, so a spike is not thinned away. */
export function previewPath(path: Path): PreviewPath {
  const { pointsM, timesS } = path;
  const most = FLIGHT_PATH_LIMITS.previewPoints;
  let kept = Array.from({ length: countOf(path) }, (_, index) => index);
  for (let toleranceM = FINEST_M; kept.length > most; toleranceM *= kept.length > 10 * most ? 4 : 1.5) {
    const from = kept;
    const rest = new Float64Array(from.length * 3);
    for (let at = 0; at < rest.length; at++) rest[at] = pointsM[from[Math.floor(at / 3)] * 3 + (at % 3)];
    kept = simplify({ pointsM: rest, timesS: undefined }, toleranceM).map((index) => from[index]);
  }
  const alongM = new Float64Array(countOf(path));
  for (let index = 1; index < alongM.length; index++) {
    alongM[index] = alongM[index - 1] + levelSizeOf(mix(pointAt(pointsM, index), 1, pointAt(pointsM, index - 1), -1));
  }
  const column = (read: (index: number) => number): number[] =>
    kept.map((index) => Math.round(read(index) * 100) / 100);
  return {
    northM: column((index) => pointsM[index * 3]),
    eastM: column((index) => pointsM[index * 3 + 1]),
    upM: column((index) => pointsM[index * 3 + 2]),
    alongM: column((index) => alongM[index]),
    timesS: timesS ? column((index) => timesS[index]) : null,
  };
}
