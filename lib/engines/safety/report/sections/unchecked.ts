import { describeMessage } from "#contract/messages/catalog.ts";
import { reasonMessage } from "#contract/unchecked/reasons.ts";
import { clockText, idsText } from "../markup/figures.ts";
import { type Section, section, table } from "../markup/parts.ts";

export const unchecked: Section = ({ result, words }) => {
  if (result.unchecked.length === 0) return null;
  return section(
    words.unchecked,
    table(result.unchecked, [
      { title: words.reason, cell: (reason) => describeMessage(reasonMessage(reason), words.language) },
      { title: words.droneIds, cell: ({ droneIds, droneCount }) => idsText(droneIds, droneCount) || words.all },
      { title: words.span, isNumber: true, cell: ({ startS, endS }) => `${clockText(startS)} – ${clockText(endS)}` },
    ]),
  );
};
