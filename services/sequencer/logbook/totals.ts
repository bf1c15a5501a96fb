import type { LogbookFigures } from "#contract/api/logbook-schemas.ts";
import { knownOrNull, toDigits } from "#engines/review/steps.ts";
import { type DistinctFlight, identityOf } from "./distinct-flights.ts";
import type { RecordedFlight } from "./entry-file.ts";

/** A sum, and the minutes or flights in which it was known. */
export interface Ratio {
  sum: number;
  over: number;
}

/** One aircraft's, over any number of flights. NaN is unknown. */
export interface Totals extends Pick<RecordedFlight, "id" | "name" | "isSimulated"> {
  /** Every id under which it was recorded. */
  ids: Set<number>;
  flights: number;
  flightTimeS: number;
  lastFlownAtMs: number;
  drainedPercent: Ratio;
  drainedV: Ratio;
  deviationM: Ratio;
  worstDeviationM: number;
  dropouts: Ratio;
  faults: Ratio;
  faultCodes: Set<string>;
}

type Identity = Pick<Totals, "id" | "name" | "isSimulated">;

export function keyOf({ id, name, isSimulated }: Identity): string {
  return `${isSimulated ? "simulated-" : ""}${name === null ? `id:${id}` : `name:${name}`}`;
}

export function emptyTotals({ id, name, isSimulated }: Identity): Totals {
  const none = (): Ratio => ({ sum: 0, over: 0 });
  // biome-ignore format: a list of fields
  return {
    id, name, isSimulated, ids: new Set(), flights: 0, flightTimeS: 0, lastFlownAtMs: Number.NaN,
    drainedPercent: none(), drainedV: none(), deviationM: none(), worstDeviationM: Number.NaN,
    dropouts: none(), faults: none(), faultCodes: new Set(),
  };
}

export function fullestFirst({ parts }: DistinctFlight): RecordedFlight[] {
  return parts.toSorted((a, b) => b.flightTimeS - a.flightTimeS);
}

/** Add them the oldest first. A rate comes from the fullest recording that knows it; anything else is the worst of all. */
export function addFlight(totals: Totals, flight: DistinctFlight): Totals {
  const parts = fullestFirst(flight);
  const add = (ratio: Ratio, sum: number, over: number): void => {
    ratio.sum += sum;
    ratio.over += over;
  };
  const whole = parts.find(({ isTakeOffSeen, isLandingSeen }) => isTakeOffSeen && isLandingSeen);
  totals.id = identityOf(flight).id;
  totals.flights++;
  totals.flightTimeS += whole?.flightTimeS ?? ((flight.toMs - flight.fromMs) / 1000 || parts[0].flightTimeS);
  totals.lastFlownAtMs = flight.fromMs;

  for (const name of ["drainedPercent", "drainedV"] as const) {
    const part = parts.find((one) => one[name] !== null);
    if (part) add(totals[name], Number(part[name]), part.flightTimeS / 60);
  }
  const compared = parts.find(({ meanDeviationM }) => meanDeviationM !== null);
  if (compared) add(totals.deviationM, Number(compared.meanDeviationM) * compared.flightTimeS, compared.flightTimeS);
  const dropouts = parts.flatMap((part) => part.dropouts ?? []);
  if (dropouts.length > 0) add(totals.dropouts, Math.max(...dropouts), 1);
  const codes = new Set(parts.flatMap(({ faultCodes }) => faultCodes ?? []));
  if (parts.some(({ faultCodes }) => faultCodes)) add(totals.faults, codes.size, 1);
  for (const code of codes) totals.faultCodes.add(code);
  for (const { id, worstDeviationM } of parts) {
    totals.ids.add(id);
    if (worstDeviationM !== null) totals.worstDeviationM = Math.max(worstDeviationM, totals.worstDeviationM || 0);
  }
  return totals;
}

export function quotientOf({ sum, over }: Ratio): number {
  return over > 0 ? sum / over : Number.NaN;
}

export function figuresOf(totals: Totals): LogbookFigures {
  const countOf = ({ sum, over }: Ratio): number | null => (over > 0 ? sum : null);
  return {
    flightTimeS: toDigits(totals.flightTimeS, 2),
    drainPercentPerMin: knownOrNull(quotientOf(totals.drainedPercent), 2),
    drainVPerMin: knownOrNull(quotientOf(totals.drainedV), 3),
    worstDeviationM: knownOrNull(totals.worstDeviationM, 2),
    meanDeviationM: knownOrNull(quotientOf(totals.deviationM), 2),
    dropouts: countOf(totals.dropouts),
    faults: countOf(totals.faults),
    faultCodes: [...totals.faultCodes],
  };
}
