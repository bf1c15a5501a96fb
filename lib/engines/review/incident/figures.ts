// One drone's plots, path and QR code as SVG.
import type { DroneSeries } from "#contract/api/review-schemas.ts";
import { type Line, linearScale, linePath, roundStep, type Scale, ticksIn } from "#core/charts/chart-geometry.ts";
import { qrPath } from "#core/charts/qr-path.ts";
import { timeStepS } from "#engines/safety/report/markup/chart.ts";
import { clockText } from "#engines/safety/report/markup/figures.ts";
import { type Html, html } from "#engines/safety/report/markup/html.ts";
import { note } from "#engines/safety/report/markup/parts.ts";
import { MAP, pathMapOf } from "../drone-page/path-map.ts";
import { LOOKS, PLOT_NAMES, type PlotName, plotOf, unitOf } from "../drone-page/plots.ts";
import { PAGE_STRINGS } from "../drone-page/strings.ts";
import type { Incident } from "./incident.ts";

const [WIDTH, HEIGHT] = [680, 66];
const PLOT = { left: 40, right: 660, top: 6, bottom: 50 };
/** A shorter span has ticks at fractions of a second. */
const SHORT_SPAN_S = 4;

export function plots(drone: DroneSeries, incident: Incident): Html {
  const { looks } = PAGE_STRINGS[incident.language];
  const legend = LOOKS.filter((look) => look !== "logged" || drone.fromLog).map(
    (look) =>
      html`<li><svg viewBox="0 0 20 12"><path class="${look}" d="${look === "spread" ? "M0 1h20v10H0z" : "M0 6h20"}"/></svg>${looks[look]}</li>`,
  );
  return html`<ul class="legend">${legend.reverse()}</ul>${PLOT_NAMES.map((name) => plot(drone, name, incident))}`;
}

function plot(drone: DroneSeries, name: PlotName, { spanS, language }: Incident): Html {
  const strings = PAGE_STRINGS[language];
  const [title, drawn] = [strings.plots[name], plotOf(drone, name)];
  const caption = html`<figcaption><span>${title}</span><span>${drawn ? unitOf(name) : strings.noValues}</span></figcaption>`;
  if (!drawn) return html`<figure>${caption}</figure>`;
  const { left, right, top, bottom } = PLOT;
  const [x, y] = [linearScale(spanS, [left, right]), linearScale(drawn.range, [bottom, top])];
  const levels = drawn.levels.map(
    ([level, label]) => html`<path class="grid" d="M${left} ${y(level)}H${right}"/>
      <text x="${left - 6}" y="${y(level) + 3}" text-anchor="end">${label}</text>`,
  );
  const lengthS = spanS[1] - spanS[0];
  const isShort = lengthS < SHORT_SPAN_S;
  const times = ticksIn(spanS, isShort ? roundStep(lengthS / 8) : timeStepS(lengthS)).map(
    (timeS) => html`<path class="grid" d="M${x(timeS)} ${top}V${bottom + 3}"/>
      <text x="${x(timeS)}" y="${bottom + 14}" text-anchor="middle">${clockText(timeS, isShort ? 2 : 0)}</text>`,
  );
  return html`<figure>${caption}<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${title}">
    ${levels}${times}${paths(drawn.lines, x, y)}</svg></figure>`;
}

export function pathMap(drone: DroneSeries, { language }: Incident): Html {
  const strings = PAGE_STRINGS[language];
  const map = pathMapOf(drone, strings.north);
  if (!map) return note(strings.noPosition);
  return html`<svg class="map" viewBox="0 0 ${MAP.size} ${MAP.size}" role="img" aria-label="${strings.path}">
    ${paths(map.lines, map.x, map.y)}<path class="ink" d="${map.bearings}${map.end}"/>
    ${map.labels.map(({ x, y, text }) => html`<text x="${x}" y="${y}">${text}</text>`)}</svg>${note(strings.pathEnd)}`;
}

export function qrCode(text: string, label: string): Html {
  const { path, size } = qrPath(text);
  return html`<svg class="qr-code" viewBox="0 0 ${size} ${size}" role="img" aria-label="${label}" shape-rendering="crispEdges"><path d="${path}"/></svg>`;
}

function paths(lines: Line[], x: Scale, y: Scale): Html[] {
  return lines.map(
    ({ look, points, isStepped }) => html`<path class="${look}" d="${linePath(points, x, y, isStepped)}"/>`,
  );
}
