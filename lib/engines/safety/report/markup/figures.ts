// Numbers as a report writes them, in any language.
import { type FindingKind, isLowerLimit } from "#contract/limits/safety-limits.ts";

export const UNITS: Record<FindingKind, string> = {
  ...{ distance: "m", altitude: "m", speed: "m/s", climb: "m/s", descent: "m/s" },
  ...{ acceleration: "m/s²", fence: "m", floor: "m", deviation: "m", dropZone: "m" },
};
export const NOTHING = "–";
const LISTED_IDS = 6;

export function plainNumber(value: number): string {
  return (value + 0).toLocaleString("en", { maximumFractionDigits: 3 });
}

export function limitText(kind: FindingKind, limit: number): string {
  return `${isLowerLimit(kind) ? "≥" : "≤"} ${plainNumber(limit)} ${UNITS[kind]}`;
}

/** A value that breaks `limit` gets the digits that show it. */
export function valueText(kind: FindingKind, value: number, limit?: number): string {
  const digits = [2, 3, 4].find((count) => Number(value.toFixed(count)) !== limit) ?? 2;
  return `${value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits })} ${UNITS[kind]}`;
}

/** `2:05.25` */
export function clockText(timeS: number, digits = 2): string {
  const roundedS = Number(timeS.toFixed(digits));
  return `${Math.floor(roundedS / 60)}:${(roundedS % 60).toFixed(digits).padStart(digits > 0 ? digits + 3 : 2, "0")}`;
}

export function idsText(ids: readonly number[], count = ids.length, most = LISTED_IDS): string {
  const listed = ids.slice(0, most);
  return listed.join(", ") + (count > listed.length ? ` +${plainNumber(count - listed.length)}` : "");
}
