import type { Verdict } from "#contract/limits/api-enums.ts";

/** The one judgement of a check. The panel, the API, the exit code and the report all print its answer. */
export function verdictOf(check: { totalFindings: number; unchecked: readonly unknown[] }): Verdict {
  if (check.totalFindings > 0) return "failed";
  return check.unchecked.length > 0 ? "incomplete" : "passed";
}
