import type { Limits } from "#contract/limits/safety-limits.ts";
import { checkMessages } from "#contract/messages/check.ts";
import { leastGapCm } from "../ground.ts";
import type { CheckCollector } from "../results/check-collector.ts";
import type { Encounter } from "./approach.ts";
import { PairSearch } from "./pair-search.ts";
import type { TimeSlice } from "./time-slice.ts";
import { TOLERANCE } from "./tolerances.ts";

/** A time slice is halved, down to this length, while its paths are too curved or have too many keys. */
const SHORTEST_SLICE_S = 0.25;
const MOST_RADIUS_CM = 100;
const MOST_PIECES = { perDrone: 16, besides: 10_000 };
/** With this few drones, wide capsules cost little, so slices are not shortened. */
const FEW_DRONES = 16;

/** Checks one time slice after another. A slice with motion lies within one step of the chart. */
export function checkDistances(
  collector: CheckCollector,
  limits: Limits,
  timeSlice: TimeSlice,
  onProgress: (share: number) => void,
): void {
  const { trackers, findings, unchecked, stepS, steps } = collector;
  const { durationS } = timeSlice.pieces;
  const ids = Uint16Array.from(timeSlice.sections, ({ droneId }) => droneId);
  const limit = limits.minDistanceM;
  const search = new PairSearch(timeSlice, limit * 100 - TOLERANCE.distance, leastGapCm(limits) - TOLERANCE.distance);
  let spanS = stepS;

  /** Returns the time slice's end. */
  function load(fromS: number, latestS: number): number {
    for (; ; spanS /= 2) {
      const toS = fromS + spanS < latestS - 1e-6 ? fromS + spanS : latestS;
      const isShortest = spanS <= SHORTEST_SLICE_S;
      const mostPieces = isShortest ? Infinity : MOST_PIECES.perDrone * ids.length + MOST_PIECES.besides;
      const isLoaded = timeSlice.load(fromS, toS, mostPieces);
      const radiusCm = ids.length > FEW_DRONES ? timeSlice.meanRadiusCm : 0;
      if (isLoaded && (isShortest || radiusCm <= MOST_RADIUS_CM)) {
        const isEasy = radiusCm < MOST_RADIUS_CM / 4 && timeSlice.pieces.count < mostPieces / 2;
        if (isEasy) spanS = Math.min(spanS * 2, stepS);
        return toS;
      }
    }
  }

  function chart(firstStep: number, endStep: number): void {
    const { distanceCm, timeS, row, other } = search.closest;
    for (let step = firstStep; step < endStep && row >= 0; step++) {
      trackers.distance.note(distanceCm / 100, timeS, ids[row], ids[other], step);
    }
  }

  function report(heldUntilS: number): void {
    const { encounters, cluster } = search;
    const add = (droneIds: ArrayLike<number>, encounter: Encounter): void => {
      const { startS, timeS, distanceCm, positionCm } = encounter;
      const endS = Math.max(encounter.endS, heldUntilS);
      findings.add({ kind: "distance", droneIds, startS, endS, timeS, value: distanceCm / 100, limit, positionCm });
    };
    for (const encounter of encounters) add([ids[encounter.row], ids[encounter.other]], encounter);
    if (!cluster.worst) return;
    const members = ids.filter((_, row) => cluster.has[row] === 1);
    add(members, cluster.worst);
    collector.warn(checkMessages.clusterNotMeasured());
  }

  let fromS = 0;
  do {
    const step = trackers.distance.stepAt(fromS);
    const toS = load(fromS, step === steps - 1 ? durationS : (step + 1) * stepS);
    // While nothing moves, one slice covers every step but the last, which may end in a jump.
    const stillSteps = Math.min(Math.floor(timeSlice.stillUntilS / stepS), steps - 1);
    const isHeld = stillSteps > step + 1;
    const endS = isHeld ? stillSteps * stepS : toS;
    const knownCm = isHeld ? Infinity : trackers.distance.worstIn(step) * 100;
    if (!search.run(knownCm)) unchecked.add("tooDense", [], fromS, endS);
    chart(step, isHeld ? stillSteps : step + 1);
    report(isHeld ? endS : 0);
    findings.settle(endS);
    onProgress(durationS > 0 ? endS / durationS : 1);
    fromS = endS;
  } while (fromS < durationS);
}
