import { flightPathMessages } from "#contract/messages/flight-paths.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";

const USUAL_STEPS_IN_GAP = 5;

/** A longer time between two fixes means that some are missing. */
export function gapThresholdS(timesS: Float64Array): number {
  const stepsS = timesS.subarray(1).map((timeS, index) => timeS - timesS[index]);
  return stepsS.sort()[(stepsS.length - 1) >> 1] * USUAL_STEPS_IN_GAP;
}

/** Gaps too short for the drone to have gone far are not worth a warning. */
const NOTABLE_GAP_S = 3;

export function gapWarnings(timesS: Float64Array): CodedMessage[] {
  const thresholdS = Math.max(gapThresholdS(timesS), NOTABLE_GAP_S);
  let [count, longestS, atS] = [0, 0, 0];
  for (let index = 1; index < timesS.length; index++) {
    const stepS = timesS[index] - timesS[index - 1];
    if (stepS > thresholdS) count++;
    if (stepS > longestS) [longestS, atS] = [stepS, timesS[index - 1]];
  }
  if (count === 0) return [];
  const longest = { lengthS: longestS.toFixed(1), startS: atS.toFixed(1) };
  return [
    count === 1 ? flightPathMessages.flightPathGap(longest) : flightPathMessages.flightPathGaps({ count, ...longest }),
  ];
}
