import { Box2, CanvasTexture, type Texture, Triangle, Vector2, Vector3, Vector4 } from "three";
import type { Meshes, SceneryPiece } from "#model/lighting/rig.ts";
import { matrixOf } from "./rig-geometry.ts";

/** The floor of a rig's stage. It is the one thing that casts a shadow, so that beams do not come out beneath it. */
export interface Deck {
  heightM: number;
  /** Six numbers for each triangle: x and y of its corners. */
  cornersM: number[];
}

/** Below is a carpet on the ground, and above is a roof. */
const HEIGHTS_M = { min: 0.1, max: 3 };
const STEP_M = 0.02;
const SMALLEST_DECK_M2 = 4;
/** Bolts and tubes are most of a rig's triangles, and are no floor. */
const SMALLEST_TRIANGLE_M2 = 0.02;
const MASK_PX = 512;

/** The level at which the scenery has the most floor. Of a slab's two faces it takes the upper. */
export function findDeck(scenery: SceneryPiece[], meshes: Meshes): Deck | undefined {
  const levels = new Map<number, Deck & { areaM2: number }>();
  const [triangle, pointM] = [new Triangle(), new Vector3()];
  const { a, b, c } = triangle;
  for (const { kind, mesh, transform } of scenery) {
    const { positions, indices } = meshes.get(mesh) ?? {};
    if (kind === "truss" || !positions || !indices) continue;
    const matrix = matrixOf(transform);
    const corner = (at: number) => pointM.fromArray(positions, 3 * indices[at]).applyMatrix4(matrix);
    for (let at = 0; at < indices.length; at += 3) {
      const { z } = a.copy(corner(at));
      if (z < HEIGHTS_M.min || z > HEIGHTS_M.max) continue;
      if (Math.abs(b.copy(corner(at + 1)).z - z) > STEP_M || Math.abs(c.copy(corner(at + 2)).z - z) > STEP_M) continue;
      const areaM2 = triangle.getArea();
      if (areaM2 < SMALLEST_TRIANGLE_M2) continue;
      const step = Math.round(z / STEP_M);
      const level = levels.get(step) ?? { heightM: z, cornersM: [], areaM2: 0 };
      levels.set(step, level);
      level.areaM2 += areaM2;
      level.cornersM.push(a.x, a.y, b.x, b.y, c.x, c.y);
    }
  }
  const mostM2 = Math.max(SMALLEST_DECK_M2, ...Array.from(levels.values(), ({ areaM2 }) => areaM2));
  return [...levels.values()].filter(({ areaM2 }) => areaM2 > 0.8 * mostM2).sort((p, q) => q.heightM - p.heightM)[0];
}

/** For the beams' shader. The caller frees the mask. */
export function deckUniforms(deck: Deck | undefined) {
  const uniforms = {
    // No lens is above this.
    deckZM: { value: deck?.heightM ?? 1e9 },
    deckArea: { value: new Vector4() },
    deckMask: { value: null as Texture | null },
  };
  if (!deck) return uniforms;
  const canvas = Object.assign(document.createElement("canvas"), { width: MASK_PX, height: MASK_PX });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) return uniforms;
  const { cornersM } = deck;
  const [boxM, pointM] = [new Box2(), new Vector2()];
  for (let at = 0; at < cornersM.length; at += 2) boxM.expandByPoint(pointM.fromArray(cornersM, at));
  const sizeM = boxM.getSize(new Vector2());
  pen.scale(MASK_PX / sizeM.x, MASK_PX / sizeM.y);
  pen.translate(-boxM.min.x, -boxM.min.y);
  // Outlined too, which closes the joints between panels.
  Object.assign(pen, { lineWidth: 0.04 + Math.max(sizeM.x, sizeM.y) / MASK_PX, lineJoin: "round" });
  for (let at = 0; at < cornersM.length; at += 6) {
    pen.beginPath();
    for (const corner of [at, at + 2, at + 4]) pen.lineTo(cornersM[corner], cornersM[corner + 1]);
    pen.closePath();
    pen.fill();
    pen.stroke();
  }
  uniforms.deckArea.value.set(boxM.min.x, boxM.min.y, 1 / sizeM.x, 1 / sizeM.y);
  uniforms.deckMask.value = Object.assign(new CanvasTexture(canvas), { flipY: false });
  return uniforms;
}
