import type { CheckResult } from "../../lib/api/check-schemas.ts";
import { LIMIT_OF, MEASURES } from "../../lib/safety/limits.ts";
import { clockText, idsText, limitText, NOTHING, valueText } from "../../lib/safety/report/figures.ts";
import { WORDS } from "../../lib/safety/report/words.ts";
import { worstFindings } from "../../lib/safety/report/worst-findings.ts";
import { aligned, counted, plain } from "../terminal-text.ts";

const LISTED_FINDINGS = 14;
const words = WORDS.en;

/** A check in one screen of a terminal, with the verdict last. */
export function summaryOf(result: CheckResult, more: string[][] = [], otherFaults: string[] = []): string {
  const { show, passed, totalFindings, totalDropouts, warnings } = result;
  const faults = [...(totalFindings > 0 ? [counted(totalFindings, "finding")] : []), ...otherFaults];
  const verdict = passed
    ? `${words.passed}.`
    : faults.length > 0
      ? `${words.failed}: ${faults.join("; ")}.`
      : `${words.incomplete}. ${words.incompleteWhy}`;
  const paragraphs = [
    [`${show.name}: ${counted(show.droneCount, "drone")}, ${show.durationS.toFixed(1)} s`],
    extremeLines(result),
    findingLines(result),
    ...more,
    [
      ...(totalDropouts > 0 ? [`${counted(totalDropouts, "dropout")}.`] : []),
      ...warnings.map((text) => `Warning: ${text}`),
    ],
    [`${verdict} This is advice, not a certification.`],
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(plain).join("\n"))
    .join("\n\n");
}

function extremeLines({ limits, extremes, counts }: CheckResult): string[] {
  const rows = MEASURES.map((measure) => {
    const worst = extremes[measure];
    const limit = limits[LIMIT_OF[measure]];
    const value = worst ? valueText(measure, worst.value, counts[measure] > 0 ? limit : undefined) : NOTHING;
    const time = worst ? clockText(worst.timeS) : NOTHING;
    return [words.kinds[measure], limitText(measure, limit), value, time, `${counts[measure]}`];
  });
  if (limits.fences.length > 0) rows.push([words.fences, `${limits.fences.length} set`, "", "", `${counts.fence}`]);
  return aligned([["", words.limit, words.worst, words.time, words.findings], ...rows]);
}

function findingLines({ findings, totalFindings }: CheckResult): string[] {
  const rows = worstFindings(findings, LISTED_FINDINGS).map(({ kind, value, limit, timeS, droneIds, droneCount }) => [
    words.kinds[kind],
    valueText(kind, value, limit),
    `at ${clockText(timeS)}`,
    `${droneCount === 1 ? "drone" : "drones"} ${idsText(droneIds, droneCount)}`,
  ]);
  return rows.length > 0 ? [`${words.findings}. ${words.listed(rows.length, totalFindings)}`, ...aligned(rows)] : [];
}
