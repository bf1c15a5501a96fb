import { DIFFERENCE_SPAN_S } from "#contract/limits/safety-limits.ts";
import { describeMessage } from "#contract/messages/catalog.ts";
import { EXEMPTIONS } from "#contract/unchecked/exemptions.ts";
import { leastGapCm } from "#engines/safety/ground.ts";
import { clockText, idsText, limitText, NOTHING, plainNumber, valueText } from "../markup/figures.ts";
import { exemptionsOf, limitRows } from "../markup/limit-rows.ts";
import { note, type Section, section, table, trouble } from "../markup/parts.ts";

export const extremes: Section = ({ result, strings }) => {
  const { limits } = result;
  const rows = limitRows(result).map(({ kind, limit, worst, count }) => {
    const value = worst && valueText(kind, worst.value, count > 0 || worst.excuse ? limit : undefined);
    return {
      name: strings.kinds[kind],
      limit: limit === undefined ? strings.noFences : limitText(kind, limit),
      value: value === null ? NOTHING : count > 0 ? trouble(value) : `${worst?.excuse ? "* " : ""}${value}`,
      time: worst ? clockText(worst.timeS) : NOTHING,
      ids: worst ? idsText(worst.droneIds) : NOTHING,
      count: count > 0 ? trouble(plainNumber(count)) : limit === undefined ? NOTHING : strings.none,
    };
  });
  return section(
    strings.limits,
    table(rows, [
      { title: strings.measure, cell: (row) => row.name },
      { title: strings.limit, isNumber: true, cell: (row) => row.limit },
      { title: strings.worst, isNumber: true, cell: (row) => row.value },
      { title: strings.time, isNumber: true, cell: (row) => row.time },
      { title: strings.droneIds, cell: (row) => row.ids },
      { title: strings.findings, isNumber: true, cell: (row) => row.count },
    ]),
    exemptionsOf(result).map((excuse) => note(`* ${describeMessage(EXEMPTIONS[excuse], strings.language)}`)),
    note(strings.method(limits.minNavAltitudeM, leastGapCm(limits) / 100, DIFFERENCE_SPAN_S)),
  );
};
