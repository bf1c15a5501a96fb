import {
  type Camera,
  FramebufferTexture,
  Mesh,
  type Scene,
  ShaderMaterial,
  type Texture,
  Vector2,
  type WebGLRenderer,
} from "three";
import type { Venue } from "#contract/api/venue-schemas.ts";
import { DEFAULT_HAZE, QUALITIES, type Quality } from "#contract/limits/picture.ts";
import type { ShownSwarm } from "#session/swarm/shown-swarm.ts";
import { LIGHT_UNIFORMS } from "../light/light-material.ts";
import type { LightRenderer } from "../light/light-renderer.ts";
import { screenTriangle } from "../light/screen-triangle.ts";
import { FogPass } from "./fog-pass.ts";
import { type Look, shareKept, visibleLook } from "./look.ts";
import { moonlitGround } from "./moonlit-ground.ts";

/** A shader's floats would grow coarse on a screen that runs for days. */
const RIPPLES_REPEAT_S = 3600;

const VERTEX = /* glsl */ `
  varying vec2 fromCentre;
  void main() {
    fromCentre = position.xy;
    gl_Position = vec4(position.xy, 0.0, 1.0);
  }
`;

const FRAGMENT = /* glsl */ `
  uniform sampler2D fresh;
  uniform sampler2D former;
  uniform float vignette;
  uniform float saturation;
  uniform float kept;
  varying vec2 fromCentre;

  void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 drawn = texelFetch(fresh, pixel, 0);
    vec3 color = drawn.rgb;
    color = clamp(mix(vec3(dot(color, vec3(0.2126, 0.7152, 0.0722))), color, saturation), 0.0, 1.0);
    color *= 1.0 - 0.9 * vignette * smoothstep(0.15, 1.7, dot(fromCentre, fromCentre));
    // The canvas is premultiplied, so no channel may exceed alpha.
    gl_FragColor = vec4(color, max(drawn.a, max(color.r, max(color.g, color.b))));
    // Rounded towards the new frame, or the last levels of the blur would never fade.
    if (kept > 0.0) gl_FragColor += trunc((texelFetch(former, pixel, 0) - gl_FragColor) * kept * 255.0) / 255.0;
  }
`;

/**
 * Renders a scene with a `Look`. The scene is drawn straight to the canvas and then graded from a copy: with a render
 * target, three.js would recompile every material, and its colours would differ from those of our own shaders.
 */
export class PostProcessor {
  readonly fogPass: FogPass;
  /** The swarm whose LEDs light the ground and the haze, if they are shown in their own colours. */
  litSwarm: () => ShownSwarm | undefined = () => undefined;
  /** See `LIGHT_UNIFORMS.isCoarse`. */
  isCoarse = false;
  readonly #scene: Scene;
  readonly #moonlight = { value: 0 };
  readonly #moonlitGround = moonlitGround(this.#moonlight);
  readonly #sizePx = new Vector2();
  readonly #uniforms = {
    fresh: { value: new FramebufferTexture(1, 1) },
    former: { value: new FramebufferTexture(1, 1) },
    vignette: { value: 0 },
    saturation: { value: 1 },
    kept: { value: 0 },
  };
  readonly #gradingPass = new Mesh(
    screenTriangle(),
    new ShaderMaterial({ uniforms: this.#uniforms, vertexShader: VERTEX, fragmentShader: FRAGMENT, depthTest: false }),
  );
  /** When the frame in `former` was rendered. */
  #formerAtMs = -Infinity;
  #haze = DEFAULT_HAZE;
  #quality: Quality = "low";
  #lights: LightRenderer | undefined;

  constructor(scene: Scene) {
    this.#scene = scene;
    this.fogPass = new FogPass(scene);
    this.#gradingPass.frustumCulled = false;
    scene.add(this.#moonlitGround);
  }

  lightFor(venue: Pick<Venue, "timeOfDay" | "haze"> | undefined): void {
    this.fogPass.lightFor(venue?.timeOfDay);
    this.#haze = venue?.haze ?? DEFAULT_HAZE;
  }

  /** It draws at the lowest level until the code of the others has loaded. */
  async setQuality(quality: Quality): Promise<void> {
    this.#quality = quality;
    if (quality === "low") return this.#lights?.dispose();
    const { LightRenderer } = await import("../light/light-renderer.ts");
    this.#lights ??= new LightRenderer(this.#scene);
  }

  /** The level that it draws at. All but the lowest need buffers of floats. */
  qualityOn({ extensions }: WebGLRenderer): Quality {
    const hasFloats = (): boolean => ["float", "half_float"].some((type) => extensions.has(`EXT_color_buffer_${type}`));
    return this.#lights && hasFloats() ? this.#quality : "low";
  }

  /** Returns the number of draw calls. */
  draw(renderer: WebGLRenderer, camera: Camera, look: Readonly<Look>, nowMs: number): number {
    const { vignette, saturation, fog, motionBlur } = visibleLook(look);
    this.fogPass.setDensity(fog);
    this.#moonlight.value = visibleLook(look).moonlight;
    this.#moonlitGround.visible = this.fogPass.hasSky && this.#moonlight.value > 0;
    const calls = this.#drawScene(renderer, camera, nowMs);
    if (vignette === 0 && saturation === 1 && motionBlur === 0) return calls;

    const uniforms = this.#uniforms;
    this.#fit(renderer);
    uniforms.vignette.value = vignette;
    uniforms.saturation.value = saturation;
    uniforms.kept.value = shareKept(motionBlur, nowMs - this.#formerAtMs);
    copyPicture(renderer, uniforms.fresh.value);
    renderer.render(this.#gradingPass, camera);
    if (motionBlur > 0) {
      copyPicture(renderer, uniforms.former.value);
      this.#formerAtMs = nowMs;
    }
    return calls + 1;
  }

  #drawScene(renderer: WebGLRenderer, camera: Camera, nowMs: number): number {
    const quality = this.qualityOn(renderer);
    LIGHT_UNIFORMS.quality.value = QUALITIES.indexOf(quality);
    LIGHT_UNIFORMS.isCoarse.value = this.isCoarse;
    LIGHT_UNIFORMS.venueHaze.value = this.#haze;
    LIGHT_UNIFORMS.hasSky.value = this.fogPass.hasSky;
    LIGHT_UNIFORMS.rippleS.value = (nowMs / 1000) % RIPPLES_REPEAT_S;
    if (quality === "low" || !this.#lights) {
      renderer.render(this.#scene, camera);
      return renderer.info.render.calls;
    }
    const copyCanvas = (): Texture => {
      this.#fit(renderer);
      copyPicture(renderer, this.#uniforms.fresh.value);
      return this.#uniforms.fresh.value;
    };
    return this.#lights.draw({ renderer, camera, swarm: this.litSwarm(), hasSky: this.fogPass.hasSky, copyCanvas });
  }

  #fit(renderer: WebGLRenderer): void {
    const { fresh, former } = this.#uniforms;
    const { width, height } = renderer.getDrawingBufferSize(this.#sizePx);
    if (width === fresh.value.width && height === fresh.value.height) return;
    for (const copy of [fresh, former]) {
      copy.value.dispose();
      copy.value = new FramebufferTexture(width, height);
      // A canvas that has no alpha cannot be copied to a texture that has.
      copy.value.internalFormat = renderer.getContextAttributes().alpha ? "RGBA8" : "RGB8";
    }
    this.#formerAtMs = -Infinity;
  }
}

/** three.js binds the texture to unit 0, but if it is there already, copies to whichever unit is active. */
function copyPicture(renderer: WebGLRenderer, texture: Texture): void {
  renderer.state.activeTexture(renderer.getContext().TEXTURE0);
  renderer.copyFramebufferToTexture(texture);
}
