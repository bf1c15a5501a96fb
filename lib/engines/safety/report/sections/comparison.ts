import { chart } from "../markup/chart.ts";
import { clockText, idsText, NOTHING, plainNumber, valueText } from "../markup/figures.ts";
import { facts, type Section, section, table, trouble } from "../markup/parts.ts";

const LISTED = { deviations: 20, missingIds: 100 };

export const comparison: Section = (report) => {
  const { result, words } = report;
  if (!result.comparison) return null;
  const { planName, maxDeviationM, meanDeviationM, overCount, worst, missingIds, chart: values } = result.comparison;
  const deviationText = (deviationM: number): string => valueText("distance", deviationM, maxDeviationM);
  return section(
    report.simulated ? words.simulated.comparison : words.comparison,
    facts([
      [words.plan, planName],
      [words.meanDeviation, meanDeviationM === null ? NOTHING : valueText("distance", meanDeviationM)],
      [words.strayed(maxDeviationM), overCount > 0 ? trouble(plainNumber(overCount)) : words.none],
      [
        words.missing,
        missingIds.length > 0 ? trouble(idsText(missingIds, missingIds.length, LISTED.missingIds)) : words.none,
      ],
    ]),
    // Like altitude, it is in metres and has a ceiling.
    chart({ title: words.deviation, measure: "altitude", values, limit: maxDeviationM }, report),
    worst.length > 0 &&
      table(worst.slice(0, LISTED.deviations), [
        { title: words.droneId, cell: ({ droneId }) => droneId },
        {
          title: words.deviation,
          isNumber: true,
          cell: ({ deviationM }) =>
            deviationM > maxDeviationM ? trouble(deviationText(deviationM)) : deviationText(deviationM),
        },
        { title: words.time, isNumber: true, cell: ({ timeS }) => clockText(timeS) },
      ]),
  );
};
