import type { FlightComparison } from "../../api/check-schemas.ts";
import type { Slot } from "../../api/safety-schemas.ts";
import { CurvePlayer } from "../../curves/curve-player.ts";
import type { CurveShow } from "../../curves/section-pack.ts";
import { type ClockMark, planTimeAt } from "../../shows/clock-marks.ts";
import { type Motion, movePositions } from "../../shows/placement.ts";
import { seatingOf, slotWarnings } from "../../shows/slotted-player.ts";
import { FINDING_CAPS } from "../limits.ts";
import { Gauge, rounded } from "../results/gauge.ts";
import type { RowFrame } from "./row-frames.ts";

/** The show that a recording flew. */
export interface RecordedPlan {
  showId: string;
  show: CurveShow;
  motion: Motion;
  marks: ClockMark[];
  slots: Slot[];
  maxDeviationM: number;
}

interface Pairing {
  droneId: number;
  planRow: number;
  flownRow: number;
  deviationM: number;
  timeS: number;
}

/** Measures each frame of a recording against where its plan had the drones. */
export class PlanComparison {
  readonly #plan: RecordedPlan;
  readonly #player: CurvePlayer;
  readonly #plannedCm: Float32Array;
  readonly #pairings: Pairing[] = [];
  readonly #missingIds: number[] = [];
  readonly #gauge: Gauge;
  #sumM = 0;
  #count = 0;

  constructor(plan: RecordedPlan, flownIds: Uint16Array, durationS: number) {
    this.#plan = plan;
    this.#player = new CurvePlayer(plan.show);
    this.#plannedCm = new Float32Array(this.#player.ids.length * 3);
    this.#gauge = new Gauge(durationS, "more");
    const flownRows = new Map(Array.from(flownIds, (id, row) => [id, row]));
    const { aircraftIds, rows } = seatingOf(this.#player.ids, plan.slots);
    for (const [seat, droneId] of aircraftIds.entries()) {
      const flownRow = flownRows.get(droneId);
      if (flownRow === undefined) this.#missingIds.push(droneId);
      else this.#pairings.push({ droneId, planRow: rows[seat], flownRow, deviationM: -1, timeS: 0 });
    }
  }

  /** Before the plan's start and after its end, drones are free to be anywhere. */
  add({ timeS, positionsCm }: RowFrame): void {
    const planS = planTimeAt(this.#plan.marks, timeS);
    if (planS === undefined || planS < 0 || planS > this.#player.durationS) return;
    const plannedCm = this.#plannedCm;
    movePositions(this.#plan.motion, this.#player.sample(planS).positionsCm, plannedCm);
    const step = this.#gauge.stepAt(timeS);
    for (const pairing of this.#pairings) {
      let squareCm = 0;
      for (let axis = 0; axis < 3; axis++) {
        squareCm += (positionsCm[pairing.flownRow * 3 + axis] - plannedCm[pairing.planRow * 3 + axis]) ** 2;
      }
      if (Number.isNaN(squareCm)) continue;
      const deviationM = Math.sqrt(squareCm) / 100;
      this.#sumM += deviationM;
      this.#count++;
      this.#gauge.note(deviationM, timeS, pairing.droneId, -1, step);
      if (deviationM <= pairing.deviationM) continue;
      pairing.deviationM = deviationM;
      pairing.timeS = timeS;
    }
  }

  warnings(): string[] {
    const idle = "Nothing was compared with the plan: they share no drone or no time. Check its slots and its offset.";
    return [...slotWarnings(this.#player.ids, this.#plan.slots), ...(this.#count === 0 ? [idle] : [])];
  }

  finish(): FlightComparison {
    const { showId, show, maxDeviationM } = this.#plan;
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
      chart: this.#gauge.series(),
    };
  }
}
