// The sections that follow the flight through time.

import type { Finding } from "#contract/api/check-schemas.ts";
import { LIMIT_OF, MEASURES } from "#contract/limits/safety-limits.ts";
import { chart } from "../markup/chart.ts";
import { clockText, idsText, limitText, NOTHING, plainNumber, valueText } from "../markup/figures.ts";
import { html } from "../markup/html.ts";
import { facts, note, type Section, section, table, trouble } from "../markup/parts.ts";
import { worstFindings } from "../markup/result-rows.ts";
import { fenceLabel } from "./maps.ts";

const LISTED = { deviations: 20, missingIds: 100, dropouts: 200 };

export const charts: Section = (report) => {
  const { result, strings } = report;
  const figures = MEASURES.map((measure) => {
    const limit = result.limits[LIMIT_OF[measure]];
    return chart({ title: strings.kinds[measure], measure, values: result.charts[measure], limit }, report);
  });
  return section(strings.charts, note(strings.chartsNote(result.charts.stepS)), figures);
};

export const comparison: Section = (report) => {
  const { result, strings } = report;
  if (!result.comparison) return null;
  const { planName, maxDeviationM, meanDeviationM, overCount, worst, missingIds, chart: values } = result.comparison;
  const deviationText = (deviationM: number): string => valueText("distance", deviationM, maxDeviationM);
  return section(
    report.simulated ? strings.simulated.comparison : strings.comparison,
    facts([
      [strings.plan, planName],
      [strings.meanDeviation, meanDeviationM === null ? NOTHING : valueText("distance", meanDeviationM)],
      [strings.strayed(maxDeviationM), overCount > 0 ? trouble(plainNumber(overCount)) : strings.none],
      [
        strings.missing,
        missingIds.length > 0 ? trouble(idsText(missingIds, missingIds.length, LISTED.missingIds)) : strings.none,
      ],
    ]),
    // Like altitude, it is in metres and has a ceiling.
    chart({ title: strings.kinds.deviation, measure: "altitude", values, limit: maxDeviationM }, report),
    worst.length > 0 &&
      table(worst.slice(0, LISTED.deviations), [
        { title: strings.droneId, cell: ({ droneId }) => droneId },
        {
          title: strings.kinds.deviation,
          isNumber: true,
          cell: ({ deviationM }) =>
            deviationM > maxDeviationM ? trouble(deviationText(deviationM)) : deviationText(deviationM),
        },
        { title: strings.time, isNumber: true, cell: ({ timeS }) => clockText(timeS) },
      ]),
  );
};

export const dropouts: Section = ({ result, strings }) => {
  if (result.show.kind !== "recording") return null;
  if (result.totalDropouts === 0) return section(strings.dropouts, html`<p>${strings.noDropouts}</p>`);
  const listed = result.dropouts.slice(0, LISTED.dropouts);
  return section(
    strings.dropouts,
    listed.length < result.totalDropouts && note(strings.firstOf(listed.length, result.totalDropouts)),
    table(listed, [
      { title: strings.droneId, cell: ({ droneId }) => droneId },
      { title: strings.lost, isNumber: true, cell: ({ startS }) => clockText(startS) },
      {
        title: strings.back,
        isNumber: true,
        cell: ({ endS }) => (endS === null ? trouble(strings.never) : clockText(endS)),
      },
      {
        title: strings.gap,
        isNumber: true,
        cell: ({ startS, endS }) => (endS === null ? NOTHING : `${(endS - startS).toFixed(1)} s`),
      },
    ]),
  );
};

export const findings: Section = ({ result, strings }) => {
  const listed = worstFindings(result.findings);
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
