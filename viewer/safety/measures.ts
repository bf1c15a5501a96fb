import { FINDING_KINDS, type FindingKind } from "../../client/index.ts";
import { NO_VALUE } from "../language/quantities.ts";

/** The kinds of finding that have a number for a limit. */
export type Measure = Exclude<FindingKind, "fence">;
export const MEASURES = FINDING_KINDS.filter((kind) => kind !== "fence");

export const UNITS: Record<FindingKind, string> = {
  distance: "m",
  altitude: "m",
  speed: "m/s",
  climb: "m/s",
  descent: "m/s",
  acceleration: "m/s²",
  fence: "m",
};

export function formatValue(value: number | null | undefined, unit: string): string {
  return typeof value === "number" ? `${value.toFixed(2).replace("-", "−")} ${unit}` : NO_VALUE;
}

/** Without the zeros that nobody typed. */
export function formatLimit(limit: number, unit: string): string {
  return `${Number(limit.toFixed(3))} ${unit}`.replace("-", "−");
}
