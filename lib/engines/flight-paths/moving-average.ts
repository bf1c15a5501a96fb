import { gapThresholdS } from "./gaps.ts";
import { countOf, type Path } from "./path.ts";

const REACH = 2;

/** A centred mean of 5 fixes. The window shrinks symmetrically at an end or a gap, so that those stay in place. */
export function movingAverage(path: Path): Path {
  const { pointsM, timesS } = path;
  const count = countOf(path);
  const gapS = timesS ? gapThresholdS(timesS) : Number.POSITIVE_INFINITY;
  const timeOf = (index: number): number => timesS?.[index] ?? index;
  const isJoined = (index: number): boolean =>
    index >= 0 && index + 1 < count && timeOf(index + 1) - timeOf(index) <= gapS;
  const smoothM = pointsM.slice();
  for (let index = 0; index < count; index++) {
    let reach = 0;
    while (reach < REACH && isJoined(index - reach - 1) && isJoined(index + reach)) reach++;
    if (reach === 0) continue;
    const [first, last, size] = [index - reach, index + reach, reach * 2 + 1];
    let meanS = 0;
    for (let other = first; other <= last; other++) meanS += timeOf(other) / size;
    // With uneven times the mean lies at the window's mean time, so it is extrapolated to this fix's.
    const carry = (timeOf(index) - meanS) / (timeOf(last) - timeOf(first));
    for (let axis = 0; axis < 3; axis++) {
      let sumM = 0;
      for (let other = first; other <= last; other++) sumM += pointsM[other * 3 + axis];
      smoothM[index * 3 + axis] = sumM / size + carry * (pointsM[last * 3 + axis] - pointsM[first * 3 + axis]);
    }
  }
  return { pointsM: smoothM, timesS };
}
