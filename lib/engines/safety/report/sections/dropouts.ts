import { clockText, NOTHING } from "../markup/figures.ts";
import { html } from "../markup/html.ts";
import { note, type Section, section, table, trouble } from "../markup/parts.ts";

const LISTED_DROPOUTS = 200;

export const dropouts: Section = ({ result, strings }) => {
  if (result.show.kind !== "recording") return null;
  if (result.totalDropouts === 0) return section(strings.dropouts, html`<p>${strings.noDropouts}</p>`);
  const listed = result.dropouts.slice(0, LISTED_DROPOUTS);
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
