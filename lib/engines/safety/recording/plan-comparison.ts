import type { FlightComparison } from "#contract/api/check-schemas.ts";
import { FINDING_CAPS } from "#contract/limits/safety-limits.ts";
import { checkMessages } from "#contract/messages/check.ts";
import { listParams } from "#contract/messages/define-messages.ts";
import type { RecordedPlan } from "#formats/recording/setup/flight-setup.ts";
import { playingSections } from "#model/curves/curve-player.ts";
import type { Section } from "#model/curves/section-pack.ts";
import { showFacts } from "#model/curves/show-facts.ts";
import { type ClockMark, correctionsOf, markAt, planTimeBy } from "#model/shows/clock-marks.ts";
import { assignSlots } from "#model/shows/slotted-player.ts";
import type { AircraftStates } from "#model/swarm/aircraft-states.ts";
import { Pieces, X, Y, Z } from "../curves/pieces.ts";
import { type Ground, STANDING_CM } from "../ground.ts";
import type { CheckCollector } from "../results/check-collector.ts";
import { rounded, WorstValueTracker } from "../results/worst-value-tracker.ts";
import type { RowFrame } from "./row-frames.ts";

/** At this interval, silent drones are looked up in the plan. Drones that begin late get the same time as grace. */
const ABSENCE_CHECK_S = 1;
const LATE_START_S = 3.5;

interface Pairing {
  droneId: number;
  section: Section;
  flownRow: number;
  sampledAtS: number;
  /** The largest, and when. */
  deviationM: number;
  timeS: number;
}

interface ComparisonOptions {
  ids: Uint16Array;
  durationS: number;
  ground: Ground;
  aircraft: AircraftStates;
}

/** Measures each sample of a flight against where its plan had the drone at that moment. */
export class PlanComparison {
  readonly #plan: RecordedPlan;
  readonly #collector: CheckCollector;
  readonly #options: ComparisonOptions;
  readonly #pieces: Pieces;
  readonly #corrections: Map<ClockMark, ClockMark[]>;
  readonly #pairings: Pairing[] = [];
  readonly #missingIds: number[] = [];
  readonly #tracker: WorstValueTracker;
  #sumM = 0;
  #count = 0;
  #absenceCheckedAtS = LATE_START_S;
  /** The last time at which a drone was off the plan only by a clock that was corrected afterwards. */
  #outOfStepS: number | undefined;

  constructor(plan: RecordedPlan, collector: CheckCollector, options: ComparisonOptions) {
    this.#plan = plan;
    this.#collector = collector;
    this.#options = options;
    this.#pieces = new Pieces(showFacts(plan.show).durationS, plan.motion);
    this.#corrections = correctionsOf(plan.marks, options.durationS);
    this.#tracker = new WorstValueTracker(options.durationS, "more");
    const sections = playingSections(plan.show);
    const flownRows = new Map(Array.from(options.ids, (id, row) => [id, row]));
    const slotIds = Uint16Array.from(sections, ({ droneId }) => droneId);
    const { aircraftIds, rows, leftOut } = assignSlots(slotIds, plan.slots);
    for (const [place, droneId] of aircraftIds.entries()) {
      const flownRow = flownRows.get(droneId);
      const unmeasured = { sampledAtS: Number.NaN, deviationM: -1, timeS: 0 };
      if (flownRow === undefined) this.#missingIds.push(droneId);
      else this.#pairings.push({ droneId, section: sections[rows[place]], flownRow, ...unmeasured });
    }
    if (this.#missingIds.length > 0) collector.unchecked.add("plannedMissing", this.#missingIds);
    if (leftOut.length > 0)
      collector.unchecked.addReason({ code: "slotsNotCompared", params: listParams("slots", leftOut) });
  }

  add(frame: RowFrame): void {
    const { timeS, sampledAtS, positionsCm, isFilledIn } = frame;
    const isAbsenceCheck = timeS - this.#absenceCheckedAtS >= ABSENCE_CHECK_S;
    if (isAbsenceCheck) this.#absenceCheckedAtS = timeS;
    const missingIds: number[] = [];
    for (const pairing of this.#pairings) {
      const row = pairing.flownRow;
      if (isFilledIn?.[row] === 1 || Number.isNaN(positionsCm[row * 3])) {
        if (isAbsenceCheck && this.#isPlannedAloft(pairing, timeS)) missingIds.push(pairing.droneId);
      } else if (sampledAtS[row] !== pairing.sampledAtS) {
        pairing.sampledAtS = sampledAtS[row];
        this.#compare(pairing, positionsCm);
      }
    }
    if (missingIds.length > 0)
      this.#collector.unchecked.add("plannedMissing", missingIds, timeS - ABSENCE_CHECK_S, timeS);
  }

  finish(): FlightComparison {
    const { showId, show, maxDeviationM } = this.#plan;
    if (this.#count === 0) this.#collector.unchecked.add("nothingCompared");
    if (this.#outOfStepS !== undefined) {
      this.#collector.warn(checkMessages.showClockCorrected({ timeS: this.#outOfStepS.toFixed(1) }));
    }
    const measured = this.#pairings.filter(({ deviationM }) => deviationM >= 0);
    return {
      ...{ planId: showId, planName: show.name, maxDeviationM },
      meanDeviationM: this.#count > 0 ? rounded(this.#sumM / this.#count) : null,
      overCount: measured.filter(({ deviationM }) => deviationM > maxDeviationM).length,
      worst: measured
        .sort((a, b) => b.deviationM - a.deviationM)
        .slice(0, FINDING_CAPS.droneIds)
        .map(({ droneId, deviationM, timeS }) => ({ droneId, deviationM: rounded(deviationM), timeS: rounded(timeS) })),
      missingIds: this.#missingIds,
      chart: this.#tracker.series(),
    };
  }

  /** Unset before the plan's start and after its end, when drones are free to be anywhere. */
  #markAt(timeS: number): ClockMark | undefined {
    const mark = markAt(this.#plan.marks, Math.max(timeS, 0));
    const planS = mark ? planTimeBy(mark, Math.max(timeS, 0)) : Number.NaN;
    const { durationS } = this.#pieces;
    const hasEnded = mark?.rate === 0 && durationS > 0 ? planS >= durationS : planS > durationS && durationS > 0;
    return planS >= 0 && !hasEnded ? mark : undefined;
  }

  #compare(pairing: Pairing, positionsCm: Float32Array): void {
    const { droneId, sampledAtS } = pairing;
    const mark = this.#markAt(sampledAtS);
    // While the clock waits, the crew may still be carrying aircraft to their places.
    if (!mark || (mark.rate === 0 && this.#options.aircraft.isDisarmed[droneId] === 1)) return;
    const { maxDeviationM: limit } = this.#plan;
    const timeS = Math.max(sampledAtS, 0);
    const asSetM = this.#deviationM(pairing, positionsCm, mark);
    let value = asSetM;
    for (const other of this.#corrections.get(mark) ?? [])
      value = Math.min(value, this.#deviationM(pairing, positionsCm, other));
    if (asSetM > limit && value <= limit) this.#outOfStepS = timeS;
    this.#sumM += value;
    this.#count++;
    this.#tracker.note(value, timeS, droneId);
    if (value > pairing.deviationM) Object.assign(pairing, { deviationM: value, timeS });
    if (value <= limit) return;
    const [x, y, z] = positionsCm.subarray(pairing.flownRow * 3, pairing.flownRow * 3 + 3);
    const worst = { timeS, value, positionCm: { x, y, z } };
    this.#collector.findings.add({
      kind: "deviation",
      droneIds: [droneId],
      startS: timeS,
      endS: timeS,
      limit,
      ...worst,
    });
  }

  #deviationM({ section, flownRow, sampledAtS }: Pairing, positionsCm: Float32Array, clock: ClockMark): number {
    const plannedCm = this.#plannedAt(section, planTimeBy(clock, sampledAtS));
    const at = flownRow * 3;
    const squareCm =
      (positionsCm[at] - plannedCm[X]) ** 2 +
      (positionsCm[at + 1] - plannedCm[Y]) ** 2 +
      (positionsCm[at + 2] - plannedCm[Z]) ** 2;
    return Math.sqrt(squareCm) / 100;
  }

  #isPlannedAloft({ section }: Pairing, timeS: number): boolean {
    const mark = this.#markAt(timeS);
    if (!mark) return false;
    const plannedCm = this.#plannedAt(section, planTimeBy(mark, timeS));
    return Math.abs(plannedCm[Z] - this.#options.ground.heightCm(plannedCm[X], plannedCm[Y])) >= STANDING_CM;
  }

  /** A piece that begins where the plan has a drone at that time, or at its nearer end. */
  #plannedAt(section: Section, planS: number): Float64Array {
    const pieces = this.#pieces;
    const timeS = Math.min(Math.max(planS, 0), pieces.durationS);
    pieces.end = 0;
    pieces.add(section, timeS, timeS);
    return pieces.values;
  }
}
