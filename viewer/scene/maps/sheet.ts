import { CanvasTexture, type Matrix3 } from "three";
import { type LatLon, type TileId, tilePointOf } from "#core/geo/web-mercator.ts";
import type { MapTiles } from "./map-tiles.ts";
import { placeInDatum, SHEET_PX, SHEET_TILES, TILE_PX, tilesUnder } from "./sheet-geometry.ts";

/** A sheet stays until the camera looks this far from its centre, so that it does not hop between two places. */
const SLACK_TILES = 0.75;
/** While tiles are slow to come, what is here is painted this often. */
const PAINT_EVERY_MS = 700;

/** One map's part of a sheet. */
interface Part {
  source: MapTiles;
  tiles: TileId[];
  /** In the map's own datum. */
  centre: TileId;
  sheetFromOwn?: Matrix3;
}

/** A square of all the maps at one zoom, painted on a texture. It asks for one tile at a time. */
export class Sheet {
  readonly #pen = newPen();
  readonly texture = Object.assign(new CanvasTexture(this.#pen.canvas), {
    flipY: false,
    premultiplyAlpha: true,
    anisotropy: 4,
  });
  /** The centre of what the texture holds. Undefined if no map is there. */
  painted: TileId | undefined;
  /** Undefined unless tiles are being fetched. */
  filling: Promise<void> | undefined;
  #wanted: { centre: TileId; sources: MapTiles[]; parts: Part[] } | undefined;
  #staleSinceMs: number | undefined;

  /** Another array of `sources` makes it look again. */
  aim(place: LatLon, z: number, sources: MapTiles[]): void {
    const { x, y } = tilePointOf(place, z);
    const held = this.#wanted?.sources === sources ? this.#wanted.centre : undefined;
    if (held?.z === z && Math.max(Math.abs(held.x - x), Math.abs(held.y - y)) < SLACK_TILES) return;
    const centre = { z, x: Math.round(x), y: Math.round(y) };
    const parts = sources.map((source) => {
      const own = placeInDatum(centre, source.map.datum);
      return { source, ...own, tiles: tilesUnder(own.centre, source.map) };
    });
    this.#wanted = { centre, sources, parts: parts.filter(({ tiles }) => tiles.length > 0) };
    this.#staleSinceMs ??= performance.now();
    this.filling ??= this.#fill().finally(() => (this.filling = undefined));
  }

  /** Returns whether it painted. */
  paint(nowMs: number): boolean {
    if (!this.#wanted || this.#staleSinceMs === undefined) return false;
    if (this.filling && nowMs < this.#staleSinceMs + PAINT_EVERY_MS) return false;
    const { centre, parts } = this.#wanted;
    this.#staleSinceMs = undefined;
    this.painted = parts.length > 0 ? centre : undefined;
    if (!this.painted) return true;
    this.#pen.reset();
    for (const part of parts) {
      if (!part.sheetFromOwn) paintTiles(this.#pen, part);
      else paintStretched(this.#pen, part, part.sheetFromOwn);
    }
    this.texture.needsUpdate = true;
    return true;
  }

  dispose(): void {
    this.#wanted = undefined;
    this.texture.dispose();
  }

  async #fill(): Promise<void> {
    const wanted = this.#wanted;
    // Files first, since an address may be slow or out of reach.
    const isRemote = ({ source }: Part): number => Number(!source.map.assetId);
    for (const { source, tiles } of wanted?.parts.toSorted((a, b) => isRemote(a) - isRemote(b)) ?? []) {
      for (const tile of tiles) {
        if (await source.load(tile)) this.#staleSinceMs ??= performance.now();
        if (wanted !== this.#wanted) return this.#fill();
      }
    }
  }
}

/** In main memory, which outlasts a lost graphics context. */
function newPen(): OffscreenCanvasRenderingContext2D {
  const pen = new OffscreenCanvas(SHEET_PX, SHEET_PX).getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("The browser gave no canvas for a map.");
  return pen;
}

function paintStretched(pen: OffscreenCanvasRenderingContext2D, part: Part, sheetFromOwn: Matrix3): void {
  const own = newPen();
  paintTiles(own, part);
  const [a, b, , c, d, , e, f] = sheetFromOwn.elements;
  pen.setTransform(a, b, c, d, e, f);
  pen.drawImage(own.canvas, 0, 0);
  pen.resetTransform();
}

function paintTiles(pen: OffscreenCanvasRenderingContext2D, { source, tiles, centre }: Part): void {
  const squareOf = ({ z, x, y }: TileId): [left: number, top: number, width: number, height: number] => {
    const scale = 2 ** (centre.z - z);
    const [left, top] = [x * scale - centre.x, y * scale - centre.y].map((away) => (away + SHEET_TILES / 2) * TILE_PX);
    return [left, top, scale * TILE_PX, scale * TILE_PX];
  };
  for (const tile of tiles) {
    const found = source.imageFor(tile);
    if (!found) continue;
    pen.save();
    // A coarser tile that stands in must not cover its neighbours.
    pen.beginPath();
    pen.rect(...squareOf(tile));
    pen.clip();
    pen.drawImage(found.image, ...squareOf(found.tile));
    pen.restore();
  }
}
