import type { Limits } from "#contract/limits/safety-limits.ts";
import { checkMessages } from "#contract/messages/check.ts";
import type { Section } from "#model/curves/section-pack.ts";
import { leastGapCm } from "../ground.ts";
import type { CheckCollector } from "../results/check-collector.ts";
import type { Encounter } from "./approach.ts";
import { PairSearch } from "./pair-search.ts";
import type { Slab } from "./slab.ts";
import { SLACK } from "./slack.ts";

/** A slab is halved, down to this, while flights stray from straight lines or have many keys in it. */
const SHORTEST_SLAB_S = 0.25;
const MOST_STRAY_CM = 100;
const MOST_PIECES = { perDrone: 16, besides: 10_000 };
/** So few have too few pairs for straying to matter. */
const FEW_DRONES = 16;

/** Checks the distance between drones, one slab of time after another. No slab that moves spans two steps of the chart. */
export class DistanceCheck {
  readonly #collector: CheckCollector;
  readonly #ids: Uint16Array;
  readonly #slab: Slab;
  readonly #search: PairSearch;
  readonly #limitM: number;
  #spanS: number;

  constructor(collector: CheckCollector, limits: Limits, sections: Section[], slab: Slab) {
    this.#collector = collector;
    this.#ids = Uint16Array.from(sections, ({ droneId }) => droneId);
    this.#slab = slab;
    this.#limitM = limits.minDistanceM;
    this.#search = new PairSearch(slab, this.#limitM * 100 - SLACK.distance, leastGapCm(limits) - SLACK.distance);
    this.#spanS = collector.stepS;
  }

  run(durationS: number, onProgress: (share: number) => void): void {
    const { gauges, findings, unchecked, stepS, steps } = this.#collector;
    let fromS = 0;
    do {
      const step = gauges.distance.stepAt(fromS);
      const toS = this.#load(fromS, step === steps - 1 ? durationS : (step + 1) * stepS);
      // While nothing moves, one slab speaks for every step but the last, which may end in a jump.
      const stillSteps = Math.min(Math.floor(this.#slab.stillUntilS / stepS), steps - 1);
      const isHeld = stillSteps > step + 1;
      const endS = isHeld ? stillSteps * stepS : toS;
      const knownCm = isHeld ? Number.POSITIVE_INFINITY : gauges.distance.worstIn(step) * 100;
      if (!this.#search.run(knownCm)) unchecked.add("tooDense", [], fromS, endS);
      this.#chart(step, isHeld ? stillSteps : step + 1);
      this.#report(isHeld ? endS : 0);
      findings.settle(endS);
      onProgress(durationS > 0 ? endS / durationS : 1);
      fromS = endS;
    } while (fromS < durationS);
  }

  /** Returns the slab's end. */
  #load(fromS: number, latestS: number): number {
    const count = this.#ids.length;
    for (;;) {
      const toS = fromS + this.#spanS < latestS - 1e-6 ? fromS + this.#spanS : latestS;
      const isShortest = this.#spanS <= SHORTEST_SLAB_S;
      const mostPieces = isShortest ? Number.POSITIVE_INFINITY : MOST_PIECES.perDrone * count + MOST_PIECES.besides;
      const isLoaded = this.#slab.load(fromS, toS, mostPieces);
      const strayCm = count > FEW_DRONES ? this.#slab.meanStrayCm : 0;
      if (isLoaded && (isShortest || strayCm <= MOST_STRAY_CM)) {
        const isEasy = strayCm < MOST_STRAY_CM / 4 && this.#slab.pieces.count < mostPieces / 2;
        if (isEasy) this.#spanS = Math.min(this.#spanS * 2, this.#collector.stepS);
        return toS;
      }
      this.#spanS /= 2;
    }
  }

  #chart(firstStep: number, endStep: number): void {
    const { distanceCm, timeS, row, other } = this.#search.closest;
    for (let step = firstStep; step < endStep && row >= 0; step++) {
      this.#collector.gauges.distance.note(distanceCm / 100, timeS, this.#ids[row], this.#ids[other], step);
    }
  }

  #report(heldUntilS: number): void {
    const ids = this.#ids;
    const { encounters, crowd } = this.#search;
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
    if (!crowd.worst) return;
    const members = ids.filter((_, row) => crowd.has[row] === 1);
    add(members, crowd.worst);
    this.#collector.warn(checkMessages.clusterNotMeasured());
  }
}
