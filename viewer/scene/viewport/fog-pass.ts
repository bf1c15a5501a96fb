import { Color, FogExp2, Mesh, type Scene, ShaderMaterial } from "three";
import type { Venue } from "#contract/api/venue-schemas.ts";
import { RAY_VERTEX, screenTriangle } from "../light/screen-triangle.ts";

/** The distance at which the thickest fog hides two thirds of a surface. */
const THICKEST_REACH_M = 120;
const FOG_COLORS: Record<Venue["timeOfDay"], number> = { night: 0x1b2438, dusk: 0x5d566e, day: 0xb4c1d0 };

/** A ray ends on the flat ground, or at the top of the fog. Its length is in depth, as three.js measures fog. */
const FRAGMENT = /* glsl */ `
  uniform vec3 color;
  uniform float densityPerM;
  varying vec3 ray;

  const float BANK_HEIGHT_M = 40.0;

  void main() {
    float depthM = (ray.y < 0.0 ? max(cameraPosition.y, 0.1) : BANK_HEIGHT_M) / max(abs(ray.y), 1e-4);
    float thickness = densityPerM * depthM;
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    gl_FragColor = vec4(linearToOutputTexel(vec4(color, 1.0)).rgb + dither / 255.0, 1.0 - exp(-thickness * thickness));
  }
`;

/**
 * Fog for a scene. Meshes get it from `scene.fog`; the sky and the infinite ground, from a full-screen pass behind
 * them.
 */
export class FogPass {
  /** Without a sky, only the meshes and the lights are in fog. */
  hasSky = true;
  readonly #scene: Scene;
  readonly #fog = new FogExp2(FOG_COLORS.night);
  readonly #uniforms = { color: { value: new Color() }, densityPerM: { value: 0 } };
  readonly #backdrop = new Mesh(
    screenTriangle(),
    new ShaderMaterial({
      uniforms: this.#uniforms,
      vertexShader: RAY_VERTEX,
      fragmentShader: FRAGMENT,
      transparent: true,
      depthWrite: false,
    }),
  );

  constructor(scene: Scene) {
    this.#scene = scene;
    this.#uniforms.color.value = this.#fog.color;
    scene.add(Object.assign(this.#backdrop, { frustumCulled: false, renderOrder: -1, visible: false }));
  }

  lightFor(timeOfDay: Venue["timeOfDay"] = "night"): void {
    this.#fog.color.set(FOG_COLORS[timeOfDay]);
  }

  /** From 0 to 1. */
  setDensity(amount: number): void {
    this.#fog.density = this.#uniforms.densityPerM.value = amount / THICKEST_REACH_M;
    this.#backdrop.visible = this.hasSky && amount > 0;
    this.#scene.fog = amount > 0 ? this.#fog : null;
  }
}
