import { DIFFERENCE_SPAN_S, FINDING_KINDS, LIMIT_OF } from "../../limits.ts";
import { clockText, idsText, limitText, NOTHING, plainNumber, valueText } from "../figures.ts";
import { note, type Section, section, table, trouble } from "../parts.ts";

export const extremes: Section = ({ result, words }) => {
  const { limits, counts, findings } = result;
  const rows = FINDING_KINDS.map((kind) => {
    const isFence = kind === "fence";
    const limit = isFence ? 0 : limits[LIMIT_OF[kind]];
    const worst = isFence ? findings.find((finding) => finding.kind === kind) : result.extremes[kind];
    const isUnset = isFence && limits.fences.length === 0;
    const flagged = counts[kind] > 0 ? trouble : String;
    return {
      name: words.kinds[kind],
      limit: isUnset ? words.noFences : limitText(kind, limit),
      value: worst ? flagged(valueText(kind, worst.value, counts[kind] > 0 ? limit : undefined)) : NOTHING,
      time: worst ? clockText(worst.timeS) : NOTHING,
      ids: worst ? idsText(worst.droneIds) : NOTHING,
      count: counts[kind] > 0 ? trouble(plainNumber(counts[kind])) : isUnset ? NOTHING : words.none,
    };
  });
  return section(
    words.limits,
    table(rows, [
      { title: words.measure, cell: (row) => row.name },
      { title: words.limit, isNumber: true, cell: (row) => row.limit },
      { title: words.worst, isNumber: true, cell: (row) => row.value },
      { title: words.time, isNumber: true, cell: (row) => row.time },
      { title: words.droneIds, cell: (row) => row.ids },
      { title: words.findings, isNumber: true, cell: (row) => row.count },
    ]),
    note(words.method(limits.minNavAltitudeM, DIFFERENCE_SPAN_S)),
  );
};
