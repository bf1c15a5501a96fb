import type { Verdict } from "#contract/limits/api-enums.ts";
import { html } from "../markup/html.ts";
import { note, type Section } from "../markup/parts.ts";

const SIGNS: Record<Verdict, string> = {
  passed: "M7 12.5l3.5 3.5 6.5-7.5",
  failed: "M8 8l8 8m0-8l-8 8",
  incomplete: "M12 6.5v7m0 3.5v.1",
};

export const verdict: Section = ({ result, dropZone, simulated, strings }) => {
  const { verdict, totalFindings, unchecked, counts } = result;
  const lines = [
    { passed: strings.passedWhy, failed: strings.failedWhy(totalFindings), incomplete: strings.incompleteWhy }[verdict],
    counts.dropZone > 0 && strings.drop.breached,
    verdict === "failed" && unchecked.length > 0 && strings.alsoUnchecked,
  ];
  return html`<div class="verdict ${verdict}">
      <svg viewBox="0 0 24 24" aria-hidden="true"><circle cx="12" cy="12" r="11"/><path d="${SIGNS[verdict]}"/></svg>
      <div><strong>${strings[verdict]}</strong>${lines.map((line) => line && html`<p>${line}</p>`)}</div>
    </div>${note(simulated ? strings.simulated.advice : dropZone ? strings.drop.advice : strings.advice)}`;
};
