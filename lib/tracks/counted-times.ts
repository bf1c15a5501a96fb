import type { Fix } from "./fixes.ts";

const METRES_A_DEGREE = 111_200;
const FASTEST_MPS = 100;
/** A count since 1970 shows its unit by its size. */
const EPOCH_UNITS = [
  { from: 1e17, unitS: 1e-9 },
  { from: 1e14, unitS: 1e-6 },
  { from: 1e11, unitS: 1e-3 },
  { from: 5e8, unitS: 1 },
];

/** Turns times that are numbers without a unit into seconds. Gives a warning if the unit had to be judged. */
export function countedTimes(fixes: Fix[]): string[] {
  const timed = fixes.filter(({ timeS, latitude, longitude }) => !Number.isNaN(timeS) && latitude && longitude);
  if (timed.length < 2) return [];
  const middle = timed[timed.length >> 1].timeS;
  const span = Math.abs(timed[timed.length - 1].timeS - timed[0].timeS);
  const step = span / (timed.length - 1);
  let unitS = EPOCH_UNITS.find(({ from }) => middle >= from)?.unitS;
  let judged: string | undefined;
  if (unitS === undefined) {
    const speedIfSecondsMps = lengthM(timed) / span;
    // A spreadsheet counts days since 1900.
    if (middle > 30_000 && middle < 80_000 && step < 0.005 && span < 1) [unitS, judged] = [86_400, "days"];
    else if (step >= 20 && speedIfSecondsMps * 1000 < FASTEST_MPS) [unitS, judged] = [1e-3, "milliseconds"];
    else [unitS, judged] = [1, "seconds"];
  }
  for (const fix of fixes) fix.timeS = (fix.timeS - middle) * unitS;
  return judged ? [`The times have no unit, and were read as ${judged}.`] : [];
}

/** Roughly. */
function lengthM(fixes: Fix[]): number {
  const eastShare = Math.cos((fixes[0].latitude * Math.PI) / 180);
  let degrees = 0;
  for (let at = 1; at < fixes.length; at++) {
    const [from, to] = [fixes[at - 1], fixes[at]];
    degrees += Math.hypot(to.latitude - from.latitude, (to.longitude - from.longitude) * eastShare);
  }
  return degrees * METRES_A_DEGREE;
}
