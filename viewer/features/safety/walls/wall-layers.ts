import { effect } from "@preact/signals";
import {
  AdditiveBlending,
  BufferGeometry,
  DoubleSide,
  Float32BufferAttribute,
  LineSegments,
  Mesh,
  ShaderMaterial,
} from "three";
import type { Fence } from "#client/index.ts";
import type { Scene } from "#scene/scene.ts";
import type { SceneLayer } from "#scene/viewport/viewport.ts";
import { sceneFromStage } from "#session/swarm/scene-frame.ts";
import { isAreaList } from "../fences/areas.ts";
import { isSameFence, shownDraftOf } from "../fences/fence-draft.ts";
import { shownFencesOf } from "./shown-fences.ts";

/** A wall without a ceiling fades away at this share of its outline's length. */
const OPEN_HEIGHT_SHARE = 0.12;
const STRIPES_AROUND = 120;
/** A fence that is being changed is in force as it was until the change is saved, so it stays, faintly. */
const REPLACED_STRENGTH = 0.45;

const VERTEX = /* glsl */ `
  attribute vec2 stripes;
  attribute vec2 look;
  varying vec2 vStripes;
  varying float vStrength;
  varying float vIsKeepOut;
  void main() {
    vStripes = stripes;
    vStrength = look.x;
    vIsKeepOut = look.y;
    gl_Position = projectionMatrix * viewMatrix * vec4(position, 1.0);
  }
`;

const SHARED = /* glsl */ `
  varying vec2 vStripes;
  varying float vStrength;
  varying float vIsKeepOut;
  vec3 tint() { return mix(vec3(0.36, 0.82, 1.0), vec3(0.76, 0.58, 1.0), vIsKeepOut); }
`;

/** Horizontal stripes for keep-in, diagonal ones for keep-out. Both fade out where they would alias. */
const WALL_FRAGMENT = /* glsl */ `${SHARED}
  void main() {
    float phase = vStripes.y + vIsKeepOut * vStripes.x;
    float perPixel = max(fwidth(phase), 1e-6);
    float stripe = 1.0 - smoothstep(0.3, 1.3, abs(fract(phase + 0.5) - 0.5) / perPixel);
    stripe *= 1.0 - smoothstep(0.15, 0.4, perPixel);
    gl_FragColor = vec4(tint(), vStrength * vStrength * (0.045 + stripe * mix(0.08, 0.2, vIsKeepOut)));
  }
`;

/** From above only the edges show, so a keep-out's are dashed. */
const EDGE_FRAGMENT = /* glsl */ `${SHARED}
  void main() {
    float gap = vIsKeepOut * step(0.62, fract((vStripes.x + vStripes.y) * 0.4));
    gl_FragColor = vec4(tint(), 0.6 * vStrength * (1.0 - gap));
  }
`;

/** The fences as walls of faint light, and their edges. They change with the limits, not with frames. */
export function wallLayers(scene: Scene): SceneLayer[] {
  const materialOf = (fragmentShader: string): ShaderMaterial =>
    new ShaderMaterial({
      vertexShader: VERTEX,
      fragmentShader,
      transparent: true,
      blending: AdditiveBlending,
      side: DoubleSide,
      forceSinglePass: true,
      depthWrite: false,
    });
  const walls = new Mesh(new BufferGeometry(), materialOf(WALL_FRAGMENT));
  const edges = new LineSegments(new BufferGeometry(), materialOf(EDGE_FRAGMENT));
  let drawn: Fence[] | undefined;
  effect(() => {
    const draft = shownDraftOf(scene.session).value;
    const fences = [...shownFencesOf(scene).value, ...(draft && !isAreaList(draft.owner) ? [draft.fence.value] : [])];
    if (drawn?.length === fences.length && fences.every((fence, at) => fence === drawn?.[at])) return;
    drawn = fences;
    walls.geometry.dispose();
    edges.geometry.dispose();
    [walls.geometry, edges.geometry] = shapeWalls(
      fences,
      draft && fences.slice(0, -1).find((fence) => isSameFence(fence, draft.original)),
    );
    walls.visible = edges.visible = fences.length > 0;
    scene.viewport.invalidate();
  });
  return [walls, edges].map((object) => ({ object, update: () => false }));
}

/** Triangles and lines that share vertices: a bottom and a top one at each corner, with the first corner repeated. */
function shapeWalls(fences: Fence[], replaced: Fence | undefined): [BufferGeometry, BufferGeometry] {
  const [positionsM, stripes, looks, triangles, lines]: number[][] = [[], [], [], [], []];
  const point = { x: 0, y: 0, z: 0 };
  for (const fence of fences) {
    const { pointsCm, kind, floorM, ceilingM } = fence;
    const strength = fence === replaced ? REPLACED_STRENGTH : 1;
    const ring = [...pointsCm, ...pointsCm.slice(0, 1)];
    const sidesM = ring.map(({ x, y }, at) => (at ? Math.hypot(x - ring[at - 1].x, y - ring[at - 1].y) / 100 : 0));
    const aroundM = sidesM.reduce((sum, sideM) => sum + sideM, 0);
    if (aroundM === 0) continue;
    const footM = floorM || 0;
    const hasCeiling = ceilingM !== null && !Number.isNaN(ceilingM);
    const headM = hasCeiling ? ceilingM : footM + aroundM * OPEN_HEIGHT_SHARE;
    const stripeM = aroundM / STRIPES_AROUND;
    let alongM = 0;
    for (const [at, { x, y }] of ring.entries()) {
      const foot = positionsM.length / 3;
      alongM += sidesM[at];
      for (const heightM of [footM, headM]) {
        sceneFromStage(x, y, heightM * 100, point);
        positionsM.push(point.x, point.y, point.z);
        stripes.push(alongM / stripeM, heightM / stripeM);
        looks.push(strength * (heightM === footM ? 1 : hasCeiling ? 0.7 : 0), Number(kind === "keepOut"));
      }
      if (at === 0) continue;
      triangles.push(foot - 2, foot, foot + 1, foot - 2, foot + 1, foot - 1);
      lines.push(foot - 2, foot, foot - 1, foot + 1);
      // Posts at every corner of a curve would make a solid wall.
      if (sidesM[at] > 3 * stripeM) lines.push(foot, foot + 1);
    }
  }
  const geometryOf = (indices: number[]): BufferGeometry =>
    new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(positionsM, 3))
      .setAttribute("stripes", new Float32BufferAttribute(stripes, 2))
      .setAttribute("look", new Float32BufferAttribute(looks, 2))
      .setIndex(indices);
  return [geometryOf(triangles), geometryOf(lines)];
}
