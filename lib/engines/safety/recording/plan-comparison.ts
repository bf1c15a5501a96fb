import type { FlightComparison } from "#contract/api/check-schemas.ts";
import { FINDING_CAPS } from "#contract/limits/safety-limits.ts";
import { checkMessages } from "#contract/messages/check.ts";
import { listParams } from "#contract/messages/define-messages.ts";
import type { RecordedPlan } from "#formats/recording/setup/flight-setup.ts";
import type { Section } from "#model/curves/section-pack.ts";
import type { AircraftStates } from "#model/swarm/aircraft-states.ts";
import { X, Y, Z } from "../curves/pieces.ts";
import { type Ground, STANDING_CM } from "../ground.ts";
import type { CheckCollector } from "../results/check-collector.ts";
import { rounded, WorstValueTracker } from "../results/worst-value-tracker.ts";
import { PlanDeviation } from "./plan-deviation.ts";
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
  readonly #deviation: PlanDeviation;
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
    this.#deviation = new PlanDeviation(plan, options.durationS);
    this.#tracker = new WorstValueTracker(options.durationS, "more");
    const { sections, leftOut } = this.#deviation;
    const flownRows = new Map(Array.from(options.ids, (id, row) => [id, row]));
    for (const [droneId, section] of sections) {
      const flownRow = flownRows.get(droneId);
      const unmeasured = { sampledAtS: Number.NaN, deviationM: -1, timeS: 0 };
      if (flownRow === undefined) this.#missingIds.push(droneId);
      else this.#pairings.push({ droneId, section, flownRow, ...unmeasured });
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

  #compare(pairing: Pairing, positionsCm: Float32Array): void {
    const { droneId, section, flownRow, sampledAtS } = pairing;
    const isDisarmed = this.#options.aircraft.isDisarmed[droneId] === 1;
    const value = this.#deviation.measureM(section, sampledAtS, positionsCm, flownRow, isDisarmed);
    if (Number.isNaN(value)) return;
    const { maxDeviationM: limit } = this.#plan;
    const timeS = Math.max(sampledAtS, 0);
    if (this.#deviation.asSetM > limit && value <= limit) this.#outOfStepS = timeS;
    this.#sumM += value;
    this.#count++;
    this.#tracker.note(value, timeS, droneId);
    if (value > pairing.deviationM) Object.assign(pairing, { deviationM: value, timeS });
    if (value <= limit) return;
    const [x, y, z] = positionsCm.subarray(flownRow * 3, flownRow * 3 + 3);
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

  #isPlannedAloft({ section }: Pairing, timeS: number): boolean {
    const plannedCm = this.#deviation.plannedCm(section, timeS);
    if (!plannedCm) return false;
    return Math.abs(plannedCm[Z] - this.#options.ground.heightCm(plannedCm[X], plannedCm[Y])) >= STANDING_CM;
  }
}
