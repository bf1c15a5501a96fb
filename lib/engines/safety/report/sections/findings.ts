import type { Finding } from "#contract/api/check-schemas.ts";
import { clockText, idsText, limitText, valueText } from "../markup/figures.ts";
import { html } from "../markup/html.ts";
import { note, type Section, section, table } from "../markup/parts.ts";
import { worstFindings } from "../markup/worst-findings.ts";
import { fenceLabel } from "./fences.ts";

/** About five pages. */
export const LISTED_FINDINGS = 200;

export const findings: Section = ({ result, strings }) => {
  const listed = worstFindings(result.findings, LISTED_FINDINGS);
  if (listed.length === 0) return section(strings.findings, html`<p>${strings.noFindings}</p>`);
  const subjectOf = ({ kind, fence, fenceName }: Finding): string =>
    [strings.kinds[kind], fence !== undefined && fenceLabel(fence), fenceName].filter(Boolean).join(" ");
  return section(
    strings.findings,
    note(`${strings.listed(listed.length, result.totalFindings)} ${strings.findingsNote}`),
    table(listed, [
      { title: "#", isNumber: true, cell: (_, index) => index + 1 },
      { title: strings.measure, cell: subjectOf },
      { title: strings.droneIds, cell: ({ droneIds, droneCount }) => idsText(droneIds, droneCount) },
      { title: strings.worst, isNumber: true, cell: ({ kind, value, limit }) => valueText(kind, value, limit) },
      { title: strings.limit, isNumber: true, cell: ({ kind, limit }) => limitText(kind, limit) },
      { title: strings.time, isNumber: true, cell: ({ timeS }) => clockText(timeS) },
      { title: strings.span, isNumber: true, cell: ({ startS, endS }) => `${clockText(startS)} – ${clockText(endS)}` },
    ]),
  );
};
