import type { Finding } from "#contract/api/check-schemas.ts";
import { clockText, idsText, limitText, valueText } from "../markup/figures.ts";
import { html } from "../markup/html.ts";
import { note, type Section, section, table } from "../markup/parts.ts";
import { worstFindings } from "../markup/worst-findings.ts";
import { fenceLabel } from "./fences.ts";

/** About five pages. */
export const LISTED_FINDINGS = 200;

export const findings: Section = ({ result, words }) => {
  const listed = worstFindings(result.findings, LISTED_FINDINGS);
  if (listed.length === 0) return section(words.findings, html`<p>${words.noFindings}</p>`);
  const subjectOf = ({ kind, fence, fenceName }: Finding): string =>
    [words.kinds[kind], fence !== undefined && fenceLabel(fence), fenceName].filter(Boolean).join(" ");
  return section(
    words.findings,
    note(`${words.listed(listed.length, result.totalFindings)} ${words.findingsNote}`),
    table(listed, [
      { title: "#", isNumber: true, cell: (_, index) => index + 1 },
      { title: words.measure, cell: subjectOf },
      { title: words.droneIds, cell: ({ droneIds, droneCount }) => idsText(droneIds, droneCount) },
      { title: words.worst, isNumber: true, cell: ({ kind, value, limit }) => valueText(kind, value, limit) },
      { title: words.limit, isNumber: true, cell: ({ kind, limit }) => limitText(kind, limit) },
      { title: words.time, isNumber: true, cell: ({ timeS }) => clockText(timeS) },
      { title: words.span, isNumber: true, cell: ({ startS, endS }) => `${clockText(startS)} – ${clockText(endS)}` },
    ]),
  );
};
