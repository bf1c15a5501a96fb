// The reasons of an aircraft's health, by code. Their words are with the messages, some of which quote them.
import { REASONS, type Reason } from "../messages/health-reasons.ts";

export * from "../messages/health-reasons.ts";

export type ReasonCode = keyof typeof REASONS;
/** The worst first. */
export const REASON_CODES = Object.keys(REASONS) as ReasonCode[];

/** A code from a newer version is shown as it is, and counts as a warning. */
export function reasonOf(code: string): Reason {
  if (Object.hasOwn(REASONS, code)) return REASONS[code as ReasonCode];
  return { severity: "warning", label: { en: code, zh: code }, detail: { en: code, zh: code } };
}
