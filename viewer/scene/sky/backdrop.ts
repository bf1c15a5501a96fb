import { type IUniform, Mesh, ShaderMaterial } from "three";
import { RAY_VERTEX, screenTriangle } from "../light/screen-triangle.ts";

/** The uniforms of `Sky`, and the grid that it draws on the ground. */
export const SKY_AND_GRID = /* glsl */ `
  uniform vec3 zenith, lowSky, horizonGlow, sunGlow, ground, haze, line, toSun;
  uniform float gridStepM;
  uniform bool isPlan;
  uniform vec3 focus; // Where the grid is clearest (x, z), and how far from there it fades, in metres.

  // Lines one pixel wide, which fade before they crowd into moiré.
  float lines(vec2 cells, vec2 cellsPerPx) {
    vec2 cover = max(1.0 - abs(fract(cells + 0.5) - 0.5) / cellsPerPx, 0.0) * max(1.0 - 3.0 * cellsPerPx, 0.0);
    return max(cover.x, cover.y);
  }

  vec3 gridLight(vec2 groundM) {
    vec2 cells = groundM / gridStepM;
    vec2 cellsPerPx = fwidth(cells) + 1e-6;
    vec2 away = (groundM - focus.xy) / focus.z;
    float pool = 1.0 / (1.0 + dot(away, away));
    float grid = max(0.36 * lines(cells, cellsPerPx), 0.7 * lines(cells * 0.2, cellsPerPx * 0.2));
    return line * pool * (0.045 + grid * pool);
  }
`;

/** It runs for every pixel, also on machines with no GPU: no textures, no loops, no transcendental functions. */
const FRAGMENT = /* glsl */ `
  ${SKY_AND_GRID}
  varying vec3 ray;

  void main() {
    vec3 heading = ray * inversesqrt(dot(ray, ray));
    float rise = heading.y;
    float low = 1.0 - abs(rise);
    low *= low;
    low *= low;
    float band = 1.0 / (1.0 + 22.0 * abs(rise));
    float sunward = 0.5 + 0.5 * dot(heading, toSun);
    sunward *= sunward;
    vec3 sky = mix(zenith, lowSky, low) + horizonGlow * band * low + sunGlow * sunward * sunward * low * low;

    vec2 groundM = cameraPosition.xz + ray.xz * (cameraPosition.y / max(-ray.y, 1e-4));
    vec3 land = ground + haze * band * low + gridLight(groundM);

    // Dithering hides the 8-bit banding in so dark a gradient.
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    gl_FragColor = vec4(mix(land, sky, clamp(rise * 300.0 + 0.5, 0.0, 1.0)) + dither / 255.0, 1.0);
  }
`;

/** The sky and the endless ground, as one triangle that covers the screen. */
export function backdrop(uniforms: Record<string, IUniform>): Mesh {
  const material = new ShaderMaterial({
    uniforms,
    vertexShader: RAY_VERTEX,
    fragmentShader: FRAGMENT,
    depthWrite: false,
  });
  const mesh = new Mesh(screenTriangle(), material);
  mesh.frustumCulled = false;
  // Before the ground image, which writes no depth either.
  mesh.renderOrder = -2;
  return mesh;
}
