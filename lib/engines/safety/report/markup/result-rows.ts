import type { CheckResult, Extreme, Finding } from "#contract/api/check-schemas.ts";
import { FINDING_KINDS, type FindingKind, LIMIT_OF, MEASURES } from "#contract/limits/safety-limits.ts";
import { EXEMPTIONS, type Exemption } from "#contract/unchecked/exemptions.ts";
import { reasonMessage } from "#contract/unchecked/reasons.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";

export interface LimitRow {
  kind: FindingKind;
  /** Unset for fences when there are none. */
  limit: number | undefined;
  /** Of a kind that has no extreme, its worst finding. */
  worst: Extreme;
  count: number;
}

/** Each limit that the flight was held against. */
export function limitRows({ limits, floorM, extremes, findings, counts, comparison }: CheckResult): LimitRow[] {
  const row = (kind: FindingKind, limit: number | undefined, extreme?: Extreme): LimitRow => {
    const worst = extreme ?? findings.find((finding) => finding.kind === kind) ?? null;
    return { kind, limit, worst, count: counts[kind] };
  };
  const strayed = comparison?.worst.at(0);
  const deviation = strayed && { value: strayed.deviationM, timeS: strayed.timeS, droneIds: [strayed.droneId] };
  return [
    ...MEASURES.map((kind) => row(kind, limits[LIMIT_OF[kind]], extremes[kind])),
    row("floor", floorM),
    row("fence", limits.fences.length + counts.fence > 0 ? 0 : undefined),
    ...(comparison ? [row("deviation", comparison.maxDeviationM, deviation)] : []),
    ...(counts.dropZone > 0 ? [row("dropZone", 0)] : []),
  ];
}

/** Those that are not said already: as what was unchecked, or beside a worst value. */
export function otherWarnings({ notes, unchecked }: CheckResult): CodedMessage[] {
  const said = new Set([...unchecked.map(reasonMessage), ...Object.values(EXEMPTIONS)].map(({ code }) => code));
  return notes.filter(({ code }) => !said.has(code));
}

/** Each once, in the order of the measures. */
export function exemptionsOf({ extremes }: CheckResult): Exemption[] {
  return [...new Set(MEASURES.flatMap((measure) => extremes[measure]?.excuse ?? []))];
}

/** About five pages of a report. */
const LISTED_FINDINGS = 200;

/** The first `count`, but with room kept for each kind: a flood of fence findings must not hide a near miss. */
export function worstFindings(findings: readonly Finding[], count = LISTED_FINDINGS): Finding[] {
  const share = Math.floor(count / FINDING_KINDS.length);
  const kept = new Set(FINDING_KINDS.flatMap((kind) => findings.filter((each) => each.kind === kind).slice(0, share)));
  for (const finding of findings) if (kept.size < count) kept.add(finding);
  return findings.filter((finding) => kept.has(finding));
}
