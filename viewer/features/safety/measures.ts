import { NO_VALUE } from "#ui/language/quantities.ts";

export { MEASURES } from "#contract/limits/safety-limits.ts";
export { UNITS } from "#engines/safety/report/markup/figures.ts";

export function formatValue(value: number | null | undefined, unit: string): string {
  return typeof value === "number" ? `${value.toFixed(2).replace("-", "−")} ${unit}` : NO_VALUE;
}

/** Without trailing zeros. */
export function formatLimit(limit: number, unit: string): string {
  return `${Number(limit.toFixed(3))} ${unit}`.replace("-", "−");
}
