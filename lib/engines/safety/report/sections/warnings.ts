import { html } from "../markup/html.ts";
import { otherWarnings } from "../markup/limit-rows.ts";
import { type Section, section } from "../markup/parts.ts";

export const warnings: Section = ({ result, words }) => {
  const items = otherWarnings(result).map((text) => html`<li>${text}</li>`);
  return items.length === 0 ? null : section(words.warnings, html`<ul lang="en">${items}</ul>`);
};
