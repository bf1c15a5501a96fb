import { DoubleSide, Mesh, ShaderMaterial } from "three";
import { QUALITIES } from "#contract/limits/picture.ts";
import { FORMATION_LIGHTS, FormationLights } from "./formation-lights.ts";
import { GROUND_TONE } from "./ground-pattern.ts";
import { LIGHT_UNIFORMS } from "./light-material.ts";
import { RAY_VERTEX, screenTriangle } from "./screen-triangle.ts";

/** Both effects are far stronger than in life, as they are in a long exposure, and so each has a ceiling. */
const GLOW = /* glsl */ `
  uniform vec4 places[${FORMATION_LIGHTS}];
  uniform vec3 colors[${FORMATION_LIGHTS}];
  uniform float venueHaze;
  uniform int quality;

  vec3 limited(vec3 light, float most) {
    // A mix of many colours tends to grey, so some of the grey is taken out.
    light -= 0.5 * min(light.r, min(light.g, light.b));
    return light / (1.0 + max(light.r, max(light.g, light.b)) / most);
  }

  vec3 glowOn(vec3 pointM, vec3 normal) {
    vec3 sum = vec3(0.0);
    for (int index = 0; index < ${FORMATION_LIGHTS}; index++) {
      vec3 toLightM = places[index].xyz - pointM;
      float spreadM2 = 0.3 * places[index].w + 1.0;
      float distanceM2 = dot(toLightM, toLightM) + spreadM2;
      float facingM = max(dot(toLightM, normal), 0.0);
      float facing = (facingM * facingM + 0.1 * spreadM2) / distanceM2;
      sum += colors[index] * facing * facing / distanceM2;
    }
    return limited(0.8 * sum, 0.11);
  }

  // Light scattered once, along a ray from the camera: the integral of 1 / distance⁴, which keeps it near the lights.
  vec3 airlight(vec3 heading, float lengthM) {
    if (quality < ${QUALITIES.indexOf("high")}) return vec3(0.0);
    vec3 sum = vec3(0.0);
    for (int index = 0; index < ${FORMATION_LIGHTS}; index++) {
      vec3 toLightM = places[index].xyz - cameraPosition;
      float alongM = dot(toLightM, heading);
      float spreadM2 = places[index].w + 25.0;
      float missM2 = max(dot(toLightM, toLightM) - alongM * alongM, 0.0) + spreadM2;
      vec2 ends = vec2(-alongM, lengthM - alongM) * inversesqrt(missM2);
      vec2 integral = atan(ends) + ends / (1.0 + ends * ends);
      sum += colors[index] * (integral.y - integral.x) * spreadM2 * inversesqrt(missM2) / missM2;
    }
    return venueHaze * limited(0.0006 * sum, 0.04);
  }
`;

const OPEN_GROUND = /* glsl */ `
  ${GLOW}
  ${GROUND_TONE}
  varying vec3 ray;

  void main() {
    vec3 heading = normalize(ray);
    float lengthM = max(cameraPosition.y, 0.1) / max(-heading.y, 1e-5);
    vec3 groundM = cameraPosition + heading * lengthM;
    float tone = groundTone(groundM.xz);
    vec3 light = airlight(heading, lengthM);
    if (heading.y < 0.0) light += glowOn(groundM, vec3(0.0, 1.0, 0.0)) * tone * tone;
    gl_FragColor = vec4(light, 0.0);
  }
`;

const SURFACE_VERTEX = /* glsl */ `
  #include <batching_pars_vertex>
  varying vec3 sightM;
  void main() {
    #include <batching_vertex>
    #include <begin_vertex>
    #include <project_vertex>
    sightM = mvPosition.xyz * mat3(viewMatrix);
  }
`;

const SURFACE = /* glsl */ `
  ${GLOW}
  varying vec3 sightM;

  void main() {
    vec3 facing = cross(dFdx(sightM), dFdy(sightM));
    vec3 glow = glowOn(cameraPosition + sightM, facing / max(length(facing), 1e-20));
    gl_FragColor = vec4(0.6 * glow + airlight(normalize(sightM), length(sightM)), 0.0);
  }
`;

/** The light that the swarm throws on the ground, on the scenery and into the haze. It is linear. */
export class FormationGlow {
  readonly lights = new FormationLights();
  readonly #uniforms = {
    ...LIGHT_UNIFORMS,
    places: { value: this.lights.places },
    colors: { value: this.lights.colors },
  };
  /** The endless ground and the sky. */
  readonly background = new Mesh(
    screenTriangle(),
    new ShaderMaterial({
      uniforms: this.#uniforms,
      vertexShader: RAY_VERTEX,
      fragmentShader: OPEN_GROUND,
      depthWrite: false,
    }),
  );
  /** For anything solid. Its depth hides the lights behind it, but not those that lie on it. */
  readonly surface = new ShaderMaterial({
    uniforms: this.#uniforms,
    vertexShader: SURFACE_VERTEX,
    fragmentShader: SURFACE,
    side: DoubleSide,
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 2,
  });

  constructor() {
    this.background.frustumCulled = false;
  }
}
