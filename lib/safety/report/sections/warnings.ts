import { html } from "../html.ts";
import { otherWarnings } from "../limit-rows.ts";
import { type Section, section } from "../parts.ts";

export const warnings: Section = ({ result, words }) => {
  const items = otherWarnings(result).map((text) => html`<li>${text}</li>`);
  return items.length === 0 ? null : section(words.warnings, html`<ul lang="en">${items}</ul>`);
};
