import type { CheckResult } from "#contract/api/check-schemas.ts";
import { EXEMPTIONS } from "#contract/unchecked/exemptions.ts";
import { clockText, idsText, limitText, NOTHING, valueText } from "#engines/safety/report/markup/figures.ts";
import { exemptionsOf, limitRows, otherWarnings, worstFindings } from "#engines/safety/report/markup/result-rows.ts";
import { REPORT_STRINGS } from "#engines/safety/report/markup/strings.ts";
import { aligned, counted, plain } from "../terminal/text.ts";

const LISTED_FINDINGS = 14;
const LISTED_UNCHECKED = 8;
const strings = REPORT_STRINGS.en;

/** A check in one screen of a terminal, with the verdict last. */
export function summaryOf(result: CheckResult, more: string[][] = []): string {
  const { show, verdict, totalFindings, totalDropouts } = result;
  const ending = {
    passed: `${strings.passed}.`,
    failed: `${strings.failed}: ${counted(totalFindings, "finding")}.`,
    incomplete: `${strings.incomplete}. ${strings.incompleteWhy}`,
  }[verdict];
  const paragraphs = [
    [`${show.name}: ${counted(show.droneCount, "drone")}, ${show.durationS.toFixed(1)} s`],
    extremeLines(result),
    findingLines(result),
    uncheckedLines(result),
    ...more,
    [
      ...(totalDropouts > 0 ? [`${counted(totalDropouts, "dropout")}.`] : []),
      ...otherWarnings(result).map(({ detail }) => `Warning: ${detail}`),
    ],
    [`${ending} This is advice, not a certification.`],
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(plain).join("\n"))
    .join("\n\n");
}

function extremeLines(result: CheckResult): string[] {
  const rows = limitRows(result).flatMap(({ kind, limit, worst, count }) => {
    if (limit === undefined) return [];
    if (kind === "fence") return [[strings.fences, `${result.limits.fences.length} set`, "", "", `${count}`]];
    const value = worst ? valueText(kind, worst.value, count > 0 || worst.excuse ? limit : undefined) : NOTHING;
    const time = worst ? clockText(worst.timeS) : NOTHING;
    return [[strings.kinds[kind], limitText(kind, limit), worst?.excuse ? `${value} *` : value, time, `${count}`]];
  });
  const table = aligned([["", strings.limit, strings.worst, strings.time, strings.findings], ...rows]);
  return [...table, ...exemptionsOf(result).map((exemption) => `* ${EXEMPTIONS[exemption].detail}`)];
}

function uncheckedLines({ unchecked }: CheckResult): string[] {
  const lines = unchecked.slice(0, LISTED_UNCHECKED).map(({ detail, droneIds, droneCount, startS, endS }) => {
    const who = droneCount > 0 ? `, ${dronesText(droneIds, droneCount)}` : "";
    return `  ${clockText(startS)} to ${clockText(endS)}${who}: ${detail}`;
  });
  const rest = unchecked.length > lines.length ? [`  And ${unchecked.length - lines.length} more.`] : [];
  return lines.length > 0 ? [`${strings.unchecked}:`, ...lines, ...rest] : [];
}

function dronesText(ids: number[], count: number): string {
  return `${count === 1 ? "drone" : "drones"} ${idsText(ids, count)}`;
}

function findingLines({ findings, totalFindings }: CheckResult): string[] {
  const rows = worstFindings(findings, LISTED_FINDINGS).map((finding) => [
    [strings.kinds[finding.kind], finding.fenceName].filter(Boolean).join(": "),
    valueText(finding.kind, finding.value, finding.limit),
    `at ${clockText(finding.timeS)}`,
    dronesText(finding.droneIds, finding.droneCount),
  ]);
  return rows.length > 0
    ? [`${strings.findings}. ${strings.listed(rows.length, totalFindings)}`, ...aligned(rows)]
    : [];
}
