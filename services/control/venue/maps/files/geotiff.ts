// Reprojects a GeoTIFF into Web Mercator tiles, each when it is asked for.
import { GeoTIFF } from "geotiff";
import { PNG } from "pngjs";
import { mapMessages } from "#contract/messages/maps.ts";
import { StageProjection } from "#core/geo/stage-projection.ts";
import { type Bounds, type LatLon, latLonOf, type TileId, wrappedLongitude, zoomFor } from "#core/geo/web-mercator.ts";
import { bufferOf, fileSource } from "#formats/files/byte-source.ts";
import { ImportError } from "#formats/files/import-error.ts";
import { type Level, levelsOf } from "./geotiff-levels.ts";
import { pixelReaderOf, type Window } from "./geotiff-pixels.ts";
import { type Placement, placementOf } from "./geotiff-placement.ts";
import { boundsFrom, type MapFile, type MapLocation } from "./map-file.ts";
import { emptyRaster, heightOf, interpolateHeight, putHeight, type Raster, reduced } from "./raster.ts";

const TILE_PX = 256;
/** A tile is projected exactly at the corners of this many cells a side, and linearly within them. */
const CELLS = 32;
const EDGE_STEPS = 16;
const MOST_READ_BYTES = 64 * 2 ** 20;
const PNG_OPTIONS = { deflateLevel: 1, filterType: 1 };

type Pixel = [column: number, row: number];

export async function openGeotiff(location: MapLocation): Promise<MapFile> {
  const { filename } = location;
  const tiff = await openTiff(location);
  const image = await tiff.getImage();
  const placement = await placementOf(image, filename);
  const pixels = await pixelReaderOf(image, filename);
  const levels = await levelsOf(tiff, pixels, location);

  return {
    async prepare() {
      const { projection, warnings } = placement;
      const bounds = boundsOf(placement, levels[0]);
      if (!bounds) throw new ImportError(filename, mapMessages.mapOffTheEarth({ projection }));
      for (const level of levels) await level.prepare();
      const heightEncoding = pixels.isHeights ? "terrarium" : null;
      return { bounds, map: { ...zoomsOf(placement, levels[0]), attribution: "", heightEncoding }, warnings };
    },
    async tile(id) {
      const tile = await render(id, placement, levels, pixels.isHeights);
      if (!tile?.data.some((value) => value > 0)) return undefined;
      return PNG.sync.write({ ...tile, data: bufferOf(tile.data) } as PNG, PNG_OPTIONS);
    },
  };
}

function openTiff({ path, filename, sizeBytes }: MapLocation): Promise<GeoTIFF> {
  const file = fileSource(path, filename, sizeBytes);
  const fetchSlice = async ({ offset, length }: { offset: number; length: number }) => {
    if (offset >= sizeBytes || length > MOST_READ_BYTES) throw new RangeError("A part lies outside the file.");
    // The library reads ahead, and so past the end.
    const bytes = new Uint8Array(length);
    bytes.set(file.readAt(offset, length));
    return { offset, length, data: bytes.buffer };
  };
  return GeoTIFF.fromSource({
    fileSize: sizeBytes,
    fetchSlice,
    fetch: (slices) => Promise.all(slices.map(async (slice) => (await fetchSlice(slice)).data)),
    close: async () => {},
  });
}

/** By points all along the edges, which a projection bends. Undefined if they are no places on Earth. */
function boundsOf({ placeOf, pixelOf }: Placement, { width, height }: Level): Bounds | undefined {
  const centre = placeOf(width / 2, height / 2);
  const [column, row] = Number.isFinite(centre.latitude + centre.longitude) ? pixelOf(centre) : [];
  if (!(Math.hypot(Number(column) - width / 2, Number(row) - height / 2) < 1)) return undefined;
  const edge = Array.from({ length: EDGE_STEPS + 1 }, (_, step) => step / EDGE_STEPS).flatMap((share) =>
    [0, 1].flatMap((side) => [placeOf(share * width, side * height), placeOf(side * width, share * height)]),
  );
  const latitudes = edge.map(({ latitude }) => latitude);
  const offsets = edge.map(({ longitude }) => wrappedLongitude(longitude - centre.longitude));
  const [west, east] = [Math.min(...offsets), Math.max(...offsets)].map((by) =>
    wrappedLongitude(centre.longitude + by),
  );
  return boundsFrom([west, Math.min(...latitudes), east, Math.max(...latitudes)]);
}

/** From where the image fills about a tile, to where a tile's pixels are no larger than its own. */
function zoomsOf({ placeOf }: Placement, { width, height }: Level): { minZoom: number; maxZoom: number } {
  const centre = placeOf(width / 2, height / 2);
  const projection = new StageProjection({ ...centre, altitudeM: 0 });
  const lengthM = ({ latitude, longitude }: LatLon): number =>
    Math.hypot(projection.northM(latitude), projection.eastM(longitude));
  const [acrossM, downM] = [placeOf(width / 2 + 1, height / 2), placeOf(width / 2, height / 2 + 1)].map(lengthM);
  // The margin keeps an image that is in Web Mercator already at its own zoom.
  const maxZoom = zoomFor(1.01 * Math.min(acrossM, downM), centre.latitude);
  const sizeM = Math.max(width * acrossM, height * downM);
  return { minZoom: Math.min(maxZoom, zoomFor((4 * sizeM) / TILE_PX, centre.latitude)), maxZoom };
}

async function render(
  id: TileId,
  placement: Placement,
  levels: Level[],
  isHeights: boolean,
): Promise<Raster | undefined> {
  const nodes = Array.from({ length: (CELLS + 1) ** 2 }, (_, at) => {
    const [across, down] = [at % (CELLS + 1), Math.floor(at / (CELLS + 1))];
    return placement.pixelOf(latLonOf({ z: id.z, x: id.x + across / CELLS, y: id.y + down / CELLS }));
  });
  const middle = (nodes.length - 1) / 2;
  const stepTo = ([column, row]: Pixel): number => Math.hypot(column - nodes[middle][0], row - nodes[middle][1]);
  const scale = (Math.max(stepTo(nodes[middle + 1]), stepTo(nodes[middle + CELLS + 1])) * CELLS) / TILE_PX;
  if (!Number.isFinite(scale)) return undefined;
  const level = levels.findLast((one) => one.scale[0] <= scale) ?? levels[0];

  const [columns, rows] = [0, 1].map((axis) => nodes.map((node) => node[axis] / level.scale[axis]));
  const [left, top] = [columns, rows].map((values) => Math.max(0, Math.floor(Math.min(...values)) - 1));
  const right = Math.min(level.width, Math.ceil(Math.max(...columns)) + 1);
  const bottom = Math.min(level.height, Math.ceil(Math.max(...rows)) + 1);
  if (!(left < right && top < bottom)) return undefined;
  const source = await level.read([left, top, right, bottom] satisfies Window);

  // Where a tile's pixel spans several, four samples keep fine patterns from flickering.
  const samples = scale / level.scale[0] > 1.5 ? 2 : 1;
  const tile = warp(
    source,
    columns.map((x) => x - left),
    rows.map((y) => y - top),
    TILE_PX * samples,
    isHeights,
  );
  return samples > 1 ? reduced(tile, samples, isHeights) : tile;
}

/** `columns` and `rows` say where in `source` each corner of a cell lies. */
function warp(source: Raster, columns: number[], rows: number[], sizePx: number, isHeights: boolean): Raster {
  const tile = emptyRaster(sizePx, sizePx);
  const [from, to] = [source, tile].map(({ data }) => new Uint32Array(data.buffer));
  const pixelM = (column: number, row: number): number => heightOf(source, column, row, "terrarium");
  for (let pixel = 0; pixel < to.length; pixel++) {
    const u = (((pixel % sizePx) + 0.5) * CELLS) / sizePx;
    const v = ((Math.floor(pixel / sizePx) + 0.5) * CELLS) / sizePx;
    const x = between(columns, u, v);
    const y = between(rows, u, v);
    if (!(x >= 0 && y >= 0 && x < source.width && y < source.height)) continue;
    if (isHeights) putHeight(tile, pixel, interpolateHeight(pixelM, x, y));
    else to[pixel] = from[Math.floor(y) * source.width + Math.floor(x)];
  }
  return tile;
}

function between(nodes: number[], u: number, v: number): number {
  const at = Math.floor(v) * (CELLS + 1) + Math.floor(u);
  const upper = nodes[at] + (nodes[at + 1] - nodes[at]) * (u % 1);
  const lower = nodes[at + CELLS + 1] + (nodes[at + CELLS + 2] - nodes[at + CELLS + 1]) * (u % 1);
  return upper + (lower - upper) * (v % 1);
}
