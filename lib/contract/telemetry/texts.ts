// What aircraft say in words.

/** By MAVLink's number for each. Skybrush Server's five have the same words. */
export const TEXT_SEVERITIES = [
  "emergency",
  "alert",
  "critical",
  "error",
  "warning",
  "notice",
  "info",
  "debug",
] as const;
export type TextSeverity = (typeof TEXT_SEVERITIES)[number];

/** A longer text is cut, and ends in `…`. */
export const MAX_TEXT_LENGTH = 500;

/** A number that MAVLink does not define is not passed off as harmless. */
export function textSeverityOf(code: number): TextSeverity {
  return TEXT_SEVERITIES[code] ?? "error";
}
