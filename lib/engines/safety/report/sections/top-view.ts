import type { Fence } from "#contract/limits/safety-limits.ts";
import { roundStep, tenths } from "#core/charts/chart-geometry.ts";
import { plainNumber } from "../markup/figures.ts";
import { type Html, html } from "../markup/html.ts";
import { note, type Section, section } from "../markup/parts.ts";
import type { ReportStrings } from "../markup/strings.ts";
import { worstFindings } from "../markup/worst-findings.ts";
import { fenceLabel } from "./fences.ts";
import { LISTED_FINDINGS } from "./findings.ts";

type Point = Fence["pointsCm"][number];
type Spot = [across: number, down: number];

export const [WIDTH, HEIGHT] = [680, 330];
const MARGIN = 34;
const LEAST_SPAN_CM = 200;
/** A fence that would shrink the flight by more than this is cut off instead. */
const MOST_SHRINKING = 6;
const NUMBERED_FINDINGS = 10;
const LABEL_ROOM = 14;

/** North is up, and east is to the right. */
export const topView: Section = ({ result: { topView, limits, findings }, strings }) => {
  const [starts, outline] = [pointsOf(topView.startsCm), pointsOf(topView.outlineCm)];
  const marks = worstFindings(findings, LISTED_FINDINGS).map(({ positionCm }) => positionCm);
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

export function northAndScale(scale: number, strings: ReportStrings): Html {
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
export function frameOf(points: Point[]): { scale: number; spotOf(point: Point): Spot } {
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
