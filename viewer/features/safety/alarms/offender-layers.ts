import { effect } from "@preact/signals";
import { BufferGeometry, MathUtils, Points, ShaderMaterial, Vector3, Vector4 } from "three";
import type { Safety } from "#client/index.ts";
import { DynamicGeometry } from "#scene/marks/dynamic-geometry.ts";
import type { Scene } from "#scene/scene.ts";
import { TWEENING } from "#scene/swarm/led-shader.ts";
import { SlotPoints } from "#scene/swarm/slot-points.ts";
import type { SceneLayer } from "#scene/viewport/viewport.ts";
import { droneRadiusM } from "#session/settings/settings.ts";
import { MARK } from "#session/swarm/shown-swarm.ts";
import { hiddenPositionAt, locateOffender } from "./offenders.ts";

/** With many offenders the marks get smaller and thinner, or they would merge into one red area. */
const OFFENDERS = { few: 200, crowd: 3000 };
const MARGIN_PX = { few: 9, many: 4, crowd: 1 };
/** From the middle of a stroke to where it has faded out. */
const STROKE_PX = { few: 1.5, crowd: 0.8 };

const VERTEX = /* glsl */ `
  ${TWEENING}
  attribute float mark;
  uniform float radiusM;
  uniform float focalLengthPx;
  uniform float pixelRatio;
  uniform float marginPx;
  uniform float strokePx;
  varying vec3 sizesPx; // From the centre to a side, to the sprite's edge, and the stroke.
  void main() {
    vec4 viewM = tweeningViewM();
    float bodyPx = min(radiusM * focalLengthPx / max(-viewM.z, 0.01), 26.0);
    // A near drone has room for a bold mark, however many others there are.
    float nearness = smoothstep(1.0, 3.0, bodyPx);
    float sidePx = bodyPx * 1.3 + max(marginPx, nearness * ${MARGIN_PX.many.toFixed(1)});
    float boldPx = mix(strokePx, ${STROKE_PX.few.toFixed(1)}, nearness);
    sizesPx = vec3(sidePx, (sidePx + boldPx) / 0.866, boldPx);
    gl_Position = mark == ${MARK.hidden}.0 ? vec4(2.0, 2.0, 2.0, 1.0) : projectionMatrix * viewM;
    gl_PointSize = 2.0 * sizesPx.y * pixelRatio;
  }
`;

/** A red hexagon, which no other mark is. */
const FRAGMENT = /* glsl */ `
  varying vec3 sizesPx;
  void main() {
    vec2 atPx = abs(gl_PointCoord * 2.0 - 1.0) * sizesPx.y;
    float fromEdgePx = max(atPx.x, 0.5 * atPx.x + 0.866 * atPx.y) - sizesPx.x;
    gl_FragColor = vec4(1.0, 0.2, 0.2, clamp(sizesPx.z - abs(fromEdgePx), 0.0, 1.0));
  }
`;

/** A line between each close pair, and a mark around each drone that breaks a limit. */
export function offenderLayers(scene: Scene): SceneLayer[] {
  const { picture, settings } = scene.session;
  const { swarm, viewport } = scene;
  const leds = scene.leds;
  const uniforms = {
    timeS: leds.uniforms.timeS,
    radiusM: { value: 0 },
    focalLengthPx: { value: 0 },
    pixelRatio: { value: 1 },
    marginPx: { value: 0 },
    strokePx: { value: 0 },
  };
  const shaders = { vertexShader: VERTEX, fragmentShader: FRAGMENT };
  const material = new ShaderMaterial({ uniforms, ...shaders, transparent: true, depthTest: false });
  // `DynamicGeometry` has only a position attribute.
  Object.assign(material.defaultAttributeValues, { tweenFrom: [0, 0, 0], tweenTimingS: [0, 0], mark: [MARK.none] });
  const onLeds = new SlotPoints(swarm, leds, material);
  const marks = new DynamicGeometry(new Points(new BufferGeometry(), material));
  const pairs = DynamicGeometry.ofLines(0xff3333, 1);
  effect(() => {
    uniforms.radiusM.value = droneRadiusM(settings.current.value);
    uniforms.pixelRatio.value = viewport.size.value.pixelRatio;
  });
  // Read the projection at each render, since shots zoom and an inset has its own camera.
  const viewportPx = new Vector4();
  onLeds.object.onBeforeRender = marks.object.onBeforeRender = (renderer, _scene, camera) => {
    const heightPx = renderer.getCurrentViewport(viewportPx).height / uniforms.pixelRatio.value;
    uniforms.focalLengthPx.value = (heightPx / 2) * camera.projectionMatrix.elements[5];
  };
  // While sync is stopped, keep the last marks.
  let safety: Safety | undefined;
  let offenderIds: Uint16Array | undefined;
  effect(() => {
    if (!picture.isFrozen.value) [safety, offenderIds] = [picture.safety.value, picture.offenderIds.value];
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
  // While the swarm is drawn as meshes, the points' attributes are not updated.
  const areLedsDrawn = (): boolean => leds.object.material.visible;
  const drawMarks = (nowMs: number): boolean => {
    if (!offenderIds) return marks.finish();
    for (let index = 0; !areLedsDrawn() && index < offenderIds.length; index++) {
      if (swarm.locate(offenderIds[index], nowMs, oneM)) marks.add(oneM);
    }
    for (let index = 0; safety && index < safety.hiddenOffenderIds.length; index++)
      marks.add(hiddenPositionAt(safety, index, oneM));
    const crowding = MathUtils.smoothstep(offenderIds.length, OFFENDERS.few, OFFENDERS.crowd);
    uniforms.marginPx.value = crowding > 0 ? MathUtils.lerp(MARGIN_PX.many, MARGIN_PX.crowd, crowding) : MARGIN_PX.few;
    uniforms.strokePx.value = MathUtils.lerp(STROKE_PX.few, STROKE_PX.crowd, crowding);
    return marks.finish();
  };
  return [
    { object: pairs.object, update: drawPairs },
    { object: onLeds.object, update: () => onLeds.show(areLedsDrawn() ? offenderIds : undefined) },
    { object: marks.object, update: drawMarks },
  ];
}
