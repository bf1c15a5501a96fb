// The sections that show the site from above.

import type { DropZone } from "#contract/api/drop-zone-schemas.ts";
import type { Fence } from "#contract/limits/safety-limits.ts";
import { roundStep, tenths } from "#core/charts/chart-geometry.ts";
import { clockText, NOTHING, plainNumber, valueText } from "../markup/figures.ts";
import { type Html, html } from "../markup/html.ts";
import { facts, note, type Section, section, table, trouble } from "../markup/parts.ts";
import { worstFindings } from "../markup/result-rows.ts";
import type { ReportStrings } from "../markup/strings.ts";
import { conditionFacts } from "./summary.ts";

type Point = Fence["pointsCm"][number];
type Spot = [across: number, down: number];

const [WIDTH, HEIGHT] = [680, 330];
const MARGIN = 34;
const LEAST_SPAN_CM = 200;
/** A fence that would shrink the flight by more than this is cut off instead. */
const MOST_SHRINKING = 6;
const NUMBERED_FINDINGS = 10;
const LABEL_ROOM = 14;

/** North is up, and east is to the right. */
export const topView: Section = ({ result: { topView, limits, findings }, strings }) => {
  const [starts, outline] = [pointsOf(topView.startsCm), pointsOf(topView.outlineCm)];
  const marks = worstFindings(findings).map(({ positionCm }) => positionCm);
  const flight = [...starts, ...outline, ...marks];
  const leastScale = frameOf(flight).scale / MOST_SHRINKING;
  const framed = limits.fences.filter(({ pointsCm }) => frameOf(flight.concat(pointsCm)).scale >= leastScale);
  const { scale, spotOf } = frameOf(flight.concat(...framed.map(({ pointsCm }) => pointsCm)));
  const pathOf = (points: Point[]): string => (points.length > 0 ? `M${points.map(spotOf).join("L")}z` : "");

  const taken: Spot[] = [];
  function label(text: string, [across, down]: Spot, tone = ""): Html | null {
    if (taken.some((spot) => Math.hypot(spot[0] - across, spot[1] - down) < LABEL_ROOM)) return null;
    taken.push([across, down]);
    return html`<text class="label ${tone}" x="${tenths(across + 5)}" y="${tenths(down - 5)}">${text}</text>`;
  }

  const dotWidth = starts.length > 300 ? 1.5 : 3;
  const figure = html`<figure><svg class="map" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${strings.topView}">
    <pattern id="hatch" width="5" height="5" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><path d="M1 0v5" stroke="#8a93a2"/></pattern>
    <path class="outline" d="${pathOf(outline)}"/>
    ${limits.fences.map(({ kind, pointsCm }) => html`<path class="${kind}" d="${pathOf(pointsCm)}"/>`)}
    <path class="starts" stroke-width="${dotWidth}" d="${starts.map((point) => `M${spotOf(point)}h0`)}"/>
    <path class="ink" d="${plusAt(spotOf({ x: 0, y: 0 }))}"/>
    <path class="mark" d="${marks.map((point) => crossAt(spotOf(point)))}"/>
    ${marks.slice(0, NUMBERED_FINDINGS).map((point, index) => label(`${index + 1}`, spotOf(point), "trouble"))}
    ${limits.fences.map(({ pointsCm }, index) => label(fenceLabel(index), spotOf(pointsCm.reduce((a, b) => (b.x > a.x ? b : a)))))}
    ${northAndScale(scale, strings)}
  </svg>${legend(strings, limits.fences, marks.length > 0)}</figure>`;
  return section(strings.topView, figure, framed.length < limits.fences.length && note(strings.beyondView));
};

function northAndScale(scale: number, strings: ReportStrings): Html {
  const barM = roundStep(60 / scale / 100);
  return html`<path d="M${WIDTH - 20} 24l6 20-6-5-6 5z" fill="currentColor"/>
    <text class="label" x="${WIDTH - 20}" y="19" text-anchor="middle">${strings.north}</text>
    <path class="ink" d="M14 ${HEIGHT - 17}v5h${tenths(barM * 100 * scale)}v-5"/>
    <text class="label" x="19" y="${HEIGHT - 17}">${plainNumber(barM)} m</text>`;
}

function legend(strings: ReportStrings, fences: Fence[], hasMarks: boolean): Html {
  const entry = (name: string, style: string, path = "M1 1h18v10H1z"): Html =>
    html`<li><svg viewBox="0 0 20 12" aria-hidden="true"><path class="${style}" stroke-width="3" d="${path}"/></svg>${name}</li>`;
  const kinds = [...new Set(fences.map(({ kind }) => kind))];
  return html`<ul class="legend">${[
    entry(strings.starts, "starts", "M4 6h0M10 6h0M16 6h0"),
    entry(strings.outline, "outline"),
    entry(strings.origin, "ink", plusAt([10, 6])),
    kinds.map((kind) => entry(strings[kind], kind)),
    hasMarks && entry(strings.marks, "mark", crossAt([10, 6])),
  ]}</ul>`;
}

/** The view that just holds the points. `scale` is its units to a centimetre. */
function frameOf(points: Point[]): { scale: number; spotOf(point: Point): Spot } {
  const [[south, north], [west, east]] = (["x", "y"] as const).map((axis) => {
    const first = points[0]?.[axis] ?? 0;
    return [Math.min, Math.max].map((pick) => points.reduce((cm, point) => pick(cm, point[axis]), first));
  });
  const scale = Math.min(
    (WIDTH - 2 * MARGIN) / Math.max(east - west, LEAST_SPAN_CM),
    (HEIGHT - 2 * MARGIN) / Math.max(north - south, LEAST_SPAN_CM),
  );
  return {
    scale,
    spotOf: ({ x, y }) => [
      tenths(WIDTH / 2 + (y - (west + east) / 2) * scale),
      tenths(HEIGHT / 2 - (x - (south + north) / 2) * scale),
    ],
  };
}

function pointsOf(pairsCm: number[]): Point[] {
  return Array.from({ length: pairsCm.length / 2 }, (_, index) => ({
    x: pairsCm[2 * index],
    y: pairsCm[2 * index + 1],
  }));
}

function plusAt(spot: Spot): string {
  return `M${spot}m-5 0h10m-5-5v10`;
}

function crossAt(spot: Spot): string {
  return `M${spot}m-3-3l6 6m0-6l-6 6`;
}

export const dropZone: Section = ({ dropZone: zone, result: { limits }, strings }) => {
  if (!zone) return null;
  const { drop } = strings;
  const { conditions, grid, breaches } = zone;
  const { cornerCm, cellCm, rows, columns } = grid;
  const farCm = { x: cornerCm.x + rows * cellCm, y: cornerCm.y + columns * cellCm };
  const { scale, spotOf } = frameOf([cornerCm, farCm]);
  const arrow = html`<path class="ink" transform="translate(30 34) rotate(${conditions.windFromDeg})" d="M0-14v28m-5-7l5 7 5-7"/>
    <text class="label" x="30" y="62" text-anchor="middle">${drop.wind}</text>`;
  return section(
    strings.kinds.dropZone,
    html`<div class="together">${facts([
      ...conditionFacts(conditions, strings),
      [drop.area, `${plainNumber(Math.ceil(zone.areaM2))} m²`],
      [drop.drift, `${plainNumber(Math.ceil(zone.farthestDriftM))} m`],
    ])}<figure><svg class="map" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${strings.kinds.dropZone}">
    <g transform="translate(${spotOf(cornerCm).join(" ")}) scale(${cellCm * scale} ${-cellCm * scale})">
    <path fill="#b9cdea" d="${runsOf(grid, 1)}"/><path class="breach" d="${runsOf(grid, 2)}"/></g>
    ${limits.fences.map(({ kind, pointsCm }) => html`<path class="${kind}" d="M${pointsCm.map(spotOf).join("L")}z"/>`)}
    ${conditions.windMps + conditions.gustMps > 0 && arrow}
    ${northAndScale(scale, strings)}
    </svg></figure></div>`,
    breaches.length > 0
      ? table(breaches, [
          { title: strings.kinds.fence, cell: ({ fence, name }) => trouble(`${fenceLabel(fence)} ${name}`) },
          { title: drop.depth, isNumber: true, cell: ({ depthM }) => valueText("fence", depthM) },
          { title: drop.worst, isNumber: true, cell: ({ droneId, timeS }) => `${droneId} · ${clockText(timeS)}` },
          { title: drop.drones, isNumber: true, cell: ({ droneCount }) => plainNumber(droneCount) },
        ])
      : html`<p>${limits.fences.length > 0 ? drop.clear : drop.unfenced}</p>`,
    note(drop.assumptions),
  );
};

/** A path, in cells, around each row's runs of `value`. */
export function runsOf({ cells, rows, columns }: DropZone["grid"], value: number): string {
  const [bytes, run] = [atob(cells), new RegExp(`${String.fromCharCode(value)}+`, "g")];
  return Array.from({ length: rows }, (_, row) =>
    [...bytes.slice(row * columns, (row + 1) * columns).matchAll(run)]
      .map(({ index, 0: { length } }) => `M${index} ${row}h${length}v1h-${length}z`)
      .join(""),
  ).join("");
}

export const fences: Section = ({ result: { limits }, strings }) => {
  if (limits.fences.length === 0) return null;
  const heightText = (heightM: number | null): string =>
    heightM === null ? strings.none : `${plainNumber(heightM)} m`;
  return section(
    strings.fences,
    table(limits.fences, [
      { title: "#", cell: (_, index) => fenceLabel(index) },
      { title: strings.name, cell: ({ name }) => name || NOTHING },
      { title: strings.kind, cell: ({ kind }) => strings[kind] },
      { title: strings.floor, isNumber: true, cell: ({ floorM }) => heightText(floorM) },
      { title: strings.ceiling, isNumber: true, cell: ({ ceilingM }) => heightText(ceilingM) },
      { title: strings.corners, isNumber: true, cell: ({ pointsCm }) => plainNumber(pointsCm.length) },
    ]),
  );
};

/** What the top view and the findings call a fence. */
export function fenceLabel(index: number): string {
  return `F${index + 1}`;
}
