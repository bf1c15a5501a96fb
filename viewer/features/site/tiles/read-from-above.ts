import { MathUtils, type Object3D, PerspectiveCamera } from "three";
import type { TilesetSite } from "./open-tileset.ts";
import { TilesLayer } from "./tiles-layer.ts";

const DETAIL = { heightPx: 512, errorPx: 4 };

/** Loads the tiles in a square around the anchor, apart from those on stage, and reads them. Unset if any failed. */
export async function readFromAbove<Result>(
  site: TilesetSite,
  { halfWidthM, eyeM, farM }: Record<"halfWidthM" | "eyeM" | "farM", number>,
  read: (tiles: Object3D) => Result,
): Promise<Result | undefined> {
  const camera = new PerspectiveCamera(2 * MathUtils.radToDeg(Math.atan(halfWidthM / eyeM)), 1, 1, farM);
  camera.position.y = eyeM;
  camera.rotation.x = -Math.PI / 2;
  const layer = new TilesLayer({ camera, heightPx: () => DETAIL.heightPx, hasCollision: false });
  layer.show({ site, errorPx: DETAIL.errorPx, timeOfDay: "day" });
  await layer.loaded();
  const result = layer.trouble ? undefined : read(layer.object);
  layer.show(undefined);
  return result;
}
