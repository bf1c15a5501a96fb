import { CustomBlending, MaxEquation, Mesh, ShaderMaterial } from "three";
import { GROUND_TONE } from "../light/ground-pattern.ts";
import { RAY_VERTEX, screenTriangle } from "../light/screen-triangle.ts";

const FRAGMENT = /* glsl */ `
  ${GROUND_TONE}
  uniform float moonlight;
  varying vec3 ray;

  const vec3 FIELD = vec3(0.085, 0.14, 0.185);
  const vec3 HORIZON = vec3(0.13, 0.2, 0.38);

  void main() {
    float rise = normalize(ray).y;
    vec2 groundM = cameraPosition.xz + ray.xz * (cameraPosition.y / max(-ray.y, 1e-4));
    float low = 1.0 / (1.0 + (rise < 0.0 ? 22.0 : 5.0) * abs(rise));
    vec3 land = mix(FIELD * groundTone(groundM), 0.8 * HORIZON, low);
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    gl_FragColor = vec4(moonlight * mix(land, HORIZON * low, clamp(rise * 300.0 + 0.5, 0.0, 1.0)) + dither / 255.0, 1.0);
  }
`;

/** Shows the bare ground and the horizon, for shots that have little else in view. It lies under all scenery. */
export function moonlitGround(moonlight: { value: number }): Mesh {
  const material = new ShaderMaterial({
    uniforms: { moonlight },
    vertexShader: RAY_VERTEX,
    fragmentShader: FRAGMENT,
    // It leaves the grid, and a brighter hour, as they are.
    blending: CustomBlending,
    blendEquation: MaxEquation,
    depthWrite: false,
  });
  return Object.assign(new Mesh(screenTriangle(), material), { frustumCulled: false, renderOrder: -1.9 });
}
