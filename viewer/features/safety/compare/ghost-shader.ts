import { TWEENING } from "#scene/swarm/led-shader.ts";
import { MARK } from "#session/swarm/shown-swarm.ts";

/** A ghost is a little wider than a drone, so that one on its plan sits inside its ring. */
const vertexShader = /* glsl */ `
  ${TWEENING}
  attribute float mark;
  uniform float radiusM;
  uniform float focalLengthPx;
  uniform float pixelRatio;
  uniform float roominess;
  varying float ringPx;
  varying float strength;

  void main() {
    vec4 viewM = tweeningViewM();
    float truePx = radiusM * focalLengthPx / max(-viewM.z, 0.01);
    float room = max(roominess, smoothstep(0.6, 2.5, truePx));
    ringPx = min(truePx, 26.0) * 1.3 + mix(1.5, 5.0, room);
    strength = mix(0.3, 0.62, room);
    gl_Position = mark == ${MARK.hidden}.0 ? vec4(2.0, 2.0, 2.0, 1.0) : projectionMatrix * viewM;
    gl_PointSize = 2.0 * (ringPx + 1.5) * pixelRatio;
  }
`;

/** Hollow, dashed and never in an LED's colour. */
const fragmentShader = /* glsl */ `
  varying float ringPx;
  varying float strength;

  void main() {
    vec2 atPx = abs(gl_PointCoord * 2.0 - 1.0) * (ringPx + 1.5);
    float ring = clamp(1.15 - abs(length(atPx) - ringPx), 0.0, 1.0);
    float dash = clamp(min(atPx.x, atPx.y) - 0.22 * ringPx + 0.5, 0.0, 1.0);
    gl_FragColor = vec4(vec3(0.78, 0.85, 1.0) * strength * ring * dash, 1.0);
  }
`;

export const GHOST_SHADERS = { vertexShader, fragmentShader };
