import { NOTHING, plainNumber } from "../markup/figures.ts";
import { type Section, section, table } from "../markup/parts.ts";

export const fences: Section = ({ result: { limits }, words }) => {
  if (limits.fences.length === 0) return null;
  const heightText = (heightM: number | null): string => (heightM === null ? words.none : `${plainNumber(heightM)} m`);
  return section(
    words.fences,
    table(limits.fences, [
      { title: "#", cell: (_, index) => fenceLabel(index) },
      { title: words.name, cell: ({ name }) => name || NOTHING },
      { title: words.kind, cell: ({ kind }) => words[kind] },
      { title: words.floor, isNumber: true, cell: ({ floorM }) => heightText(floorM) },
      { title: words.ceiling, isNumber: true, cell: ({ ceilingM }) => heightText(ceilingM) },
      { title: words.corners, isNumber: true, cell: ({ pointsCm }) => plainNumber(pointsCm.length) },
    ]),
  );
};

/** What the top view and the findings call a fence. */
export function fenceLabel(index: number): string {
  return `F${index + 1}`;
}
