// Reads parsed JSON of any shape. A schema library would cost more than the parsing, at 100,000 statuses a second.

export type Fields = Readonly<Partial<Record<string, unknown>>>;

const NO_FIELDS: Fields = {};
const NO_ITEMS: readonly unknown[] = [];

export function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Fields) : NO_FIELDS;
}

export function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : NO_ITEMS;
}

export function textOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}

/** NaN for anything else, and for a number outside the range. */
export function numberOf(value: unknown, least = -Number.MAX_SAFE_INTEGER, most = Number.MAX_SAFE_INTEGER): number {
  return typeof value === "number" && value >= least && value <= most ? value : Number.NaN;
}
