import { NOTHING } from "../markup/figures.ts";
import { html } from "../markup/html.ts";
import { facts, note, type Section, section } from "../markup/parts.ts";

export const identity: Section = ({ result: { show }, words }) =>
  html`<div class="together">${section(
    words.identity,
    facts([
      [words.checksum, html`<code>${show.checksum}</code>`],
      [words.revision, show.revision ?? NOTHING],
    ]),
    note(words.checksumNote),
  )}</div>`;
