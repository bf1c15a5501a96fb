import { gpsTrackMessages } from "#contract/messages/gps-tracks.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { type Fix, stepM } from "./fixes.ts";

const FASTEST_MPS = 100;
/** The magnitude of a Unix time gives its unit. */
const EPOCH_UNITS = [
  { from: 1e17, unitS: 1e-9 },
  { from: 1e14, unitS: 1e-6 },
  { from: 1e11, unitS: 1e-3 },
  { from: 5e8, unitS: 1 },
];

/** A time since boot can be as large, but read as a Unix time its steps would exceed this. */
const LONGEST_EPOCH_STEP_S = 900;
/** The finest first. */
const FINE_UNITS = [
  { name: gpsTrackMessages.gpsNanoseconds(), unitS: 1e-9 },
  { name: gpsTrackMessages.gpsMicroseconds(), unitS: 1e-6 },
  { name: gpsTrackMessages.gpsMilliseconds(), unitS: 1e-3 },
];
/** A stationary track gives no speed to guess the unit by, so it is assumed to have at most 50 fixes a second. */
const SHORTEST_STEP_S = { moving: 0.002, still: 0.02 };
const STILL_M = 20;

/** Turns times that are numbers without a unit into seconds. Gives a warning if the unit had to be guessed. */
export function scaleUnitlessTimes(fixes: Fix[]): CodedMessage[] {
  const timed = fixes.filter(({ timeS, latitude, longitude }) => !Number.isNaN(timeS) && latitude && longitude);
  if (timed.length < 2) return [];
  const middle = timed[timed.length >> 1].timeS;
  const span = Math.abs(timed[timed.length - 1].timeS - timed[0].timeS);
  const steps = Float64Array.from(timed.slice(1), (fix, at) => Math.abs(fix.timeS - timed[at].timeS)).filter(Boolean);
  const step = steps.sort()[steps.length >> 1] ?? 0;
  let unitS = EPOCH_UNITS.find(({ from }) => middle >= from)?.unitS;
  if (unitS !== undefined && step * unitS > LONGEST_EPOCH_STEP_S) unitS = undefined;
  let guessed: CodedMessage | undefined;
  if (unitS === undefined) {
    const pathM = lengthM(timed);
    const shortestS = pathM > STILL_M ? SHORTEST_STEP_S.moving : SHORTEST_STEP_S.still;
    const fine = FINE_UNITS.find(({ unitS }) => step * unitS >= shortestS && pathM / (span * unitS) < FASTEST_MPS);
    // A spreadsheet counts days since 1900.
    if (middle > 30_000 && middle < 80_000 && step < 0.005 && span < 1)
      [unitS, guessed] = [86_400, gpsTrackMessages.gpsDays()];
    else if (fine) [unitS, guessed] = [fine.unitS, fine.name];
    else [unitS, guessed] = [1, gpsTrackMessages.gpsSeconds()];
  }
  for (const fix of fixes) fix.timeS = (fix.timeS - middle) * unitS;
  return guessed ? [gpsTrackMessages.gpsTimeUnitAssumed({ unit: guessed })] : [];
}

/** The approximate horizontal length. The few longest steps may lead to outliers, and are left out. */
function lengthM(fixes: Fix[]): number {
  const stepsM = Float64Array.from(fixes.slice(1), (fix, at) => stepM(fixes[at], { ...fix, altitudeM: Number.NaN }));
  const longestLeftOut = stepsM.length < 5 ? 0 : Math.max(2, stepsM.length >> 5);
  return stepsM
    .sort()
    .subarray(0, stepsM.length - longestLeftOut)
    .reduce((sum, each) => sum + each, 0);
}
