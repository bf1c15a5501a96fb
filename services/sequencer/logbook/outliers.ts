import { logbookMessages } from "#contract/messages/logbook.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { percentiles } from "#engines/review/percentiles.ts";
import { toDigits } from "#engines/review/steps.ts";
import { quotientOf, type Ratio, type Totals } from "./totals.ts";

/** Three standard deviations, in median absolute deviations. */
const USUAL_SPREADS = 3 * 1.4826;
/** Fewer aircraft have no usual value. */
const LEAST_FLEET = 3;

interface Measure {
  of(totals: Totals): number;
  /** By how much it must exceed the median, however alike the fleet is. */
  leastExcess(median: number, totals: Totals): number;
  /** What is usual in a fleet too small to tell. */
  usual?: number;
  message(params: { value: number; fleet: number }): CodedMessage;
}

/** `resolution` keeps a coarse reading from making an outlier of a short flight. */
function drain(ratioOf: (totals: Totals) => Ratio, unit: string, resolution: number): Measure {
  return {
    of: (totals) => quotientOf(ratioOf(totals)),
    leastExcess: (median, totals) => Math.max(median * 0.2, resolution / ratioOf(totals).over),
    message: (params) => logbookMessages.outlierDrain({ ...params, unit }),
  };
}

function perFlight(ratioOf: (totals: Totals) => Ratio, message: Measure["message"]): Measure {
  return { of: (totals) => quotientOf(ratioOf(totals)), leastExcess: () => 0.2, usual: 0, message };
}

const MEASURES: Measure[] = [
  drain(({ drainedPercent }) => drainedPercent, "%", 3),
  drain(({ drainedV }) => drainedV, " V", 0.2),
  { of: ({ worstDeviationM }) => worstDeviationM, leastExcess: () => 1, message: logbookMessages.outlierDeviation },
  perFlight(({ dropouts }) => dropouts, logbookMessages.outlierDropouts),
  perFlight(({ faults }) => faults, logbookMessages.outlierFaults),
];

export interface Ranked {
  totals: Totals;
  outliers: CodedMessage[];
}

/** Those that differ most from the fleet first, and the others by id. */
export function rankAircraft(fleet: Totals[]): Ranked[] {
  const norms = MEASURES.map(({ of, usual = Number.NaN }) => {
    const values = Float32Array.from(fleet, of);
    const [median] = percentiles(values, [0.5], LEAST_FLEET);
    if (Number.isNaN(median)) return { median: usual, spread: 0 };
    const distances = values.map((value) => Math.abs(value - median));
    return { median, spread: percentiles(distances, [0.5])[0] };
  });
  const ranked = fleet.map((totals) => {
    const found = MEASURES.flatMap(({ of, leastExcess, message }, at) => {
      const [value, { median, spread }] = [of(totals), norms[at]];
      const excess = (value - median) / Math.max(spread * USUAL_SPREADS, leastExcess(median, totals));
      return excess > 1 ? [{ excess, reason: message({ value: toDigits(value, 2), fleet: toDigits(median, 2) }) }] : [];
    }).sort((a, b) => b.excess - a.excess);
    const score = found.reduce((sum, { excess }) => sum + excess, 0);
    return { totals, score, outliers: found.map(({ reason }) => reason) };
  });
  return ranked.sort((a, b) => b.score - a.score || a.totals.id - b.totals.id);
}
