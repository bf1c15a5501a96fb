import { BufferAttribute, BufferGeometry, Points, ShaderMaterial } from "three";
import type { StageLayer } from "../stage/stage-view.ts";
import type { Station } from "../station.ts";
import { cinemaOf } from "./cinema.ts";

const VERTEX = /* glsl */ `
  uniform float pixelRatio;

  void main() {
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
    gl_PointSize = 40.0 * pixelRatio;
  }
`;

const FRAGMENT = /* glsl */ `
  void main() {
    vec2 offsetPx = abs(gl_PointCoord - 0.5) * 40.0;
    float distancePx = length(offsetPx);
    float ring = 1.3 - abs(distancePx - 12.0);
    float ticks = (1.3 - min(offsetPx.x, offsetPx.y)) * step(7.0, distancePx);
    gl_FragColor = vec4(0.36, 0.82, 1.0, 0.9 * clamp(max(ring, ticks), 0.0, 1.0));
  }
`;

/** A reticle on what the camera is locked on: at night a waypoint or a place on the ground shows nothing of itself. */
export function targetLayer(station: Station): StageLayer {
  const cinema = cinemaOf(station);
  const pixelRatio = { value: 1 };
  const object = new Points(
    new BufferGeometry().setAttribute("position", new BufferAttribute(new Float32Array(3), 3)),
    new ShaderMaterial({
      uniforms: { pixelRatio },
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      transparent: true,
      depthTest: false,
    }),
  );
  object.visible = false;
  const update = (): boolean => {
    const { director, trouble } = cinema;
    const targetM = director?.shot === "targetLock" && !trouble.peek() ? director.target?.positionM : undefined;
    const hasChanged = targetM ? !object.visible || !object.position.equals(targetM) : object.visible;
    object.visible = !!targetM;
    if (targetM) object.position.copy(targetM);
    pixelRatio.value = station.view.size.peek().pixelRatio;
    return hasChanged;
  };
  return { object, update };
}
