// Public maps of mainland China are drawn in GCJ-02, some hundreds of metres from where GPS puts the same place.
import gcoordModule from "gcoord";
import type { Bounds, LatLon } from "./web-mercator.ts";

type Gcoord = typeof gcoordModule extends { default: infer Inner } ? Inner : typeof gcoordModule;
// Its types describe CommonJS, whose default export would lie one level down. What is loaded is an ES module.
const gcoord = gcoordModule as unknown as Gcoord;

export type Datum = "wgs84" | "gcj02";

/** Where a map of this datum draws a place. */
export function datumFromWgs84(place: LatLon, datum: Datum): LatLon {
  if (datum === "wgs84") return place;
  const [longitude, latitude] = gcoord.transform([place.longitude, place.latitude], gcoord.WGS84, gcoord.GCJ02);
  return { latitude, longitude };
}

/** Where a point of such a map, such as a tile's corner, truly is. */
export function wgs84FromDatum(point: LatLon, datum: Datum): LatLon {
  if (datum === "wgs84") return point;
  const [longitude, latitude] = gcoord.transform([point.longitude, point.latitude], gcoord.GCJ02, gcoord.WGS84);
  return { latitude, longitude };
}

/** The part of such a map that shows an area. */
export function boundsInDatum({ west, south, east, north }: Bounds, datum: Datum): Bounds {
  const [sw, nw, se, ne] = [west, east].flatMap((longitude) =>
    [south, north].map((latitude) => datumFromWgs84({ latitude, longitude }, datum)),
  );
  return {
    west: Math.min(sw.longitude, nw.longitude),
    south: Math.min(sw.latitude, se.latitude),
    east: Math.max(se.longitude, ne.longitude),
    north: Math.max(nw.latitude, ne.latitude),
  };
}
