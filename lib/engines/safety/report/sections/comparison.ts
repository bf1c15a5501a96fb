import { chart } from "../markup/chart.ts";
import { clockText, idsText, NOTHING, plainNumber, valueText } from "../markup/figures.ts";
import { facts, type Section, section, table, trouble } from "../markup/parts.ts";

const LISTED = { deviations: 20, missingIds: 100 };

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
    chart({ title: strings.deviation, measure: "altitude", values, limit: maxDeviationM }, report),
    worst.length > 0 &&
      table(worst.slice(0, LISTED.deviations), [
        { title: strings.droneId, cell: ({ droneId }) => droneId },
        {
          title: strings.deviation,
          isNumber: true,
          cell: ({ deviationM }) =>
            deviationM > maxDeviationM ? trouble(deviationText(deviationM)) : deviationText(deviationM),
        },
        { title: strings.time, isNumber: true, cell: ({ timeS }) => clockText(timeS) },
      ]),
  );
};
