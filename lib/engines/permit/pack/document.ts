import { VOLUME_NAMES } from "#contract/limits/permit-inputs.ts";
import { displayName } from "#contract/messages/built-in-names.ts";
import { describeMessage } from "#contract/messages/catalog.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { StageProjection } from "#core/geo/stage-projection.ts";
import { CM_PER_M } from "#core/geo/units.ts";
import { wrappedLongitude } from "#core/geo/web-mercator.ts";
import { clockText, NOTHING, plainNumber } from "#engines/safety/report/markup/figures.ts";
import { type Content, Html, html } from "#engines/safety/report/markup/html.ts";
import { masthead } from "#engines/safety/report/markup/masthead.ts";
import { facts, note, section, table, trouble } from "#engines/safety/report/markup/parts.ts";
import { REPORT_STRINGS } from "#engines/safety/report/markup/strings.ts";
import { pageOf } from "#engines/safety/report/page.ts";
import { dropZone, fenceLabel } from "#engines/safety/report/sections/maps.ts";
import { extremes, identity, placeFacts, unchecked, verdict } from "#engines/safety/report/sections/summary.ts";
import { degreesOf } from "../earth-polygons.ts";
import { calculationSection, inputsSection } from "./calculation.ts";
import type { Pack } from "./contents.ts";
import { audienceLabel, siteMap } from "./site-map.ts";
import { PACK_STRINGS } from "./strings.ts";

const STYLE = new Html(`
.columns { display: grid; grid-template-columns: 1fr 1fr; gap: 0 32px; align-items: start; }
sub { line-height: 0; }
`);

/** The page that is printed for an authority. It gives drawings and numbers, and judges no compliance. */
export function permitDocument(pack: Pack): string {
  const { name, language, volumes, result, createdAt } = pack;
  const strings = PACK_STRINGS[language];
  const report = { result, dropZone: pack.dropZone, createdAt, strings: REPORT_STRINGS[language] };
  const hasPictures = pack.imagery.pictures.length > 0;
  return pageOf({ tag: report.strings.tag, title: `${name} – ${strings.title}`, style: STYLE, hasPictures }, [
    packHeading(pack, strings.title),
    note(strings.advice),
    siteMap(pack),
    facts([
      [strings.geographyHeight, metres(volumes.inputs.heightM)],
      [strings.contingencyWidthM, metres(volumes.contingencyWidthM)],
      [strings.contingencyTopM, metres(volumes.contingencyTopM)],
      [strings.bufferWidthM, metres(volumes.bufferWidthM)],
      [strings.safetyCheck, result.passed ? report.strings.passed : trouble(report.strings[result.verdict])],
    ]),
    remarks(strings.findings, volumes.findings, trouble),
    remarks(strings.notKnown, volumes.notes, String),
    audienceSection(pack),
    inputsSection(pack),
    calculationSection(pack),
    extentSection(pack),
    geofenceSection(pack),
    fencesSection(pack),
    html`<div class="together">${section(strings.safetyCheck, verdict(report), note(strings.safetyNote))}</div>`,
    unchecked(report),
    html`<div class="together">${extremes(report)}</div>`,
    dropZone(report) ?? section(strings.dropZone, html`<p>${strings.noDropZone}</p>`),
    identity(report),
  ]);

  function remarks(title: string, messages: CodedMessage[], marked: (text: string) => Content): Content {
    const items = messages.map((message) => html`<li>${marked(describeMessage(message, language))}</li>`);
    return items.length > 0 && section(title, html`<ul>${items}</ul>`);
  }
}

export function packHeading(pack: Pack, title: string): Html {
  const { name, language, version, volumes, createdAt } = pack;
  const { show } = pack.result;
  const strings = REPORT_STRINGS[language];
  return html`<header>${masthead(title)}<h1>${name}</h1>${facts([
    [strings.drones, plainNumber(show.droneCount)],
    [strings.duration, clockText(show.durationS, 1)],
    [PACK_STRINGS[language].version, version ?? NOTHING],
    [strings.created, utcText(createdAt)],
  ])}${facts(placeFacts(volumes.place, strings))}${facts([[PACK_STRINGS[language].approval, approvalText(pack)]])}</header>`;
}

function approvalText({ approval, language }: Pack): Content {
  const strings = PACK_STRINGS[language];
  if (!approval) return strings.notApproved;
  const { version, name, time, status } = approval;
  const approved = strings.approved(version, displayName("person", name, language), utcText(new Date(time)));
  const text = approved + strings.sinceApproval[status];
  return status === "current" ? text : trouble(text);
}

function utcText(time: Date): string {
  return `${time.toISOString().slice(0, 16).replace("T", " ")} UTC`;
}

function audienceSection({ language, volumes: { audience } }: Pack): Content {
  const strings = PACK_STRINGS[language];
  if (audience.length === 0) return null;
  return section(
    strings.distances,
    table(audience, [
      { title: strings.audience, cell: ({ name }, index) => `${audienceLabel(index)} ${name}` },
      { title: strings.toFlight, isNumber: true, cell: ({ toFlightM }) => metres(toFlightM) },
      {
        title: strings.toBuffer,
        isNumber: true,
        cell: ({ isInBuffer, toBufferM }) => (isInBuffer ? trouble(strings.inside) : metres(toBufferM)),
      },
      {
        title: strings.dropZone,
        cell: ({ isInDropZone }) =>
          isInDropZone === null ? strings.unknown : isInDropZone ? trouble(strings.inside) : strings.outside,
      },
    ]),
  );
}

function extentSection({ language, anchor, volumes }: Pack): Html {
  const strings = PACK_STRINGS[language];
  const { inputs, pilotToEdgeM } = volumes;
  const seaM = anchor.altitudeM + volumes.groundM;
  const topsM = [inputs.heightM, volumes.contingencyTopM];
  const top = (index: number, baseM: number): string => (index in topsM ? metres(baseM + topsM[index]) : NOTHING);
  const span = (name: (typeof VOLUME_NAMES)[number], axis: number): Html => {
    const degrees = volumes[name].coordinates[0].map((corner) => corner[axis]);
    // A ring runs on past 180°. Wrapping leaves a latitude as it is.
    const [from, to] = [Math.min(...degrees), Math.max(...degrees)].map(wrappedLongitude);
    return html`${from.toFixed(6)}°<br>${to.toFixed(6)}°`;
  };
  return html`<div class="together">${section(
    strings.extent,
    table(VOLUME_NAMES, [
      { title: "", cell: (name) => strings[name] },
      { title: strings.latitudes, isNumber: true, cell: (name) => span(name, 1) },
      { title: strings.longitudes, isNumber: true, cell: (name) => span(name, 0) },
      { title: strings.aboveGround, isNumber: true, cell: (_, index) => top(index, 0) },
      { title: strings.aboveSea, isNumber: true, cell: (_, index) => top(index, seaM) },
    ]),
    note(strings.extentNote(metres(seaM))),
    facts([
      [
        strings.pilot,
        inputs.pilot ? `${inputs.pilot.latitude.toFixed(7)}°, ${inputs.pilot.longitude.toFixed(7)}°` : strings.notGiven,
      ],
      [strings.pilotToEdge, pilotToEdgeM === null ? strings.unknown : metres(pilotToEdgeM)],
    ]),
  )}</div>`;
}

function geofenceSection({ language, anchor, takeOffPoints, volumes: { fence, inputs } }: Pack): Html {
  const strings = PACK_STRINGS[language];
  const stage = new StageProjection(anchor);
  const corners = fence.pointsCm.map((corner, index) => ({ number: index + 1, ...degreesOf(corner, stage) }));
  const half = Math.ceil(corners.length / 2);
  const tables = [corners.slice(0, half), corners.slice(half)].map((rows) =>
    table(rows, [
      { title: "#", cell: ({ number }) => number },
      { title: strings.latitude, isNumber: true, cell: ({ latitude }) => latitude.toFixed(7) },
      { title: strings.longitude, isNumber: true, cell: ({ longitude }) => longitude.toFixed(7) },
    ]),
  );
  const ceilingM = fence.ceilingM ?? 0;
  // An autopilot counts its ceiling from where it took off, which on a slope or a roof is not the lowest ground.
  const startM = takeOffPoints.reduce((leastCm, { z }) => Math.min(leastCm, z), Number.POSITIVE_INFINITY) / CM_PER_M;
  return html`<div class="together">${section(
    strings.geofence,
    note(
      strings.geofenceNote(metres(inputs.fenceMarginM), metres(ceilingM - startM), metres(ceilingM + anchor.altitudeM)),
    ),
    html`<div class="columns">${tables}</div>`,
  )}</div>`;
}

function fencesSection({ language, anchor, fences }: Pack): Content {
  const strings = PACK_STRINGS[language];
  const { name, kind, floor, ceiling, none } = REPORT_STRINGS[language];
  const height = (heightM: number | null): string => (heightM === null ? none : metres(heightM));
  if (fences.length === 0) return null;
  return section(
    strings.fences,
    note(strings.fencesNote(metres(anchor.altitudeM))),
    table(fences, [
      { title: name, cell: (fence, index) => `${fenceLabel(index)} ${fence.name}` },
      { title: kind, cell: (fence) => strings[fence.kind] },
      { title: strings.owner, cell: ({ origin = "show" }) => strings.owners[origin] },
      { title: floor, isNumber: true, cell: ({ floorM }) => height(floorM) },
      { title: ceiling, isNumber: true, cell: ({ ceilingM }) => height(ceilingM) },
    ]),
  );
}

function metres(lengthM: number): string {
  return `${plainNumber(Number(lengthM.toFixed(2)))} m`;
}
