import type { DropZone } from "#contract/api/drop-zone-schemas.ts";
import type { AudienceDistance, Volumes } from "#contract/api/permit-schemas.ts";
import { CM_PER_M } from "#core/geo/units.ts";
import { Outline } from "#model/fences/outline.ts";
import { type Polygon, polygonDistanceCm } from "#model/fences/polygons.ts";

export interface Area {
  name: string;
  pointsCm: Polygon;
}

/** Distances are rounded down. An area without a name goes by its number. */
export function audienceDistances(
  areas: Area[],
  outlines: Volumes["outlinesCm"],
  dropZone: DropZone | undefined,
): AudienceDistance[] {
  return areas.map(({ name, pointsCm }, index) => {
    const toBufferCm = polygonDistanceCm(outlines.groundRiskBuffer, pointsCm);
    return {
      name: name || `${index + 1}`,
      toFlightM: Math.floor(polygonDistanceCm(outlines.flightGeography, pointsCm)) / CM_PER_M,
      toBufferM: Math.floor(toBufferCm) / CM_PER_M,
      isInBuffer: toBufferCm === 0,
      isInDropZone: dropZone ? touchesZone(pointsCm, dropZone.grid) : null,
    };
  });
}

/** Out to each cell's corners, so that no area is too thin to be found. */
function touchesZone(pointsCm: Polygon, { cornerCm, cellCm, columns, cells }: DropZone["grid"]): boolean {
  const outline = new Outline(pointsCm);
  const reachCm = cellCm * Math.SQRT1_2;
  return Buffer.from(cells, "base64").some((cell, at) => {
    const x = cornerCm.x + (Math.floor(at / columns) + 0.5) * cellCm;
    const y = cornerCm.y + ((at % columns) + 0.5) * cellCm;
    if (cell === 0 || outline.isKnownBetween(x, y, reachCm, Number.POSITIVE_INFINITY)) return false;
    return outline.signedDistanceCm(x, y) <= reachCm;
  });
}
