import type { FlightEvents } from "#contract/api/event-schemas.ts";
import type { DroneSeries } from "#contract/api/review-schemas.ts";
import { describeMessage } from "#contract/messages/catalog.ts";
import { formatIdRanges } from "#core/drones/id-ranges.ts";
import { clockText, NOTHING, plainNumber } from "#engines/safety/report/markup/figures.ts";
import { type Content, Html, html } from "#engines/safety/report/markup/html.ts";
import { masthead } from "#engines/safety/report/markup/masthead.ts";
import { type Column, facts, note, section, table, trouble } from "#engines/safety/report/markup/parts.ts";
import { REPORT_STRINGS } from "#engines/safety/report/markup/strings.ts";
import { pageOf } from "#engines/safety/report/page.ts";
import { planTimeAt } from "#model/shows/clock-marks.ts";
import { type EventRow, eventRows, troublesOf, whereaboutsOf } from "../drone-page/drone-facts.ts";
import { PLOT_NAMES, plotOf } from "../drone-page/plots.ts";
import { PAGE_STRINGS } from "../drone-page/strings.ts";
import { pathMap, plots, qrCode } from "./figures.ts";
import type { Incident } from "./incident.ts";
import { INCIDENT_STRINGS } from "./strings.ts";

const STYLE = new Html(`
h3 { margin: 12px 0 4px; font-size: 10pt; break-after: avoid; }
.drone { break-before: page; }
.drone figure { margin: 0; }
.notes { min-height: 1.45em; margin: 0; white-space: pre-wrap; overflow-wrap: anywhere; }
.timed .number { width: 1%; }
.place { display: grid; grid-template-columns: 50mm 1fr auto; gap: 0 6mm; align-items: start; break-inside: avoid; }
.qr-code { width: 36mm; margin-top: 12px; }
.own, .logged, .planned, .median { fill: none; stroke-linejoin: round; }
.own { stroke: var(--accent); stroke-width: 1.6; stroke-linecap: round; }
.logged { stroke: #7b2fa8; stroke-width: 2; stroke-dasharray: 0.1 3.5; stroke-linecap: round; }
.planned { stroke: var(--ink); stroke-dasharray: 5 3; }
.median { stroke: #7d8797; stroke-width: 0.8; }
.spread { fill: #18212f1f; }
`);

/** Chosen drones over a span of a recording, as one HTML page that needs nothing else. */
export function incidentReportOf(incident: Incident): string {
  const { recording, language, drones, commands, stageEvents } = incident;
  const strings = INCIDENT_STRINGS[language];
  const body = [
    heading(incident),
    notes(incident),
    findings(incident),
    unknowns(incident),
    signOff(incident),
    section(strings.commands, events(commands, incident)),
    section(strings.stage, events(stageEvents, incident)),
    identity(incident),
    drones.map((drone) => dronePage(drone, incident)),
  ];
  return pageOf(
    { tag: REPORT_STRINGS[language].tag, title: `${recording.name} – ${strings.title}`, style: STYLE },
    body,
  );
}

function heading({ recording, language, drones, unusual, spanS, createdAt }: Incident): Html {
  const [strings, shared] = [INCIDENT_STRINGS[language], REPORT_STRINGS[language]];
  const { name, startedAtMs, plan, isSimulated } = recording;
  const ids = formatIdRanges(drones.map(({ series }) => series.id)).replaceAll(",", ", ");
  const inUtc = startedAtMs !== undefined && spanS.map((timeS) => utcText(startedAtMs + timeS * 1000).slice(0, 19));
  return html`<header>${masthead(strings.title)}<h1>${name}</h1>
    ${facts([
      [strings.drones, strings.ofFleet(ids, unusual.droneCount)],
      [strings.span, spanS.map((timeS) => clockText(timeS, 1)).join(" – ")],
      [strings.spanUtc, inUtc ? inUtc.join(" – ") : NOTHING],
      [strings.plan, plan?.name ?? NOTHING],
      [shared.created, `${utcText(createdAt.getTime()).slice(0, 16)} UTC`],
    ])}</header>
    ${isSimulated && html`<div class="simulated"><p><strong>${shared.simulated.label}</strong> ${strings.simulated}</p></div>`}`;
}

function notes({ notes, language }: Incident): Html {
  const strings = INCIDENT_STRINGS[language];
  if (!notes.trim()) return section(strings.notes, note(strings.noNotes));
  const lines = notes.trimEnd().split(/\r\n?|\n/);
  return section(
    strings.notes,
    lines.map((line) => html`<p class="notes">${line}</p>`),
    note(strings.notesAreOwn),
  );
}

function findings(incident: Incident): Html {
  const { drones, unusual, language, spanS } = incident;
  const strings = INCIDENT_STRINGS[language];
  const lists = drones.map(({ series: { id, name } }) => {
    const rows = troublesOf(unusual, id).map((found): EventRow => {
      const [{ timeS }, text] = [found, describeMessage(found, language)];
      const isInSpan = timeS >= spanS[0] && timeS <= spanS[1];
      return { timeS, text: isInSpan ? text : strings.outsideSpan(text), isTrouble: found.severity === "error" };
    });
    rows.sort((a, b) => a.timeS - b.timeS);
    return html`<h3>${PAGE_STRINGS[language].drone(id, name)}</h3>${rows.length > 0 ? timed(rows, incident) : html`<p>${strings.noFinding}</p>`}`;
  });
  return section(strings.findings, note(strings.findingsScope), lists);
}

function unknowns({ drones, unusual, recording, language }: Incident): Html {
  const [strings, page] = [INCIDENT_STRINGS[language], PAGE_STRINGS[language]];
  const messages = [...unusual.notJudged, ...drones.flatMap(({ series }) => series.notes)];
  const texts = [
    unusual.isRecording && strings.stillRecording,
    recording.startedAtMs === undefined && strings.noDate,
    ...new Set(messages.map((message) => describeMessage(message, language))),
    ...drones.map(({ series }) => {
      const lacking = PLOT_NAMES.filter((name) => !plotOf(series, name)).map((name) => page.plots[name]);
      return lacking.length > 0 && strings.noValuesOf(page.drone(series.id, series.name), lacking);
    }),
  ].filter((text) => text !== false);
  const list = html`<ul>${texts.map((text) => html`<li>${text}</li>`)}</ul>`;
  return section(page.notKnown, texts.length > 0 ? list : html`<p>${strings.nothingLacking}</p>`);
}

function signOff(incident: Incident): Html {
  const { preflight, language } = incident;
  const strings = INCIDENT_STRINGS[language];
  const isSigned = preflight.events.some(({ code, params }) => code === "signOff" && Number(params.status) < 400);
  return section(
    strings.signOff,
    !isSigned && preflight.leftOut === 0 && html`<p>${strings.noSignOff}</p>`,
    (preflight.events.length > 0 || preflight.leftOut > 0 || !preflight.areRecorded) && events(preflight, incident),
  );
}

function identity({ recording, language }: Incident): Html {
  const strings = INCIDENT_STRINGS[language];
  const { id, startedAtMs, anchors, checksum } = recording;
  const places = anchors.map(({ fromS, anchor }, at): [string, Content] => [
    at === 0 ? strings.anchor : strings.anchorFrom(clockText(fromS, 1)),
    anchor
      ? `${anchor.latitude.toFixed(7)}, ${anchor.longitude.toFixed(7)}, ${plainNumber(anchor.altitudeM)} m`
      : NOTHING,
  ]);
  const pairs = facts([
    [strings.id, html`<code>${id}</code>`],
    [strings.began, startedAtMs === undefined ? NOTHING : `${utcText(startedAtMs)} UTC`],
    ...places,
    [REPORT_STRINGS[language].checksum, checksum ? html`<code>${checksum}</code>` : NOTHING],
  ]);
  return html`<div class="together">${section(strings.identity, pairs, note(strings.advice))}</div>`;
}

function dronePage({ series, events: own }: Incident["drones"][number], incident: Incident): Html {
  const strings = PAGE_STRINGS[incident.language];
  return html`<div class="drone">${section(
    strings.drone(series.id, series.name),
    place(series, incident),
    plots(series, incident),
    note(INCIDENT_STRINGS[incident.language].axis),
    html`<h3>${strings.events} · ${strings.drone(series.id, series.name)}</h3>`,
    events(own, incident, series.fromLog),
  )}</div>`;
}

function place(drone: DroneSeries, incident: Incident): Html {
  const { language, recording } = incident;
  const strings = PAGE_STRINGS[language];
  const [last, { nearest }] = [whereaboutsOf(drone, language), drone];
  const when = (timeS: number): string =>
    clockText(timeS, 1) +
    (recording.startedAtMs === undefined ? "" : ` · ${utcText(recording.startedAtMs + timeS * 1000).slice(0, 21)} UTC`);
  const position = last
    ? html`<p>${last.onEarth ? html`<strong>${last.onEarth.coordinates}</strong>` : strings.notOnEarth}<br>${last.onStage}</p>
      <p>${when(last.timeS)}<br>${last.age}<br>${last.isAirborne ? trouble(last.state) : last.state}</p>
      ${last.onEarth ? note(strings.datum) : null}`
    : note(strings.noPosition);
  return html`<div class="place"><div><h3>${strings.path}</h3>${pathMap(drone, incident)}</div>
    <div><h3>${strings.lastKnown}</h3>${position}<h3>${strings.nearest}</h3>
      <p>${nearest ? `${strings.pass(nearest.distanceM, nearest.id)} · ${when(nearest.timeS)}` : strings.noPass}</p></div>
    ${last?.onEarth ? qrCode(last.onEarth.uri, strings.qrCode) : null}</div>`;
}

function events(list: FlightEvents, incident: Incident, fromLog?: DroneSeries["fromLog"]): Content {
  const strings = PAGE_STRINGS[incident.language];
  const rows = eventRows(list.events, incident.language, fromLog);
  return [
    rows.length > 0 && timed(rows, incident),
    rows.length === 0 && list.areRecorded && list.leftOut === 0 && note(strings.noEvents),
    !list.areRecorded && note(strings.eventsNotRecorded),
    list.leftOut > 0 && note(strings.eventsLeftOut(list.leftOut)),
  ];
}

function timed(rows: EventRow[], { recording: { startedAtMs, plan }, language }: Incident): Html {
  const strings = INCIDENT_STRINGS[language];
  const clock = (title: string, textAt: (timeS: number) => string): Column<EventRow> => {
    return { title, isNumber: true, cell: ({ timeS }) => textAt(timeS) };
  };
  const showTimeAt = (timeS: number): string => {
    const showS = planTimeAt(plan?.marks ?? [], timeS) ?? -1;
    return showS < 0 ? NOTHING : clockText(showS, 1);
  };
  return html`<div class="timed">${table(rows, [
    clock(strings.time, (timeS) => clockText(timeS, 1)),
    ...(plan ? [clock(strings.showTime, showTimeAt)] : []),
    ...(startedAtMs === undefined ? [] : [clock("UTC", (timeS) => utcText(startedAtMs + timeS * 1000).slice(11, 21))]),
    { title: strings.what, cell: ({ text, isTrouble }) => (isTrouble ? trouble(text) : text) },
  ])}</div>`;
}

/** Like `2026-03-14 21:05:07.300`. */
function utcText(utcMs: number): string {
  return new Date(utcMs).toISOString().slice(0, 23).replace("T", " ");
}
