// Where a GeoTIFF's pixels lie on Earth.
import type { GeoTIFFImage } from "geotiff";
import proj4 from "proj4";
import { mapMessages } from "#contract/messages/maps.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { type LatLon, wrappedLongitude } from "#core/geo/web-mercator.ts";
import { ImportError } from "#formats/files/import-error.ts";

const USER_DEFINED = 32_767;
const METRE = 9001;
const GEOGRAPHIC_MODEL = 2;
const PIXEL_IS_POINT = 2;
const WGS84 = "WGS 84";
const WEB_MERCATOR_CODES = [3857, 3785, 900_913, 102_100, 102_113];

/** By EPSG code. Each is within about 2 m of WGS 84. */
const DATUMS: Record<number, string> = {
  4326: WGS84,
  4979: WGS84,
  4258: "ETRS89",
  4269: "NAD83",
  6318: "NAD83",
  4283: "GDA94",
  7844: "GDA2020",
  4490: "CGCS2000",
};

const utm = (zone: number): string => `+proj=utm +zone=${zone}`;
const utmSouth = (zone: number): string => `${utm(zone)} +south`;
const gaussKruger = (meridian: number, prefix = 0): string =>
  `+proj=tmerc +lat_0=0 +lon_0=${meridian} +k=1 +x_0=${prefix * 1e6 + 500_000} +y_0=0`;

/** Runs of EPSG codes, one for each zone. */
const ZONES: [firstCode: number, firstZone: number, lastZone: number, datum: string, (zone: number) => string][] = [
  [32_601, 1, 60, WGS84, utm],
  [32_701, 1, 60, WGS84, utmSouth],
  [25_828, 28, 38, "ETRS89", utm],
  [26_901, 1, 23, "NAD83", utm],
  [6330, 1, 19, "NAD83", utm],
  [28_348, 48, 58, "GDA94", utmSouth],
  [7846, 46, 59, "GDA2020", utmSouth],
  [4491, 13, 23, "CGCS2000", (zone) => gaussKruger(6 * zone - 3, zone)],
  [4502, 13, 23, "CGCS2000", (zone) => gaussKruger(6 * zone - 3)],
  [4513, 25, 45, "CGCS2000", (zone) => gaussKruger(3 * zone, zone)],
  [4534, 25, 45, "CGCS2000", (zone) => gaussKruger(3 * zone)],
];
/** A user-defined system names its UTM zone by one of these, and its datum apart. */
const UTM_PROJECTIONS: typeof ZONES = [
  [16_001, 1, 60, "", utm],
  [16_101, 1, 60, "", utmSouth],
];

type Pair = [number, number];
type GeoKeys = NonNullable<ReturnType<GeoTIFFImage["getGeoKeys"]>>;

/** Pixel coordinates are fractional, from the image's outer top-left corner. */
export interface Placement {
  /** For messages. */
  projection: string;
  warnings: CodedMessage[];
  placeOf(column: number, row: number): LatLon;
  pixelOf(place: LatLon): Pair;
}

export async function placementOf(image: GeoTIFFImage, filename: string): Promise<Placement> {
  const keys = image.getGeoKeys() ?? {};
  const affine = await affineOf(image);
  const code = keys.ProjectedCSTypeGeoKey ?? (isInDegrees(keys) ? keys.GeographicTypeGeoKey : undefined);
  const citation = `${keys.PCSCitationGeoKey ?? keys.GTCitationGeoKey ?? keys.GeogCitationGeoKey ?? ""}`.slice(0, 80);
  if (!affine || (code === undefined && !citation)) throw new ImportError(filename, mapMessages.mapNotGeoreferenced());
  const projection = code && code !== USER_DEFINED ? `EPSG:${code} ${citation}`.trim() : citation || `${USER_DEFINED}`;
  const system = systemOf(keys);
  if (!system) throw new ImportError(filename, mapMessages.mapProjectionUnknown({ projection }));

  const [a, b, left, d, e, top] = affine;
  const shift = keys.GTRasterTypeGeoKey === PIXEL_IS_POINT ? 0.5 : 0;
  const converter = system.definition ? proj4("EPSG:4326", system.definition) : undefined;
  // Degrees may run past 180.
  const middle = left + (a * image.getWidth() + b * image.getHeight()) / 2;
  return {
    projection,
    warnings: system.datum === WGS84 ? [] : [mapMessages.mapDatumNear({ datum: system.datum })],
    placeOf(column, row) {
      const [u, v] = [column - shift, row - shift];
      const point: Pair = [left + a * u + b * v, top + d * u + e * v];
      const [longitude, latitude] = converter?.inverse(point) ?? point;
      return { latitude, longitude };
    },
    pixelOf({ latitude, longitude }) {
      const [x, y] = converter?.forward([longitude, latitude]) ?? [
        middle + wrappedLongitude(longitude - middle),
        latitude,
      ];
      const determinant = a * e - b * d;
      return [
        (e * (x - left) - b * (y - top)) / determinant + shift,
        (a * (y - top) - d * (x - left)) / determinant + shift,
      ];
    },
  };
}

function isInDegrees(keys: GeoKeys): boolean {
  return keys.ProjectedCSTypeGeoKey === undefined && (keys.GTModelTypeGeoKey ?? GEOGRAPHIC_MODEL) === GEOGRAPHIC_MODEL;
}

/** Degrees have no `definition`. */
function systemOf(keys: GeoKeys): { datum: string; definition?: string } | undefined {
  const ownDatum = DATUMS[keys.GeographicTypeGeoKey];
  if (isInDegrees(keys)) return ownDatum ? { datum: ownDatum } : undefined;
  if ((keys.ProjLinearUnitsGeoKey ?? METRE) !== METRE) return undefined;
  const { ProjectedCSTypeGeoKey: code = USER_DEFINED } = keys;
  if (WEB_MERCATOR_CODES.includes(code)) return { datum: WGS84, definition: "EPSG:3857" };
  const [runs, number] = code === USER_DEFINED ? [UTM_PROJECTIONS, keys.ProjectionGeoKey] : [ZONES, code];
  for (const [firstCode, firstZone, lastZone, runDatum, define] of runs) {
    const [zone, datum] = [number - firstCode + firstZone, runDatum || ownDatum];
    if (datum && zone >= firstZone && zone <= lastZone) {
      return { datum, definition: `${define(zone)} +datum=WGS84 +units=m` };
    }
  }
  return undefined;
}

/** x = [0] · column + [1] · row + [2], and y likewise by [3] to [5]. */
async function affineOf({ fileDirectory }: GeoTIFFImage): Promise<number[] | undefined> {
  const matrix = await fileDirectory.loadValue("ModelTransformation");
  if (matrix) return [0, 1, 3, 4, 5, 7].map((at) => matrix[at]);
  const [tie, scale] = [
    await fileDirectory.loadValue("ModelTiepoint"),
    await fileDirectory.loadValue("ModelPixelScale"),
  ];
  if (!tie || !scale) return undefined;
  return [scale[0], 0, tie[3] - tie[0] * scale[0], 0, -scale[1], tie[4] + tie[1] * scale[1]];
}
