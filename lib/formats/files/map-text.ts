/** The memory that parsed GeoJSON may take: enough for a GPS log with the most points allowed, each with its time. */
export const GEOJSON_MEMORY_BYTES = 256 * 2 ** 20;

/** What the outermost element of a KML file may be. */
export const KML_ROOTS = ["kml", "Document", "Folder", "Placemark"];

/** The leaves of GeoJSON's collections and of lists, in order. */
export function flattened(root: unknown, member: "features" | "geometries"): unknown[] {
  const found = [];
  for (const pending = [root]; pending.length > 0; ) {
    const next = pending.pop();
    const children: unknown = Array.isArray(next) ? next : Object(next)[member];
    if (Array.isArray(children)) for (const child of children.toReversed()) pending.push(child);
    else if (next !== null && next !== undefined) found.push(next);
  }
  return found;
}
