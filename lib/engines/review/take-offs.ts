import { Z } from "../safety/curves/pieces.ts";
import { STANDING_CM } from "../safety/ground.ts";
import type { FlightRecord } from "./drone-record.ts";
import type { Terms, Track } from "./track.ts";

/** One that is slower has come to rest. */
const RESTING_MPS = 0.3;
/** One that left the ground longer ago than this before it was high enough to count has not just taken off. */
const LONGEST_TAKE_OFF_S = 10;

/** Begins and ends a drone's flights, by what it says or else by its height. Call it at the end of each step. */
export function followFlight(track: Track, saysAirborne: boolean | undefined, endS: number, terms: Terms): void {
  const { history, flight, heightCm } = track;
  const isSilent = track.isSilentAt(endS);
  const timeS = Math.max(0, isSilent ? endS : history.heardS);
  const isHigh = heightCm > terms.takeOffCm;
  if (!flight) {
    if (saysAirborne === false && !isSilent) {
      track.standsAtCm = history.atCm[2];
      track.stoodAtS = timeS;
    }
    if (isSilent || !(saysAirborne ?? isHigh)) return;
    const isSeen = !Number.isNaN(track.stoodAtS);
    const isRecent = saysAirborne === undefined && timeS - track.stoodAtS < LONGEST_TAKE_OFF_S;
    track.flight = newFlight(isRecent ? Math.max(0, track.stoodAtS) : timeS, isSeen);
    track.record.flights.push(track.flight);
    return;
  }
  if (!isSilent) {
    flight.untilS = timeS;
    flight.aircraftSteps += track.isAircraft ? 1 : -1;
  }
  const isResting = !isSilent && track.speedMps < RESTING_MPS;
  // One whose motors stop in the air says that it is down while it falls.
  const hasStopped = saysAirborne === false && (!isHigh || isResting);
  const isLow = !isSilent && Math.abs(heightCm) < (isResting ? terms.takeOffCm * 0.75 : STANDING_CM / 2);
  if (!hasStopped && !(saysAirborne === undefined && isLow)) return;
  flight.landingS = flight.untilS = timeS;
  const plannedCm = track.section && terms.plan?.plannedCm(track.section, timeS);
  if (plannedCm) flight.belowPlanM = (plannedCm[Z] - history.atCm[2]) / 100;
  track.flight = undefined;
}

function newFlight(takeOffS: number, isTakeOffSeen: boolean): FlightRecord {
  const unknown = Number.NaN;
  // biome-ignore format: a list of fields
  return {
    takeOffS, isTakeOffSeen, landingS: unknown, untilS: takeOffS, belowPlanM: unknown,
    startV: unknown, startPercent: unknown, endV: unknown, endPercent: unknown,
    worstDeviationM: unknown, deviationSumM: 0, deviations: 0, dropouts: 0, hasHadFix: false, aircraftSteps: 0, reasons: {},
  };
}
