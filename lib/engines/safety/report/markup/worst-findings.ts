import type { Finding } from "#contract/api/check-schemas.ts";
import { FINDING_KINDS } from "#contract/limits/safety-limits.ts";

/** The first `count`, but with room kept for each kind: a flood of fence findings must not hide a near miss. */
export function worstFindings(findings: readonly Finding[], count: number): Finding[] {
  const share = Math.floor(count / FINDING_KINDS.length);
  const kept = new Set(FINDING_KINDS.flatMap((kind) => findings.filter((each) => each.kind === kind).slice(0, share)));
  for (const finding of findings) if (kept.size < count) kept.add(finding);
  return findings.filter((finding) => kept.has(finding));
}
