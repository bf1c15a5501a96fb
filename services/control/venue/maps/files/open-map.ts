import { type MapFacts, mapBounds, mapFacts } from "#contract/api/map-schemas.ts";
import { assetMessages } from "#contract/messages/assets.ts";
import { mapMessages } from "#contract/messages/maps.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { bufferOf, fileSource } from "#formats/files/byte-source.ts";
import { ImportError } from "#formats/files/import-error.ts";
import type { MapDescription, MapFile, MapLocation } from "./map-file.ts";

interface Format {
  format: MapFacts["format"];
  title: string;
  starts: string[];
  /** Each reader's library is large, so only the one that is needed loads. */
  open(location: MapLocation): Promise<MapFile>;
}

const FORMATS: Format[] = [
  {
    format: "pmtiles",
    title: "PMTiles",
    starts: ["PMTiles", "PM\x02\0"],
    open: async (location) => (await import("./pmtiles.ts")).openPmtiles(location),
  },
  {
    format: "mbtiles",
    title: "MBTiles",
    starts: ["SQLite format 3\0"],
    open: async (location) => (await import("./mbtiles.ts")).openMbtiles(location),
  },
  {
    format: "geotiff",
    title: "GeoTIFF",
    starts: ["II*\0", "MM\0*", "II+\0", "MM\0+"],
    open: async (location) => (await import("./geotiff.ts")).openGeotiff(location),
  },
];

export async function openMap(location: MapLocation): Promise<MapFile> {
  return formatOf(location).open(location);
}

/** Checks an upload, and readies it for `openMap`. Refuses with an `ImportError`. */
export async function prepareMap(location: MapLocation): Promise<MapDescription & { map: MapFacts }> {
  const { format, title, open } = formatOf(location);
  try {
    const { bounds, map, warnings } = await (await open(location)).prepare();
    return { bounds: mapBounds.parse(bounds), map: mapFacts.parse({ format, ...map }), warnings };
  } catch (error) {
    // A full disk is not the file's fault.
    if (error instanceof RequestFailure || Object(error).syscall) throw error;
    throw new ImportError(location.filename, mapMessages.mapDamaged({ format: title }));
  }
}

/** By its content, since names are often wrong. */
function formatOf({ path, filename, sizeBytes }: MapLocation): Format {
  if (sizeBytes === 0) throw new ImportError(filename, assetMessages.assetEmpty());
  const head = bufferOf(fileSource(path, filename, sizeBytes).readAt(0, 16)).toString("latin1");
  const format = FORMATS.find(({ starts }) => starts.some((start) => head.startsWith(start)));
  if (!format) throw new ImportError(filename, mapMessages.notAMap());
  return format;
}
