import { html } from "../html.ts";
import { note, type Section } from "../parts.ts";

const SIGNS = { good: "M7 12.5l3.5 3.5 6.5-7.5", bad: "M8 8l8 8m0-8l-8 8", open: "M12 6.5v7m0 3.5v.1" };

export const verdict: Section = ({ result, dropZone, simulated, words }) => {
  const { passed, totalFindings, totalDropouts, comparison } = result;
  const offPlan = comparison ? comparison.overCount + comparison.missingIds.length : 0;
  // Straying fails a simulation, but a recording's check only mentions it.
  const hasFailed = totalFindings > 0 || dropZone?.passed === false || (simulated && offPlan > 0);
  const tone = hasFailed ? "bad" : passed ? "good" : "open";
  const [title, why] = {
    good: [words.passed, words.passedWhy],
    bad: [words.failed, totalFindings > 0 && words.failedWhy(totalFindings)],
    open: [words.incomplete, words.incompleteWhy],
  }[tone];
  const lines = [
    why,
    totalDropouts > 0 && words.alsoDropouts(totalDropouts),
    offPlan > 0 && words.alsoOffPlan(offPlan),
    dropZone?.passed === false && words.drop.breached,
  ];
  return html`<div class="verdict ${tone}">
      <svg viewBox="0 0 24 24" aria-hidden="true"><circle cx="12" cy="12" r="11"/><path d="${SIGNS[tone]}"/></svg>
      <div><strong>${title}</strong>${lines.map((line) => line && html`<p>${line}</p>`)}</div>
    </div>${note(simulated ? words.simulated.advice : dropZone ? words.drop.advice : words.advice)}`;
};
