import type { Limits } from "#contract/limits/safety-limits.ts";
import { checkMessages } from "#contract/messages/check.ts";
import type { Section } from "#model/curves/section-pack.ts";
import { leastGapCm } from "../ground.ts";
import type { CheckCollector } from "../results/check-collector.ts";
import type { Encounter } from "./approach.ts";
import { PairSearch } from "./pair-search.ts";
import type { TimeSlice } from "./time-slice.ts";
import { TOLERANCE } from "./tolerances.ts";

/**
 * A time slice is halved, down to this length, while paths deviate too far from straight lines or have too many keys in
 * it.
 */
const SHORTEST_SLICE_S = 0.25;
const MOST_RADIUS_CM = 100;
const MOST_PIECES = { perDrone: 16, besides: 10_000 };
/** With this few drones, wide capsules cost little, so slices are not shortened. */
const FEW_DRONES = 16;

/**
 * Checks the distance between drones, one time slice after another. A slice with motion lies within one step of the
 * chart.
 */
export class DistanceCheck {
  readonly #collector: CheckCollector;
  readonly #ids: Uint16Array;
  readonly #timeSlice: TimeSlice;
  readonly #search: PairSearch;
  readonly #limitM: number;
  #spanS: number;

  constructor(collector: CheckCollector, limits: Limits, sections: Section[], timeSlice: TimeSlice) {
    this.#collector = collector;
    this.#ids = Uint16Array.from(sections, ({ droneId }) => droneId);
    this.#timeSlice = timeSlice;
    this.#limitM = limits.minDistanceM;
    this.#search = new PairSearch(
      timeSlice,
      this.#limitM * 100 - TOLERANCE.distance,
      leastGapCm(limits) - TOLERANCE.distance,
    );
    this.#spanS = collector.stepS;
  }

  run(durationS: number, onProgress: (share: number) => void): void {
    const { trackers, findings, unchecked, stepS, steps } = this.#collector;
    let fromS = 0;
    do {
      const step = trackers.distance.stepAt(fromS);
      const toS = this.#load(fromS, step === steps - 1 ? durationS : (step + 1) * stepS);
      // While nothing moves, one slice covers every step but the last, which may end in a jump.
      const stillSteps = Math.min(Math.floor(this.#timeSlice.stillUntilS / stepS), steps - 1);
      const isHeld = stillSteps > step + 1;
      const endS = isHeld ? stillSteps * stepS : toS;
      const knownCm = isHeld ? Number.POSITIVE_INFINITY : trackers.distance.worstIn(step) * 100;
      if (!this.#search.run(knownCm)) unchecked.add("tooDense", [], fromS, endS);
      this.#chart(step, isHeld ? stillSteps : step + 1);
      this.#report(isHeld ? endS : 0);
      findings.settle(endS);
      onProgress(durationS > 0 ? endS / durationS : 1);
      fromS = endS;
    } while (fromS < durationS);
  }

  /** Returns the time slice's end. */
  #load(fromS: number, latestS: number): number {
    const count = this.#ids.length;
    for (;;) {
      const toS = fromS + this.#spanS < latestS - 1e-6 ? fromS + this.#spanS : latestS;
      const isShortest = this.#spanS <= SHORTEST_SLICE_S;
      const mostPieces = isShortest ? Number.POSITIVE_INFINITY : MOST_PIECES.perDrone * count + MOST_PIECES.besides;
      const isLoaded = this.#timeSlice.load(fromS, toS, mostPieces);
      const radiusCm = count > FEW_DRONES ? this.#timeSlice.meanRadiusCm : 0;
      if (isLoaded && (isShortest || radiusCm <= MOST_RADIUS_CM)) {
        const isEasy = radiusCm < MOST_RADIUS_CM / 4 && this.#timeSlice.pieces.count < mostPieces / 2;
        if (isEasy) this.#spanS = Math.min(this.#spanS * 2, this.#collector.stepS);
        return toS;
      }
      this.#spanS /= 2;
    }
  }

  #chart(firstStep: number, endStep: number): void {
    const { distanceCm, timeS, row, other } = this.#search.closest;
    for (let step = firstStep; step < endStep && row >= 0; step++) {
      this.#collector.trackers.distance.note(distanceCm / 100, timeS, this.#ids[row], this.#ids[other], step);
    }
  }

  #report(heldUntilS: number): void {
    const ids = this.#ids;
    const { encounters, cluster } = this.#search;
    const add = (droneIds: ArrayLike<number>, { startS, endS, timeS, distanceCm, positionCm }: Encounter): void => {
      const value = distanceCm / 100;
      const lastS = Math.max(endS, heldUntilS);
      const limit = this.#limitM;
      this.#collector.findings.add({
        kind: "distance",
        droneIds,
        startS,
        endS: lastS,
        timeS,
        value,
        limit,
        positionCm,
      });
    };
    for (const encounter of encounters) add([ids[encounter.row], ids[encounter.other]], encounter);
    if (!cluster.worst) return;
    const members = ids.filter((_, row) => cluster.has[row] === 1);
    add(members, cluster.worst);
    this.#collector.warn(checkMessages.clusterNotMeasured());
  }
}
