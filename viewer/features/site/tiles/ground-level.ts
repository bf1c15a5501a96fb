import { InstancedMesh, Mesh, type Object3D, Points, Raycaster, Vector3 } from "three";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import type { TilesetSite } from "./open-tileset.ts";
import { readFromAbove } from "./read-from-above.ts";
import type { TilesetPlace } from "./tileset-place.ts";

/** The square around the centre whose tiles are loaded. */
const PROBE = { halfWidthM: 150, aboveTopM: 200 };
/** Ground is seldom steeper. What rises faster above its surroundings is a roof or a tree. */
const STEEPEST_GROUND = 0.15;

/**
 * The anchor that puts the stage on the ground at a tileset's centre. It loads the tiles there to find that ground, and
 * gives undefined if any failed or there are none.
 */
export async function anchorOn(site: TilesetSite, place: TilesetPlace): Promise<GeoPoint | undefined> {
  const [latitude, longitude] = [place.latitude, place.longitude].map((angleDeg) => Number(angleDeg.toFixed(7)));
  const geoidOffsetM = site.geoidOffsetM ?? (await site.egm96At(place));
  const anchor = { latitude, longitude, altitudeM: place.groundM - geoidOffsetM };
  const eyeM = place.topM - place.groundM + PROBE.aboveTopM;
  const view = { halfWidthM: PROBE.halfWidthM, eyeM, farM: 2 * eyeM + place.radiusM };
  const levelM = await readFromAbove({ ...site, anchor }, view, (tiles) => groundLevelM(tiles, eyeM));
  return levelM === undefined ? undefined : { ...anchor, altitudeM: Number((anchor.altitudeM + levelM).toFixed(2)) };
}

/**
 * A slope-based ground filter: the surface under the origin, unless something nearby lies so much lower that this
 * must be a roof. Undefined if nothing is drawn.
 */
export function groundLevelM(scenery: Object3D, fromHeightM: number): number | undefined {
  const ray = new Raycaster(new Vector3(0, fromHeightM, 0), new Vector3(0, -1, 0));
  const point = new Vector3();
  let [levelM, leastReachM]: [number | undefined, number] = [undefined, Infinity];
  const consider = ({ x, y, z }: Vector3): void => {
    const reachM = y + STEEPEST_GROUND * Math.sqrt(x * x + z * z);
    if (reachM < leastReachM) [levelM, leastReachM] = [y, reachM];
  };
  scenery.traverse((part) => {
    part.updateWorldMatrix(false, false, true);
    if (part instanceof InstancedMesh || !(part instanceof Mesh || part instanceof Points)) return;
    if (part instanceof Mesh) for (const hit of ray.intersectObject(part, false)) consider(hit.point);
    const positions = part.geometry.getAttribute("position");
    for (let index = 0; index < positions?.count; index++)
      consider(point.fromBufferAttribute(positions, index).applyMatrix4(part.matrixWorld));
  });
  return levelM;
}
