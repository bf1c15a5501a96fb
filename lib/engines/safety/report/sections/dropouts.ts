import { clockText, NOTHING } from "../markup/figures.ts";
import { html } from "../markup/html.ts";
import { note, type Section, section, table, trouble } from "../markup/parts.ts";

const LISTED_DROPOUTS = 200;

export const dropouts: Section = ({ result, words }) => {
  if (result.show.kind !== "recording") return null;
  if (result.totalDropouts === 0) return section(words.dropouts, html`<p>${words.noDropouts}</p>`);
  const listed = result.dropouts.slice(0, LISTED_DROPOUTS);
  return section(
    words.dropouts,
    listed.length < result.totalDropouts && note(words.firstOf(listed.length, result.totalDropouts)),
    table(listed, [
      { title: words.droneId, cell: ({ droneId }) => droneId },
      { title: words.lost, isNumber: true, cell: ({ startS }) => clockText(startS) },
      {
        title: words.back,
        isNumber: true,
        cell: ({ endS }) => (endS === null ? trouble(words.never) : clockText(endS)),
      },
      {
        title: words.gap,
        isNumber: true,
        cell: ({ startS, endS }) => (endS === null ? NOTHING : `${(endS - startS).toFixed(1)} s`),
      },
    ]),
  );
};
