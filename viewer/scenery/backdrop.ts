import { BufferGeometry, Float32BufferAttribute, Mesh, Object3D, ShaderMaterial } from "three";
import type { OrbitRig } from "../camera/orbit-rig.ts";
import type { StageLayer } from "../stage/stage-view.ts";

const VERTEX = /* glsl */ `
  varying vec3 ray;
  void main() {
    vec3 viewRay = vec3(position.x / projectionMatrix[0][0], position.y / projectionMatrix[1][1], -1.0);
    ray = viewRay * mat3(viewMatrix);
    gl_Position = vec4(position.xy, 1.0, 1.0);
  }
`;

/** It runs for every pixel, also on machines with no GPU: no textures, no loops, no transcendental functions. */
const FRAGMENT = /* glsl */ `
  uniform float gridStepM;
  uniform vec3 focus; // Where the grid is clearest (x, z), and how far from there it fades, in metres.
  varying vec3 ray;

  const vec3 ZENITH = vec3(0.010, 0.016, 0.048);
  const vec3 LOW_SKY = vec3(0.030, 0.058, 0.150);
  const vec3 HORIZON_GLOW = vec3(0.070, 0.085, 0.115);
  const vec3 GROUND = vec3(0.014, 0.020, 0.036);
  const vec3 HAZE = vec3(0.050, 0.072, 0.135);
  const vec3 LINE = vec3(0.20, 0.32, 0.48);

  // Lines one pixel wide, which fade before they crowd into moiré.
  float lines(vec2 cells, vec2 cellsPerPx) {
    vec2 cover = max(1.0 - abs(fract(cells + 0.5) - 0.5) / cellsPerPx, 0.0) * max(1.0 - 3.0 * cellsPerPx, 0.0);
    return max(cover.x, cover.y);
  }

  void main() {
    float rise = ray.y * inversesqrt(dot(ray, ray));
    float low = 1.0 - abs(rise);
    low *= low;
    low *= low;
    float band = 1.0 / (1.0 + 22.0 * abs(rise));
    vec3 sky = mix(ZENITH, LOW_SKY, low) + HORIZON_GLOW * band * low;

    vec2 groundM = cameraPosition.xz + ray.xz * (cameraPosition.y / max(-ray.y, 1e-4));
    vec2 cells = groundM / gridStepM;
    vec2 cellsPerPx = fwidth(cells) + 1e-6;
    vec2 away = (groundM - focus.xy) / focus.z;
    float pool = 1.0 / (1.0 + dot(away, away));
    float grid = max(0.36 * lines(cells, cellsPerPx), 0.7 * lines(cells * 0.2, cellsPerPx * 0.2));
    vec3 ground = GROUND + HAZE * band * low + LINE * pool * (0.045 + grid * pool);

    // A little noise hides the bands that eight bits leave in so dark a gradient.
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    gl_FragColor = vec4(mix(ground, sky, clamp(rise * 300.0 + 0.5, 0.0, 1.0)) + dither / 255.0, 1.0);
  }
`;

/** The night sky and the endless ground, as one triangle that covers the screen. */
export function backdropLayer(director: Pick<OrbitRig, "gridStepM" | "targetM" | "rangeM">): StageLayer {
  const corners = new Float32BufferAttribute([-1, -1, 0, 3, -1, 0, -1, 3, 0], 3);
  const uniforms = { gridStepM: { value: 1 }, focus: { value: new Float32Array(3) } };
  const mesh = new Mesh(
    new BufferGeometry().setAttribute("position", corners),
    new ShaderMaterial({
      uniforms,
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      depthWrite: false,
    }),
  );
  mesh.frustumCulled = false;
  // It covers whatever was drawn before it, and a group inside a model loses the order of its layer.
  mesh.renderOrder = -1;
  const object = new Object3D().add(mesh);
  const update = (): boolean => {
    uniforms.gridStepM.value = director.gridStepM.peek();
    uniforms.focus.value[0] = director.targetM.x;
    uniforms.focus.value[1] = director.targetM.z;
    uniforms.focus.value[2] = director.rangeM * 1.6;
    // All of it follows from the camera, which asks for its own redraws.
    return false;
  };
  return { object, update };
}
