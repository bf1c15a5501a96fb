import type { DropZone } from "#contract/api/drop-zone-schemas.ts";
import { clockText, plainNumber as n, valueText } from "../markup/figures.ts";
import { html } from "../markup/html.ts";
import { facts, note, type Section, section, table, trouble } from "../markup/parts.ts";
import { fenceLabel } from "./fences.ts";
import { conditionFacts } from "./simulation.ts";
import { frameOf, HEIGHT, northAndScale, WIDTH } from "./top-view.ts";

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
    drop.title,
    html`<div class="together">${facts([
      ...conditionFacts(conditions, strings),
      [drop.area, `${n(Math.ceil(zone.areaM2))} m²`],
      [drop.drift, `${n(Math.ceil(zone.farthestDriftM))} m`],
    ])}<figure><svg class="map" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${drop.title}">
    <g transform="translate(${spotOf(cornerCm).join(" ")}) scale(${cellCm * scale} ${-cellCm * scale})">
    <path fill="#b9cdea" d="${runsOf(grid, 1)}"/><path class="breach" d="${runsOf(grid, 2)}"/></g>
    ${limits.fences.map(({ kind, pointsCm }) => html`<path class="${kind}" d="M${pointsCm.map(spotOf).join("L")}z"/>`)}
    ${conditions.windMps + conditions.gustMps > 0 && arrow}
    ${northAndScale(scale, strings)}
    </svg></figure></div>`,
    breaches.length > 0
      ? table(breaches, [
          { title: drop.fence, cell: ({ fence, name }) => trouble(`${fenceLabel(fence)} ${name}`) },
          { title: drop.depth, isNumber: true, cell: ({ depthM }) => valueText("fence", depthM) },
          { title: drop.worst, isNumber: true, cell: ({ droneId, timeS }) => `${droneId} · ${clockText(timeS)}` },
          { title: drop.drones, isNumber: true, cell: ({ droneCount }) => n(droneCount) },
        ])
      : html`<p>${limits.fences.length > 0 ? drop.clear : drop.unfenced}</p>`,
    note(drop.assumptions),
  );
};

/** A path, in cells, around each row's runs of `value`. */
function runsOf({ cells, rows, columns }: DropZone["grid"], value: number): string {
  const [bytes, run] = [atob(cells), new RegExp(`${String.fromCharCode(value)}+`, "g")];
  return Array.from({ length: rows }, (_, row) =>
    [...bytes.slice(row * columns, (row + 1) * columns).matchAll(run)]
      .map(({ index, 0: { length } }) => `M${index} ${row}h${length}v1h-${length}z`)
      .join(""),
  ).join("");
}
