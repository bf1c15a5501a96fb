import type { CheckResult, Extreme } from "#contract/api/check-schemas.ts";
import { type FindingKind, LIMIT_OF, MEASURES } from "#contract/limits/safety-limits.ts";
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
  const row = (kind: FindingKind, limit: number | undefined, worst?: Extreme): LimitRow => {
    return {
      kind,
      limit,
      worst: worst ?? findings.find((finding) => finding.kind === kind) ?? null,
      count: counts[kind],
    };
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
