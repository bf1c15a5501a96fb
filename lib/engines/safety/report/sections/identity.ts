import { NOTHING } from "../markup/figures.ts";
import { html } from "../markup/html.ts";
import { facts, note, type Section, section } from "../markup/parts.ts";

export const identity: Section = ({ result: { show }, strings }) =>
  html`<div class="together">${section(
    strings.identity,
    facts([
      [strings.checksum, html`<code>${show.checksum}</code>`],
      [strings.revision, show.revision ?? NOTHING],
    ]),
    note(strings.checksumNote),
  )}</div>`;
