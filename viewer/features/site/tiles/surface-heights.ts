import { InstancedMesh, Matrix4, Mesh, type Object3D, Points, Vector3 } from "three";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import type { TilesetSite } from "./open-tileset.ts";
import { readFromAbove } from "./read-from-above.ts";

const SIDE_PX = 257;
/** Above any mountain beside the anchor. The view is wider than the square, since it narrows towards the eye. */
const VIEW = { eyeM: 10_000, farM: 20_000, widening: 1.2 };

/** The top of the tiles in a square around the anchor, as `POST /venue/terrain` takes it. Unset if any tile failed. */
export function sampleTiles(
  site: TilesetSite,
  anchor: GeoPoint,
  widthM: number,
): Promise<(number | null)[][] | undefined> {
  return readFromAbove(site, { ...VIEW, halfWidthM: (VIEW.widening * widthM) / 2 }, (tiles) =>
    surfaceHeightsM(tiles, widthM, SIDE_PX).map((row) =>
      row.map((heightM) => (Number.isFinite(heightM) ? Number((anchor.altitudeM + heightM).toFixed(2)) : null)),
    ),
  );
}

/** Rasterises the highest surface in each pixel, in rows from the north-west. −∞ where there is none. */
export function surfaceHeightsM(scenery: Object3D, widthM: number, side: number): number[][] {
  const rows = Array.from({ length: side }, () => new Array<number>(side).fill(-Infinity));
  const middle = (side - 1) / 2;
  const gridFromScene = new Matrix4().makeScale(side / widthM, 1, side / widthM).setPosition(middle, 0, middle);
  const corners = [new Vector3(), new Vector3(), new Vector3()];
  scenery.traverse((part) => {
    part.updateWorldMatrix(false, false, true);
    if (!(part instanceof Mesh || part instanceof Points)) return;
    const { index, attributes } = part.geometry;
    for (const sceneFromPart of placementsOf(part)) {
      const gridFromPart = sceneFromPart.premultiply(gridFromScene);
      for (let at = 0; at < (index ?? attributes.position)?.count; at++) {
        const corner = corners[at % 3].fromBufferAttribute(attributes.position, index?.getX(at) ?? at);
        // Each vertex counts for its own pixel, or a mast would slip between the pixels' centres.
        raise(rows, Math.round(corner.applyMatrix4(gridFromPart).z), Math.round(corner.x), corner.y);
        if (part instanceof Mesh && at % 3 === 2) fillTriangle(rows, corners);
      }
    }
  });
  return rows;
}

function placementsOf(part: Object3D): Matrix4[] {
  if (!(part instanceof InstancedMesh)) return [part.matrixWorld.clone()];
  return Array.from({ length: part.count }, (_, instance) =>
    new Matrix4().fromArray(part.instanceMatrix.array, 16 * instance).premultiply(part.matrixWorld),
  );
}

function fillTriangle(rows: number[][], [a, b, c]: Vector3[]): void {
  const area = (b.x - a.x) * (c.z - a.z) - (c.x - a.x) * (b.z - a.z);
  if (area === 0) return;
  const [right, bottom] = [Math.max(a.x, b.x, c.x), Math.max(a.z, b.z, c.z)].map((most) =>
    Math.min(most, rows.length - 1),
  );
  for (let row = Math.max(0, Math.ceil(Math.min(a.z, b.z, c.z))); row <= bottom; row++) {
    for (let column = Math.max(0, Math.ceil(Math.min(a.x, b.x, c.x))); column <= right; column++) {
      const ofB = ((column - a.x) * (c.z - a.z) - (c.x - a.x) * (row - a.z)) / area;
      const ofC = ((b.x - a.x) * (row - a.z) - (column - a.x) * (b.z - a.z)) / area;
      if (Math.min(ofB, ofC, 1 - ofB - ofC) >= -1e-9)
        raise(rows, row, column, a.y + ofB * (b.y - a.y) + ofC * (c.y - a.y));
    }
  }
}

function raise(rows: number[][], row: number, column: number, heightM: number): void {
  if (heightM > rows[row]?.[column]) rows[row][column] = heightM;
}
