import { html } from "../html.ts";
import { note, type Section, trouble } from "../parts.ts";

const SIGNS = { good: "M7 12.5l3.5 3.5 6.5-7.5", bad: "M8 8l8 8m0-8l-8 8", open: "M12 6.5v7m0 3.5v.1" };

export const verdict: Section = ({ result: { passed, totalFindings, totalDropouts, comparison }, dropZone, words }) => {
  const tone = passed ? "good" : totalFindings > 0 ? "bad" : "open";
  const [title, why] = {
    good: [words.passed, words.passedWhy],
    bad: [words.failed, words.failedWhy(totalFindings)],
    open: [words.incomplete, words.incompleteWhy],
  }[tone];
  const offPlan = comparison ? comparison.overCount + comparison.missingIds.length : 0;
  const lines = [
    why,
    totalDropouts > 0 && words.alsoDropouts(totalDropouts),
    offPlan > 0 && words.alsoOffPlan(offPlan),
    dropZone?.passed === false && trouble(words.drop.breached),
  ];
  return html`<div class="verdict ${tone}">
      <svg viewBox="0 0 24 24" aria-hidden="true"><circle cx="12" cy="12" r="11"/><path d="${SIGNS[tone]}"/></svg>
      <div><strong>${title}</strong>${lines.map((line) => line && html`<p>${line}</p>`)}</div>
    </div>${note(dropZone ? words.drop.advice : words.advice)}`;
};
