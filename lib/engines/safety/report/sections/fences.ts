import { NOTHING, plainNumber } from "../markup/figures.ts";
import { type Section, section, table } from "../markup/parts.ts";

export const fences: Section = ({ result: { limits }, strings }) => {
  if (limits.fences.length === 0) return null;
  const heightText = (heightM: number | null): string =>
    heightM === null ? strings.none : `${plainNumber(heightM)} m`;
  return section(
    strings.fences,
    table(limits.fences, [
      { title: "#", cell: (_, index) => fenceLabel(index) },
      { title: strings.name, cell: ({ name }) => name || NOTHING },
      { title: strings.kind, cell: ({ kind }) => strings[kind] },
      { title: strings.floor, isNumber: true, cell: ({ floorM }) => heightText(floorM) },
      { title: strings.ceiling, isNumber: true, cell: ({ ceilingM }) => heightText(ceilingM) },
      { title: strings.corners, isNumber: true, cell: ({ pointsCm }) => plainNumber(pointsCm.length) },
    ]),
  );
};

/** What the top view and the findings call a fence. */
export function fenceLabel(index: number): string {
  return `F${index + 1}`;
}
