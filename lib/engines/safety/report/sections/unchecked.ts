import { describeMessage } from "#contract/messages/catalog.ts";
import { reasonMessage } from "#contract/unchecked/reasons.ts";
import { clockText, idsText } from "../markup/figures.ts";
import { type Section, section, table } from "../markup/parts.ts";

export const unchecked: Section = ({ result, strings }) => {
  if (result.unchecked.length === 0) return null;
  return section(
    strings.unchecked,
    table(result.unchecked, [
      { title: strings.reason, cell: (reason) => describeMessage(reasonMessage(reason), strings.language) },
      { title: strings.droneIds, cell: ({ droneIds, droneCount }) => idsText(droneIds, droneCount) || strings.all },
      { title: strings.span, isNumber: true, cell: ({ startS, endS }) => `${clockText(startS)} – ${clockText(endS)}` },
    ]),
  );
};
