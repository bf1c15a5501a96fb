import type { Deviations } from "#client/index.ts";
import type { FlightOutline } from "#contract/api/outline-schemas.ts";
import type { Frame } from "#contract/stream/frame.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { CM_PER_M } from "#core/geo/units.ts";
import { Pieces, X, Y, Z } from "#engines/safety/curves/pieces.ts";
import { type PlanCopy, showOfCopy } from "#formats/recording/setup/plan-copy.ts";
import { playingSections } from "#model/curves/curve-player.ts";
import type { Section } from "#model/curves/section-pack.ts";
import { showFacts } from "#model/curves/show-facts.ts";
import { markAt, planTimeBy } from "#model/shows/clock-marks.ts";
import { assignSlots } from "#model/shows/slotted-player.ts";

type Flown = NonNullable<FlightOutline["plan"]>;

export interface PlanMoment {
  /** Where the plan has its drones, by their aircraft's ids. */
  ghosts: { ids: Uint16Array; positionsCm: Float32Array };
  deviations: Deviations;
}

/** A recording's own copy of its plan, placed and slotted as it was then. */
export class RecordedPlan {
  readonly #ids: Uint16Array;
  readonly #sections: Section[];
  readonly #rowOf = new Int32Array(MAX_DRONES).fill(-1);
  readonly #pieces: Pieces;

  constructor(copy: PlanCopy<ArrayBuffer>) {
    const show = showOfCopy(copy, "");
    const sections = playingSections(show);
    const slotIds = Uint16Array.from(sections, ({ droneId }) => droneId);
    const { aircraftIds, rows } = assignSlots(slotIds, copy.slots);
    this.#ids = aircraftIds;
    this.#sections = Array.from(rows, (row) => sections[row]);
    for (const [row, id] of aircraftIds.entries()) this.#rowOf[id] = row;
    this.#pieces = new Pieces(showFacts(show).durationS, copy.motion);
  }

  /** Unset while its clock was stopped. Each position is compared with the plan at the time when it was sampled. */
  at({ marks, maxDeviationM }: Flown, frame: Frame): PlanMoment | undefined {
    const timeS = frame.timeMs / 1000;
    const mark = markAt(marks, timeS);
    if (!mark || mark.planS === null) return undefined;
    const planS = planTimeBy(mark, timeS);
    const positionsCm = new Float32Array(this.#ids.length * 3);
    for (let row = 0; row < this.#ids.length; row++) {
      const planned = this.#plannedAt(row, planS);
      positionsCm[row * 3] = planned[X];
      positionsCm[row * 3 + 1] = planned[Y];
      positionsCm[row * 3 + 2] = planned[Z];
    }

    const [ids, deviationsM, unplannedIds]: number[][] = [[], [], []];
    const isThere = new Uint8Array(this.#ids.length);
    for (let place = 0; place < frame.count; place++) {
      const row = this.#rowOf[frame.ids[place]];
      (row < 0 ? unplannedIds : ids).push(frame.ids[place]);
      if (row < 0) continue;
      isThere[row] = 1;
      const sampledAtS = frame.placedAtMs[place] / 1000;
      const planned = this.#plannedAt(row, Number.isNaN(sampledAtS) ? planS : planTimeBy(mark, sampledAtS));
      const [flown, at] = [frame.positionsCm, place * 3];
      const offCm = Math.hypot(flown[at] - planned[X], flown[at + 1] - planned[Y], flown[at + 2] - planned[Z]);
      deviationsM.push(offCm / CM_PER_M);
    }
    return {
      ghosts: { ids: this.#ids, positionsCm },
      deviations: {
        ...{ showId: null, timeS: planS, maxDeviationM },
        ...{ ids: Uint16Array.from(ids), deviationsM: Float32Array.from(deviationsM) },
        missingIds: this.#ids.filter((_, row) => isThere[row] === 0),
        unplannedIds: Uint16Array.from(unplannedIds),
      },
    };
  }

  /** A piece that begins where the plan has a drone at that time, or at its nearer end. */
  #plannedAt(row: number, planS: number): Float64Array {
    const pieces = this.#pieces;
    const timeS = Math.min(Math.max(planS, 0), pieces.durationS);
    pieces.end = 0;
    pieces.add(this.#sections[row], timeS, timeS);
    return pieces.values;
  }
}
