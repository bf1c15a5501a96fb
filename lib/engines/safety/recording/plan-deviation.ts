import type { RecordedPlan } from "#formats/recording/setup/flight-setup.ts";
import { playingSections } from "#model/curves/curve-player.ts";
import type { Section } from "#model/curves/section-pack.ts";
import { showFacts } from "#model/curves/show-facts.ts";
import { type ClockMark, correctionsOf, markAt, planTimeBy } from "#model/shows/clock-marks.ts";
import { assignSlots } from "#model/shows/slotted-player.ts";
import { Pieces, X, Y, Z } from "../curves/pieces.ts";

/** Where a flight's plan had each drone, and how far from there a sample is. The check and the review share it. */
export class PlanDeviation {
  /** By aircraft id, ascending. */
  readonly sections = new Map<number, Section>();
  /** Slots that have no aircraft. */
  readonly leftOut: number[];
  /** The last deviation measured, by the clock as it was set then. */
  asSetM = Number.NaN;
  readonly #marks: ClockMark[];
  readonly #pieces: Pieces;
  readonly #corrections: Map<ClockMark, ClockMark[]>;

  constructor({ show, motion, marks, slots }: RecordedPlan, durationS: number) {
    this.#marks = marks;
    this.#pieces = new Pieces(showFacts(show).durationS, motion);
    this.#corrections = correctionsOf(marks, durationS);
    const sections = playingSections(show);
    const slotIds = Uint16Array.from(sections, ({ droneId }) => droneId);
    const { aircraftIds, rows, leftOut } = assignSlots(slotIds, slots);
    for (const [place, id] of aircraftIds.entries()) this.sections.set(id, sections[rows[place]]);
    this.leftOut = leftOut;
  }

  /** By the clock or a later correction of it, whichever is nearer. NaN if there is nothing to compare. */
  measureM(section: Section, timeS: number, positionsCm: Float32Array, row: number, isDisarmed: boolean): number {
    const mark = this.#markAt(timeS);
    // While the clock waits, the crew may still be carrying aircraft to their places.
    if (!mark || (mark.rate === 0 && isDisarmed)) return Number.NaN;
    this.asSetM = this.#distanceM(section, planTimeBy(mark, timeS), positionsCm, row);
    let leastM = this.asSetM;
    for (const other of this.#corrections.get(mark) ?? [])
      leastM = Math.min(leastM, this.#distanceM(section, planTimeBy(other, timeS), positionsCm, row));
    return leastM;
  }

  /** Its place is at `X`, `Y` and `Z`, until the next call. Unset while the plan is not on the clock. */
  plannedCm(section: Section, timeS: number): Float64Array | undefined {
    const mark = this.#markAt(timeS);
    return mark && this.#pieceAt(section, planTimeBy(mark, timeS));
  }

  /** Unset before the plan's start and after its end, when drones are free to be anywhere. */
  #markAt(timeS: number): ClockMark | undefined {
    const mark = markAt(this.#marks, Math.max(timeS, 0));
    const planS = mark ? planTimeBy(mark, Math.max(timeS, 0)) : Number.NaN;
    const { durationS } = this.#pieces;
    const hasEnded = mark?.rate === 0 && durationS > 0 ? planS >= durationS : planS > durationS && durationS > 0;
    return planS >= 0 && !hasEnded ? mark : undefined;
  }

  #distanceM(section: Section, planS: number, positionsCm: Float32Array, row: number): number {
    const plannedCm = this.#pieceAt(section, planS);
    const at = row * 3;
    const squareCm =
      (positionsCm[at] - plannedCm[X]) ** 2 +
      (positionsCm[at + 1] - plannedCm[Y]) ** 2 +
      (positionsCm[at + 2] - plannedCm[Z]) ** 2;
    return Math.sqrt(squareCm) / 100;
  }

  /** A piece that begins where the plan has a drone at that time, or at its nearer end. */
  #pieceAt(section: Section, planS: number): Float64Array {
    const pieces = this.#pieces;
    const timeS = Math.min(Math.max(planS, 0), pieces.durationS);
    pieces.end = 0;
    pieces.add(section, timeS, timeS);
    return pieces.values;
  }
}
