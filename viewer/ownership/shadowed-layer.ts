import { effect } from "@preact/signals";
import { BufferGeometry, Float32BufferAttribute, Points, ShaderMaterial } from "three";
import { sceneFromStage } from "../stage/scene-frame.ts";
import type { StageLayer } from "../stage/stage-view.ts";
import type { Station } from "../station.ts";

const MARK_PX = 30;

const VERTEX = /* glsl */ `
  uniform float sizePx;
  void main() {
    gl_Position = projectionMatrix * viewMatrix * vec4(position, 1.0);
    gl_PointSize = sizePx;
  }
`;

/** A red triangle around a dot. */
const FRAGMENT = /* glsl */ `
  void main() {
    vec2 at = gl_PointCoord * 2.0 - 1.0;
    float fromEdge = abs(max(abs(at.x) * 0.866 - at.y * 0.5, at.y) - 0.42);
    float cover = 1.0 - smoothstep(0.04, 0.09, min(fromEdge, length(at) - 0.08));
    gl_FragColor = vec4(1.0, 0.3, 0.3, cover);
  }
`;

/** Real aircraft whose ids a backend drives, where they really are. It changes with the roster, not with frames. */
export function shadowedLayer({ link, view }: Station): StageLayer {
  const uniforms = { sizePx: { value: MARK_PX } };
  const object = new Points(
    new BufferGeometry(),
    new ShaderMaterial({
      uniforms,
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      transparent: true,
      depthWrite: false,
    }),
  );
  object.frustumCulled = false;
  object.visible = false;
  effect(() => {
    const positionsM = scenePositionsOf(link.roster.value.shadowedPositionsCm);
    uniforms.sizePx.value = MARK_PX * view.size.value.pixelRatio;
    if (!object.visible && positionsM.length === 0) return;
    object.visible = positionsM.length > 0;
    object.geometry.dispose();
    object.geometry = new BufferGeometry().setAttribute("position", new Float32BufferAttribute(positionsM, 3));
    view.invalidate();
  });
  return { object, update: () => false };
}

function scenePositionsOf(positionsCm: Float32Array): number[] {
  const positionsM: number[] = [];
  const point = { x: 0, y: 0, z: 0 };
  for (let at = 0; at < positionsCm.length; at += 3) {
    if (Number.isNaN(positionsCm[at])) continue;
    sceneFromStage(positionsCm[at], positionsCm[at + 1], positionsCm[at + 2], point);
    positionsM.push(point.x, point.y, point.z);
  }
  return positionsM;
}
