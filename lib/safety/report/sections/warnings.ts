import { html } from "../html.ts";
import { type Section, section } from "../parts.ts";

export const warnings: Section = ({ result, words }) =>
  result.warnings.length === 0
    ? null
    : section(words.warnings, html`<ul lang="en">${result.warnings.map((text) => html`<li>${text}</li>`)}</ul>`);
