import {
  type Camera,
  Matrix4,
  type Object3D,
  PerspectiveCamera,
  type Scene,
  type Texture,
  Vector2,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from "three";
import type { ShownSwarm } from "#session/swarm/shown-swarm.ts";
import { Bloom } from "./bloom.ts";
import { FormationGlow } from "./formation-glow.ts";
import { LIGHT_UNIFORMS, PASS } from "./light-material.ts";
import { assignPasses, LAYER } from "./passes.ts";
import { lightBuffer, screenPass } from "./screen-pass.ts";

/** Every limit scales the three channels alike, so that light keeps its hue however bright it is. */
const COMPOSITE = /* glsl */ `
  uniform sampler2D base, light, bloom;
  varying vec2 at;

  const float BRIGHTEST_BLOOM = 0.16;

  float peakOf(vec3 color) {
    return max(color.r, max(color.g, color.b));
  }

  void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 behind = texelFetch(base, pixel, 0);
    vec4 direct = texelFetch(light, pixel, 0);
    vec3 spread = texture2D(bloom, at).rgb;
    spread /= 1.0 + peakOf(spread) / BRIGHTEST_BLOOM;
    // Alpha is how much of the pixel is an LED's body. That has its own level, whatever lies behind and around it.
    float around = 1.0 - min(direct.a, 1.0);
    float peak = max(peakOf(direct.rgb), 1e-4);
    vec3 sum = direct.rgb * mix(1.0, (1.0 - exp(-peak)) / peak, around * step(0.01, peak));
    sum += around * (sRGBTransferEOTF(behind).rgb + spread);
    vec3 color = sRGBTransferOETF(vec4(sum / max(1.0, peakOf(sum)), 1.0)).rgb;
    color += (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 260.0;
    gl_FragColor = vec4(color, max(behind.a, peakOf(color)));
  }
`;

const UPSIDE_DOWN = new Matrix4().makeScale(1, -1, 1);

interface Frame {
  renderer: WebGLRenderer;
  camera: Camera;
  /** What lights the ground and the haze. */
  swarm: ShownSwarm | undefined;
  hasSky: boolean;
  copyCanvas(): Texture;
}

/**
 * Draws a scene above the lowest quality. All that gives no light goes to the canvas, as it does there. Lights are
 * summed apart, in linear values, spread, and added to that. The crew's marks come last, so nothing blurs them.
 */
export class LightRenderer {
  readonly #world: Scene;
  readonly #light = lightBuffer(true);
  readonly #mirrored = lightBuffer();
  readonly #mirrorCamera = new PerspectiveCamera();
  readonly #bloom = new Bloom();
  readonly #glow = new FormationGlow();
  readonly #sizePx = new Vector2();
  readonly #uniforms = {
    base: { value: null as Texture | null },
    light: { value: this.#light.texture },
    bloom: { value: null as Texture | null },
  };
  readonly #composite = screenPass(COMPOSITE, this.#uniforms);

  constructor(world: Scene) {
    this.#world = world;
  }

  /** Returns the number of draw calls. */
  draw(frame: Frame): number {
    const { renderer, camera, hasSky } = frame;
    const waters: Object3D[] = [];
    assignPasses(this.#world, waters);
    renderer.info.reset();
    renderer.info.autoReset = false;
    this.#drawLayer(renderer, camera, LAYER.base);
    this.#uniforms.base.value = frame.copyCanvas();

    const clearAlpha = renderer.getClearAlpha();
    renderer.autoClear = false;
    LIGHT_UNIFORMS.lightPass.value = PASS.linear;
    if (waters.length > 0) this.#drawMirrored(frame, waters);
    this.#drawLight(frame);
    // Over another picture, haze would be a veil.
    const haze = hasSky ? LIGHT_UNIFORMS.venueHaze.value : 0;
    this.#uniforms.bloom.value = this.#bloom.spread(renderer, camera, this.#light, haze);

    renderer.setRenderTarget(null);
    renderer.setClearAlpha(clearAlpha);
    renderer.render(this.#composite, camera);
    LIGHT_UNIFORMS.lightPass.value = PASS.overlay;
    this.#drawLayer(renderer, camera, LAYER.overlay);
    LIGHT_UNIFORMS.lightPass.value = PASS.direct;
    renderer.autoClear = renderer.info.autoReset = true;
    return renderer.info.render.calls;
  }

  /** Gives back the buffers' memory. They are made again if it draws again. */
  dispose(): void {
    for (const part of [this.#light, this.#mirrored, this.#bloom]) part.dispose();
  }

  #drawLight({ renderer, camera, swarm, hasSky }: Frame): void {
    this.#begin(renderer, this.#light);
    this.#glow.lights.gather(swarm);
    if (hasSky && swarm) renderer.render(this.#glow.background, camera);
    this.#world.overrideMaterial = this.#glow.surface;
    this.#drawLayer(renderer, camera, LAYER.solid);
    this.#world.overrideMaterial = null;
    this.#drawLayer(renderer, camera, LAYER.light);
    LIGHT_UNIFORMS.mirrored.value = null;
  }

  /** There is one mirror, at the level of the nearest water. Its picture is upside down, which keeps triangles' fronts. */
  #drawMirrored({ renderer, camera }: Frame, waters: Object3D[]): void {
    const awayM2 = ({ position }: Object3D): number => position.distanceToSquared(camera.position);
    const levelM = waters.reduce((a, b) => (awayM2(a) <= awayM2(b) ? a : b)).position.y;
    const mirror = this.#mirrorCamera.copy(camera as PerspectiveCamera, false);
    const { matrixWorld, projectionMatrix } = mirror;
    mirror.matrixWorldAutoUpdate = false;
    // Beams read it, and begin at the surface.
    mirror.userData.mirrorLevelM = levelM;
    matrixWorld.premultiply(UPSIDE_DOWN).multiply(UPSIDE_DOWN).elements[13] += 2 * levelM;
    matrixWorld.decompose(mirror.position, mirror.quaternion, mirror.scale);
    mirror.matrixWorldInverse.copy(matrixWorld).invert();
    mirror.projectionMatrixInverse.copy(projectionMatrix.premultiply(UPSIDE_DOWN).multiply(UPSIDE_DOWN)).invert();
    this.#begin(renderer, this.#mirrored);
    this.#drawLayer(renderer, mirror, LAYER.mirror);
    LIGHT_UNIFORMS.mirrored.value = this.#mirrored.texture;
  }

  #begin(renderer: WebGLRenderer, buffer: WebGLRenderTarget): void {
    const { width, height } = renderer.getDrawingBufferSize(this.#sizePx);
    buffer.setSize(width, height);
    renderer.setRenderTarget(buffer);
    // Each time, since a render within a pass may have left another.
    renderer.setClearAlpha(0);
    renderer.clear();
  }

  #drawLayer(renderer: WebGLRenderer, camera: Camera, layer: number): void {
    camera.layers.set(layer);
    renderer.render(this.#world, camera);
    camera.layers.set(0);
  }
}
