import { BufferAttribute, DoubleSide, InstancedBufferGeometry, type IUniform, Mesh, ShaderMaterial } from "three";
import { MARK } from "#session/swarm/shown-swarm.ts";
import { type LightRole, PASS } from "../light/light-material.ts";
import { LED_PAINTING, LED_SIZING } from "../swarm/led-shader.ts";
import type { Airframe } from "./airframe.ts";

/** Each instance is an airframe, plus a billboard that draws what the point sprite would. */
const SPRITE = { corners: [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0], indices: [0, 1, 2, 0, 2, 3], paint: -1 };

/** An airframe with a smaller radius is not drawn. */
export const SMALLEST_AIRFRAME_PX = 1.5;

const VERTEX = /* glsl */ `
  ${LED_SIZING}
  attribute vec3 corner;
  attribute vec4 paint;
  attribute vec3 attitudeDeg; // Roll, pitch and yaw. A geometry without it is level, and faces north.
  varying vec3 local; // On the sprite, pixels from its centre. On the airframe, radii.
  varying vec4 surface;

  const float LAMP_SHARE = 0.3;

  // As sceneFromAttitude does.
  vec3 sceneFromBody(vec3 point) {
    vec3 c = cos(radians(attitudeDeg));
    vec3 s = sin(radians(attitudeDeg));
    point.xy = mat2(c.x, -s.x, s.x, c.x) * point.xy;
    point.yz = mat2(c.y, s.y, -s.y, c.y) * point.yz;
    point.xz = mat2(c.z, s.z, -s.z, c.z) * point.xz;
    return point;
  }

  void main() {
    vec4 viewM = tweeningViewM();
    vec4 clip = sizeLed(viewM, gl_InstanceID, LAMP_SHARE);
    surface = paint;
    if (paint.a < 0.0) {
      local = corner * radiiPx.w;
      gl_Position = clip + vec4(local.xy / focalLengthPx * vec2(projectionMatrix[0][0], projectionMatrix[1][1]), 0.0, 0.0) * clip.w;
      if (clip == NOWHERE) gl_Position = NOWHERE;
      return;
    }
    local = sceneFromBody(corner);
    bool isSeen = lightPass != ${PASS.linear} && clip != NOWHERE && mark != ${MARK.lost}.0 && radiusM * focalLengthPx > -viewM.z * ${SMALLEST_AIRFRAME_PX.toFixed(1)};
    gl_Position = isSeen ? projectionMatrix * (viewM + modelViewMatrix * vec4(local * radiusM, 0.0)) : NOWHERE;
  }
`;

const FRAGMENT = /* glsl */ `
  ${LED_PAINTING}
  varying vec3 local;
  varying vec4 surface;

  const vec3 MOON = vec3(0.42, 0.80, 0.43);

  void main() {
    vec3 facing = cross(dFdx(local), dFdy(local));
    if (lightPass == ${PASS.linear}) {
      gl_FragColor = emitLed(abs(local.xy));
      gl_FragDepth = gl_FragCoord.z;
      return;
    }
    if (surface.a < 0.0) {
      vec3 color = paintLed(abs(local.xy));
      float cover = max(color.r, max(color.g, color.b));
      gl_FragColor = vec4(color, cover);
      // The whole draw call writes depth. A faint halo must hide no drone, so it is put behind everything solid.
      gl_FragDepth = cover > 0.4 || length(local.xy) < radiiPx.x - 0.5 ? gl_FragCoord.z : 1.0;
      return;
    }
    // Never quite black, or a black model would be lost in the night.
    vec3 paint = 0.12 + 0.88 * sqrt(surface.rgb);
    float moonlight = 0.4 + 0.22 * dot(normalize(facing), MOON);
    vec3 lit = paint * (moonlight + 0.75 * light / (1.0 + 2.0 * dot(local, local)));
    gl_FragColor = vec4(mix(lit, max(light, 0.3 * paint), surface.a), 1.0);
    gl_FragDepth = gl_FragCoord.z;
  }
`;

type InstancedSwarm = Mesh<InstancedBufferGeometry, ShaderMaterial>;

/** Airframes, lights and marks in one draw call. It is for `LedPoints.drawAs`, whose uniforms it shares. */
export function instancedSwarm(airframe: Airframe, uniforms: Record<string, IUniform>): InstancedSwarm {
  const { corners, paints, indices } = airframe;
  const spriteIndices = SPRITE.indices.map((index) => index + corners.length / 3);
  const geometry = new InstancedBufferGeometry()
    .setIndex([...indices, ...spriteIndices])
    .setAttribute("corner", new BufferAttribute(Float32Array.from([...corners, ...SPRITE.corners]), 3))
    .setAttribute("paint", new BufferAttribute(Float32Array.from([...paints, ...Array(16).fill(SPRITE.paint)]), 4));
  const material = new ShaderMaterial({
    uniforms,
    vertexShader: VERTEX,
    fragmentShader: FRAGMENT,
    side: DoubleSide,
    forceSinglePass: true,
    transparent: true,
    premultipliedAlpha: true,
    userData: { light: "led" satisfies LightRole },
  });
  material.onBeforeRender = () => {
    material.depthWrite = uniforms.lightPass.value !== PASS.linear;
  };
  return new Mesh(geometry, material);
}
