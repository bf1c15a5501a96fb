// The sections that say what was checked, and with what result.

import type { Verdict } from "#contract/limits/api-enums.ts";
import { DIFFERENCE_SPAN_S } from "#contract/limits/safety-limits.ts";
import type { Conditions } from "#contract/limits/simulation-conditions.ts";
import { describeMessage } from "#contract/messages/catalog.ts";
import { EXEMPTIONS } from "#contract/unchecked/exemptions.ts";
import { reasonMessage } from "#contract/unchecked/reasons.ts";
import { leastGapCm } from "#engines/safety/ground.ts";
import { clockText, idsText, limitText, NOTHING, plainNumber, valueText } from "../markup/figures.ts";
import { type Content, html } from "../markup/html.ts";
import { masthead } from "../markup/masthead.ts";
import { facts, note, type Report, type Section, section, table, trouble } from "../markup/parts.ts";
import { exemptionsOf, type LimitRow, limitRows, otherWarnings } from "../markup/result-rows.ts";
import type { ReportStrings } from "../markup/strings.ts";

export const heading: Section = ({ result: { show }, place, simulated, strings, createdAt }) =>
  html`<header>${masthead(simulated ? strings.simulated.title : strings.title)}
    <h1>${show.name}</h1>
    ${facts([
      [
        strings.subject,
        simulated ? strings.simulated.flight : show.kind === "recording" ? strings.recording : strings.plan,
      ],
      [strings.drones, plainNumber(show.droneCount)],
      [strings.duration, clockText(show.durationS, 1)],
      ...placeFacts(place, strings),
      [strings.created, `${createdAt.toISOString().slice(0, 16).replace("T", " ")} UTC`],
    ])}</header>`;

export function placeFacts(place: Report["place"], strings: ReportStrings): Array<[string, string]> {
  if (!place) return [[strings.place.title, strings.place.unknown]];
  return [
    [strings.place.latitude, `${place.latitude.toFixed(7)}°`],
    [strings.place.longitude, `${place.longitude.toFixed(7)}°`],
    [strings.place.altitude, place.altitudeM === undefined ? NOTHING : `${plainNumber(place.altitudeM)} m`],
    [strings.place.bearing, `${plainNumber(place.bearingDeg)}°`],
  ];
}

export const simulation: Section = ({ simulated, strings }) => {
  if (!simulated) return null;
  const { conditions, failures } = simulated;
  const { label, why, seed, failures: names } = strings.simulated;
  return html`<div class="simulated"><p><strong>${label}</strong> ${why}</p>${facts([
    ...conditionFacts(conditions, strings),
    [seed, `${conditions.seed}`],
    ...failures.map(({ failure, droneIds, timeS = 0 }): [string, string] => [
      names[failure],
      `${idsText(droneIds, droneIds.length)} · ${clockText(timeS)}`,
    ]),
  ])}</div>`;
};

export function conditionFacts(conditions: Conditions, { drop }: ReportStrings): Array<[name: string, value: string]> {
  return [
    [drop.airframe, drop.airframes[conditions.airframe]],
    [drop.wind, drop.windFrom(conditions.windMps, conditions.windFromDeg)],
    [drop.gusts, `+${plainNumber(conditions.gustMps)} m/s`],
    [drop.gps, `${plainNumber(conditions.gpsNoiseM)} m`],
  ];
}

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

export const unchecked: Section = ({ result, strings }) => {
  if (result.unchecked.length === 0) return null;
  return section(
    strings.unchecked,
    table(result.unchecked, [
      { title: strings.reason, cell: (reason) => describeMessage(reasonMessage(reason), strings.language) },
      { title: strings.droneIds, cell: ({ droneIds, droneCount }) => idsText(droneIds, droneCount) || strings.all },
      { title: strings.span, isNumber: true, cell: ({ startS, endS }) => `${clockText(startS)} – ${clockText(endS)}` },
    ]),
  );
};

export const extremes: Section = ({ result, strings }) => {
  const { limits } = result;
  const findingCount = ({ count, limit }: LimitRow): Content =>
    count > 0 ? trouble(plainNumber(count)) : limit === undefined ? NOTHING : strings.none;
  return section(
    strings.limits,
    table(limitRows(result), [
      { title: strings.measure, cell: ({ kind }) => strings.kinds[kind] },
      {
        title: strings.limit,
        isNumber: true,
        cell: ({ kind, limit }) => (limit === undefined ? strings.noFences : limitText(kind, limit)),
      },
      { title: strings.worst, isNumber: true, cell: worstValue },
      { title: strings.time, isNumber: true, cell: ({ worst }) => (worst ? clockText(worst.timeS) : NOTHING) },
      { title: strings.droneIds, cell: ({ worst }) => (worst ? idsText(worst.droneIds) : NOTHING) },
      { title: strings.findings, isNumber: true, cell: findingCount },
    ]),
    exemptionsOf(result).map((excuse) => note(`* ${describeMessage(EXEMPTIONS[excuse], strings.language)}`)),
    note(strings.method(limits.minNavAltitudeM, leastGapCm(limits) / 100, DIFFERENCE_SPAN_S)),
  );
};

function worstValue({ kind, limit, worst, count }: LimitRow): Content {
  if (!worst) return NOTHING;
  if (count > 0) return trouble(valueText(kind, worst.value, limit));
  return worst.excuse ? `* ${valueText(kind, worst.value, limit)}` : valueText(kind, worst.value);
}

export const warnings: Section = ({ result, strings }) => {
  const items = otherWarnings(result).map((note) => html`<li>${describeMessage(note, strings.language)}</li>`);
  return items.length === 0 ? null : section(strings.warnings, html`<ul>${items}</ul>`);
};

export const identity: Section = ({ result: { show }, strings }) =>
  html`<div class="together">${section(
    strings.identity,
    facts([
      [strings.checksum, html`<code>${show.checksum}</code>`],
      [strings.revision, show.revision ?? NOTHING],
    ]),
    note(strings.checksumNote),
  )}</div>`;
