import { describeMessage } from "#contract/messages/catalog.ts";
import { html } from "../markup/html.ts";
import { otherWarnings } from "../markup/limit-rows.ts";
import { type Section, section } from "../markup/parts.ts";

export const warnings: Section = ({ result, strings }) => {
  const items = otherWarnings(result).map((note) => html`<li>${describeMessage(note, strings.language)}</li>`);
  return items.length === 0 ? null : section(strings.warnings, html`<ul>${items}</ul>`);
};
