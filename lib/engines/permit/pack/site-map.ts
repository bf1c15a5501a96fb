import { VOLUME_COLORS, VOLUME_NAMES } from "#contract/limits/permit-inputs.ts";
import { tenths } from "#core/charts/chart-geometry.ts";
import { StageProjection } from "#core/geo/stage-projection.ts";
import { CM_PER_M } from "#core/geo/units.ts";
import { type Html, html } from "#engines/safety/report/markup/html.ts";
import { note } from "#engines/safety/report/markup/parts.ts";
import { fenceLabel, runsOf } from "#engines/safety/report/sections/maps.ts";
import type { Corner, Polygon } from "#model/fences/polygons.ts";
import type { Pack } from "./contents.ts";
import { AREA_COLORS } from "./kml.ts";
import { siteFrame } from "./map-frame.ts";
import { PACK_STRINGS } from "./strings.ts";

const MOST_DOTS = 3000;
const DROP_ZONE_COLOR = "#444c5a";

export function siteMap(pack: Pack): Html {
  const { volumes, fences, audienceAreas, dropZone, takeOffPoints, imagery } = pack;
  const strings = PACK_STRINGS[pack.language];
  const frame = siteFrame(pack);
  const stage = new StageProjection(pack.anchor);
  const onStage = ({ latitude, longitude }: { latitude: number; longitude: number }): Corner => ({
    x: stage.northM(latitude) * CM_PER_M,
    y: stage.eastM(longitude) * CM_PER_M,
  });
  const northmost = (polygon: Polygon): Corner => polygon.reduce((a, b) => (b.x > a.x ? b : a));
  const mark = (text: string, point: Corner): Html =>
    html`<path class="ink" d="M${frame.spotOf(point).join()}m-5 0h10m-5-5v10"/>${frame.label(text, point)}`;
  const paths = VOLUME_NAMES.map((name) => frame.pathOf(volumes.outlinesCm[name]));
  const everyNth = Math.ceil(takeOffPoints.length / MOST_DOTS);
  const zone =
    dropZone &&
    html`<path fill="${DROP_ZONE_COLOR}" opacity=".3" d="${runsOf(dropZone.grid, 1)}${runsOf(dropZone.grid, 2)}"
      transform="translate(${frame.spotOf(dropZone.grid.cornerCm).join()}) scale(${dropZone.grid.cellCm * frame.scale}) scale(1 -1)"/>`;

  const map = frame.draw(strings.map, strings.north, [
    imagery.pictures.map(({ northWest, southEast, dataUrl }) => {
      const [[left, top], [right, bottom]] = [frame.spotOf(northWest), frame.spotOf(southEast)];
      return html`<image x="${left}" y="${top}" width="${tenths(right - left + 0.3)}" height="${tenths(bottom - top + 0.3)}" preserveAspectRatio="none" href="${dataUrl}"/>`;
    }),
    // Paler, so that dark marks stay legible on it.
    html`<rect width="100%" height="100%" fill="#fff" opacity=".35"/>`,
    // Each is a band around the one within, so that their colours do not mix.
    VOLUME_NAMES.map((name, index) => area(paths[index] + (paths[index - 1] ?? ""), VOLUME_COLORS[name])).reverse(),
    zone ?? null,
    audienceAreas.map(({ pointsCm }) => area(frame.pathOf(pointsCm), AREA_COLORS.audience)),
    fences.map(({ kind, pointsCm }) => line(frame.pathOf(pointsCm), AREA_COLORS[kind], "7 4")),
    line(frame.pathOf(volumes.fence.pointsCm), AREA_COLORS.keepIn),
    frame.dots(
      takeOffPoints.filter((_, index) => index % everyNth === 0),
      1.5,
    ),
    audienceAreas.map(({ pointsCm }, index) => frame.label(audienceLabel(index), northmost(pointsCm))),
    fences.map(({ pointsCm }, index) => frame.label(fenceLabel(index), northmost(pointsCm))),
    mark(strings.origin, onStage(volumes.place)),
    volumes.inputs.pilot ? mark(strings.pilot, onStage(volumes.inputs.pilot)) : null,
  ]);
  const source = imagery.pictures.length > 0 ? strings.imagery(imagery.attributions.join("; ")) : strings.noImagery;
  return html`<figure>${map}${legend(pack)}${note([source, ...imagery.unreadable.map(strings.unreadable)].join(" "))}</figure>`;
}

export function audienceLabel(index: number): string {
  return `A${index + 1}`;
}

function legend({ language, fences, audienceAreas, dropZone }: Pack): Html {
  const strings = PACK_STRINGS[language];
  const box = "M1 1h18v10H1z";
  const entry = (name: string, sample: Html): Html =>
    html`<li><svg viewBox="0 0 20 12" aria-hidden="true">${sample}</svg>${name}</li>`;
  return html`<ul class="legend">${[
    VOLUME_NAMES.map((name) => entry(strings[name], area(box, VOLUME_COLORS[name]))),
    entry(strings.geofence, line(box, AREA_COLORS.keepIn)),
    [...new Set(fences.map(({ kind }) => kind))].map((kind) =>
      entry(strings[kind], line(box, AREA_COLORS[kind], "4 2")),
    ),
    audienceAreas.length > 0 && entry(strings.audience, area(box, AREA_COLORS.audience)),
    !!dropZone && entry(strings.dropZone, html`<path d="${box}" fill="${DROP_ZONE_COLOR}" opacity=".3"/>`),
    entry(strings.takeOffPoints, html`<path class="starts" stroke-width="3" d="M4 6h0M10 6h0M16 6h0"/>`),
  ]}</ul>`;
}

function area(path: string, color: string): Html {
  return html`<path d="${path}" fill="${color}" fill-opacity=".25" fill-rule="evenodd" stroke="${color}" stroke-width="1.4"/>`;
}

function line(path: string, color: string, dashes = "none"): Html {
  return html`<path d="${path}" fill="none" stroke="${color}" stroke-width="1.4" stroke-dasharray="${dashes}"/>`;
}
