import type { LogbookAircraft } from "#contract/api/logbook-schemas.ts";
import { runOf, termsOf } from "#core/drones/id-ranges.ts";
import { BYTE_ORDER_MARK, textCell } from "#core/text/csv-cell.ts";

// biome-ignore format: a list of names
export const ORDERS = [
  "outliers", "grounded", "id", "flights", "flightTimeS", "drainPercentPerMin", "worstDeviationM", "dropouts", "faults",
] as const;
export type Order = (typeof ORDERS)[number];

// biome-ignore format: a list of names
const CSV_FIELDS = [
  "id", "name", "isSimulated", "flights", "flightTimeS", "lastFlownAt", "drainPercentPerMin", "drainVPerMin",
  "worstDeviationM", "meanDeviationM", "dropouts", "faults", "isGrounded",
] as const;

/** `search` is ids such as `1,5-9`, or part of a name. Figures come the highest first, and unknown ones last. */
export function rowsOf(aircraft: LogbookAircraft[], search: string, order: Order): LogbookAircraft[] {
  const runs = termsOf(search).flatMap((term) => runOf(term) ?? []);
  const part = search.trim().toLowerCase();
  const rows = aircraft.filter(
    ({ id, name }) =>
      (name ?? "").toLowerCase().includes(part) || runs.some(({ first, last }) => id >= first && id <= last),
  );
  if (order === "outliers") return rows;
  const rankOf = (row: LogbookAircraft): number =>
    order === "id" ? -row.id : order === "grounded" ? Number(row.isGrounded) : (row[order] ?? -Number.MAX_VALUE);
  return rows.sort((a, b) => rankOf(b) - rankOf(a));
}

export function csvOf(aircraft: LogbookAircraft[]): string {
  const lines = aircraft.map((row) => {
    const texts = [row.grounding?.note, row.faultCodes.join(" "), row.outliers.map(({ detail }) => detail).join(" ")];
    const cells = CSV_FIELDS.map((field) => (field === "name" ? textCell(row.name ?? "") : row[field]));
    return [...cells, ...texts.map((text) => textCell(text))];
  });
  const headings = [...CSV_FIELDS, "groundingNote", "faultCodes", "outliers"];
  return BYTE_ORDER_MARK + [headings, ...lines].map((cells) => `${cells.join(",")}\r\n`).join("");
}
