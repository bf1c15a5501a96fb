// What the panel and the printed sheet both say, in the present language.
import type {
  Readiness,
  ReadinessReason,
  ReasonOverride,
  Signature,
  SignOff,
} from "#contract/api/readiness-schemas.ts";
import {
  describeReadinessReason,
  READINESS_VERDICT_LABELS,
  readinessReasonOf,
} from "#contract/health/readiness-reasons.ts";
import { formatDateTime } from "#ui/language/date-time.ts";
import { textFromIds } from "#ui/language/id-ranges.ts";
import { formatCount } from "#ui/language/quantities.ts";
import { language } from "#ui/language/strings.ts";
import { strings as checkStrings } from "../check/strings.ts";
import { strings } from "./strings.ts";

export function verdictText(verdict: Readiness["verdict"]): string {
  return READINESS_VERDICT_LABELS[verdict][language.value];
}

/** Like "490 ready, 10 not". */
export function countsText({ ready, notReady, unknown }: Readiness["counts"]): string {
  return strings().counts(formatCount(ready), formatCount(notReady), unknown > 0 ? formatCount(unknown) : undefined);
}

export function sparesText({ spares: { readyIds, notReadyIds, unknownIds } }: Readiness): string | undefined {
  const counts = { ready: readyIds.length, notReady: notReadyIds.length, unknown: unknownIds.length };
  return Object.values(counts).some((count) => count > 0) ? countsText(counts) : undefined;
}

/** What the counts owe to overrides, or to aircraft that are not real. Empty if nothing. */
export function caveatText({ overriddenIds, absentIds, notChecked }: Readiness): string {
  const text = strings();
  const simulated = notChecked.find(({ code }) => code === "simulated");
  const parts = [
    simulated && text.simulated(formatCount(simulated.droneIds.length)),
    overriddenIds.length > 0 && text.readyByOverride(formatCount(overriddenIds.length)),
    absentIds.length > 0 && text.flownEmpty(formatCount(absentIds.length)),
  ];
  return parts.filter(Boolean).join(" · ");
}

export function labelOf(code: string): string {
  return readinessReasonOf(code).label[language.value];
}

export function detailOf(reason: ReadinessReason): string {
  return describeReadinessReason(reason, language.value);
}

export function showVerdictText({ verdict }: NonNullable<Readiness["show"]>): string {
  return { ...checkStrings().verdicts, ...strings().showVerdicts }[verdict];
}

export function signatureText({ name, time }: Signature): string {
  return `${name} · ${formatDateTime(time)}`;
}

export function signedText({ verdict, counts }: SignOff): string {
  return strings().signedAs(verdictText(verdict), countsText(counts));
}

/** Undefined if it covers every drone that it names. */
export function coverageText({ droneIds, coveredIds }: ReasonOverride): string | undefined {
  if (coveredIds.length === droneIds.length) return undefined;
  return coveredIds.length > 0 ? strings().coversOnly(textFromIds(coveredIds)) : strings().coversNone;
}
