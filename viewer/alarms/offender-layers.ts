import { effect } from "@preact/signals";
import { BufferGeometry, Points, ShaderMaterial, Vector3 } from "three";
import type { Safety } from "../../client/index.ts";
import type { StageLayer } from "../stage/stage-view.ts";
import type { Station } from "../station.ts";
import { Sketch } from "../swarm/sketch.ts";
import { hiddenPositionAt, locateOffender } from "./offenders.ts";

/** With more offenders than this the marks shrink, or they would merge into one red sheet. */
const FEW = 200;

const VERTEX = /* glsl */ `
  uniform float radiusM;
  uniform float focalLengthPx;
  uniform float pixelRatio;
  uniform float marginPx;
  flat varying float spritePx;
  void main() {
    vec4 viewM = modelViewMatrix * vec4(position, 1.0);
    float bodyPx = min(radiusM * focalLengthPx / max(-viewM.z, 0.01), 26.0);
    spritePx = (bodyPx * 1.3 + marginPx) * 1.25 + 2.0;
    gl_Position = projectionMatrix * viewM;
    gl_PointSize = 2.0 * spritePx * pixelRatio;
  }
`;

/** A red hexagon, which no other mark is. */
const FRAGMENT = /* glsl */ `
  flat varying float spritePx;
  void main() {
    vec2 atPx = abs(gl_PointCoord * 2.0 - 1.0) * spritePx;
    float fromEdgePx = max(atPx.x, 0.5 * atPx.x + 0.866 * atPx.y) - (spritePx - 2.0) / 1.25;
    gl_FragColor = vec4(1.0, 0.2, 0.2, clamp(1.5 - abs(fromEdgePx), 0.0, 1.0));
  }
`;

/** A line between each close pair, and a mark around each drone that breaks a limit. */
export function offenderLayers({ link, swarm, view, settings }: Station): StageLayer[] {
  const uniforms = {
    radiusM: { value: 0 },
    focalLengthPx: { value: 0 },
    pixelRatio: { value: 1 },
    marginPx: { value: 0 },
  };
  const shaders = { vertexShader: VERTEX, fragmentShader: FRAGMENT };
  const material = new ShaderMaterial({ uniforms, ...shaders, transparent: true, depthTest: false });
  const marks = new Sketch(new Points(new BufferGeometry(), material));
  const pairs = Sketch.ofLines(0xff3333, 1);
  effect(() => {
    const { height, pixelRatio } = view.size.value;
    uniforms.radiusM.value = settings.current.value.droneScale / 100 / 2;
    uniforms.focalLengthPx.value = (height / 2) * view.camera.projectionMatrix.elements[5];
    uniforms.pixelRatio.value = pixelRatio;
  });
  // A frozen picture keeps the marks that it had.
  let safety: Safety | undefined;
  effect(() => {
    if (link.syncing.value) safety = link.safety.value;
  });

  const oneM = new Vector3();
  const otherM = new Vector3();
  const drawPairs = (nowMs: number): boolean => {
    if (!safety) return pairs.finish();
    for (const { kind, droneIds, droneCount, isHidden } of safety.violations) {
      if (kind !== "distance" || droneCount !== 2) continue;
      if (!locateOffender(safety, swarm, droneIds[0], isHidden, nowMs, oneM)) continue;
      if (!locateOffender(safety, swarm, droneIds[1], isHidden, nowMs, otherM)) continue;
      pairs.add(oneM);
      pairs.add(otherM);
    }
    return pairs.finish();
  };
  const drawMarks = (nowMs: number): boolean => {
    if (!safety) return marks.finish();
    const { offenderIds, hiddenOffenderIds } = safety;
    for (let index = 0; index < offenderIds.length; index++) {
      if (swarm.locate(offenderIds[index], nowMs, oneM)) marks.add(oneM);
    }
    for (let index = 0; index < hiddenOffenderIds.length; index++) marks.add(hiddenPositionAt(safety, index, oneM));
    uniforms.marginPx.value = offenderIds.length > FEW ? 4 : 9;
    return marks.finish();
  };
  return [
    { object: pairs.object, update: drawPairs },
    { object: marks.object, update: drawMarks },
  ];
}
