import { roundStep, tenths } from "#core/charts/chart-geometry.ts";
import { CM_PER_M } from "#core/geo/units.ts";
import { plainNumber } from "#engines/safety/report/markup/figures.ts";
import { type Content, type Html, html } from "#engines/safety/report/markup/html.ts";
import type { Corner, Polygon } from "#model/fences/polygons.ts";
import type { Drawing, Pack } from "./contents.ts";

const [WIDTH, HEIGHT] = [680, 480];
const MARGIN = 30;
const LEAST_SPAN_CM = 200;
/** An audience area is kept in view while it is at most this many buffers' widths away. */
const NEAR_BUFFERS = 2;

/** A north-up view of the stage that just holds some points. */
export class MapFrame {
  readonly northWest: Corner;
  readonly southEast: Corner;
  /** The drawing's units to a centimetre. */
  readonly scale: number;

  constructor(points: Polygon) {
    const [[south, north], [west, east]] = (["x", "y"] as const).map((axis) =>
      [Math.min, Math.max].map((pick) => points.reduce((cm, point) => pick(cm, point[axis]), points[0][axis])),
    );
    this.scale = Math.min(
      (WIDTH - 2 * MARGIN) / Math.max(east - west, LEAST_SPAN_CM),
      (HEIGHT - 2 * MARGIN) / Math.max(north - south, LEAST_SPAN_CM),
    );
    const [halfHighCm, halfWideCm] = [HEIGHT / 2 / this.scale, WIDTH / 2 / this.scale];
    this.northWest = { x: (south + north) / 2 + halfHighCm, y: (west + east) / 2 - halfWideCm };
    this.southEast = { x: (south + north) / 2 - halfHighCm, y: (west + east) / 2 + halfWideCm };
  }

  spotOf({ x, y }: Corner): [across: number, down: number] {
    return [tenths((y - this.northWest.y) * this.scale), tenths((this.northWest.x - x) * this.scale)];
  }

  pathOf(polygon: Polygon): string {
    return `M${polygon.map((corner) => this.spotOf(corner)).join("L")}z`;
  }

  dots(points: Polygon, width: number): Html {
    return html`<path class="starts" stroke-width="${width}" d="${points.map((point) => `M${this.spotOf(point)}h0`)}"/>`;
  }

  label(text: string | number, point: Corner): Html {
    const [across, down] = this.spotOf(point);
    return html`<text class="label" x="${tenths(across + 5)}" y="${tenths(down - 4)}">${text}</text>`;
  }

  /** Adds the north arrow and the scale bar. */
  draw(title: string, north: string, content: Content): Html {
    const barM = roundStep(80 / this.scale / CM_PER_M);
    const barWidth = tenths(barM * CM_PER_M * this.scale);
    return html`<svg class="map" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${title}">${content}
      <path fill="#fff" opacity=".85" d="M${WIDTH - 34} 6h28v44h-28zM8 ${HEIGHT - 30}h${barWidth + 12}v23H8z"/>
      <path d="M${WIDTH - 20} 24l6 20-6-5-6 5z" fill="currentColor"/>
      <text class="label" x="${WIDTH - 20}" y="19" text-anchor="middle">${north}</text>
      <path class="ink" d="M14 ${HEIGHT - 17}v5h${barWidth}v-5"/>
      <text class="label" x="19" y="${HEIGHT - 17}">${plainNumber(barM)} m</text></svg>`;
  }
}

/** It holds the buffer, the drop zone and the audience near them. */
export function siteFrame(pack: Pick<Drawing, "volumes" | "audienceAreas"> & Pick<Pack, "dropZone">): MapFrame {
  const { volumes, audienceAreas, dropZone } = pack;
  const near = audienceAreas.filter((_, at) => volumes.audience[at].toBufferM <= NEAR_BUFFERS * volumes.bufferWidthM);
  const points = [...volumes.outlinesCm.groundRiskBuffer, ...near.flatMap(({ pointsCm }) => pointsCm)];
  if (!dropZone) return new MapFrame(points);
  const { cornerCm, cellCm, rows, columns } = dropZone.grid;
  return new MapFrame([...points, cornerCm, { x: cornerCm.x + rows * cellCm, y: cornerCm.y + columns * cellCm }]);
}
