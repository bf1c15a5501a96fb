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

/** Goes with the verdict wherever that is shown, so that a training fleet's Go is not taken for a real one. */
export function simulationText({ notChecked }: Pick<Readiness, "notChecked">): string | undefined {
  const simulated = notChecked.find(({ code }) => code === "simulated");
  return simulated && strings().simulated(formatCount(simulated.droneIds.length));
}

/** What the counts owe to overrides. Empty if nothing. */
export function caveatText({ overriddenIds, absentIds }: Readiness): string {
  const text = strings();
  const parts = [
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

/** It names the verdict that was signed, since the fleet may have become Go only afterwards. */
export function signOffLine({ verdict, by, outdated }: SignOff): string {
  const text = strings();
  return outdated ? text.outdatedLine(signatureText(by)) : text.signedLine(verdictText(verdict), signatureText(by));
}

/** Undefined if it covers every drone that it names. */
export function coverageText({ droneIds, coveredIds }: ReasonOverride): string | undefined {
  if (coveredIds.length === droneIds.length) return undefined;
  return coveredIds.length > 0 ? strings().coversOnly(textFromIds(coveredIds)) : strings().coversNone;
}
