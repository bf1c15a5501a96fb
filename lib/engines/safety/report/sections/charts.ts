import { LIMIT_OF, MEASURES } from "#contract/limits/safety-limits.ts";
import { chart } from "../markup/chart.ts";
import { note, type Section, section } from "../markup/parts.ts";

export const charts: Section = (report) => {
  const { result, strings } = report;
  const figures = MEASURES.map((measure) => {
    const limit = result.limits[LIMIT_OF[measure]];
    return chart({ title: strings.kinds[measure], measure, values: result.charts[measure], limit }, report);
  });
  return section(strings.charts, note(strings.chartsNote(result.charts.stepS)), figures);
};
