import {
  type Camera,
  CustomBlending,
  OneFactor,
  SrcAlphaFactor,
  type Texture,
  Vector2,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from "three";
import { lightBuffer, screenPass } from "./screen-pass.ts";

/** The smallest copy is about this many pixels high, so that the glow has the same reach at any resolution. */
const SMALLEST_PX = 12;
/** How much of the light each copy spreads: the large ones as a lens does, the small ones as haze does. */
const SHARE = { lens: 0.2, haze: 0.45 };
const HAZY_COPIES = 3;

/** A tent filter. With bilinear sampling, it serves both to halve and to double. */
const FRAGMENT = /* glsl */ `
  uniform sampler2D source;
  uniform vec2 reach;
  uniform vec2 shares; // Of the source, and of what the target holds.
  varying vec2 at;

  void main() {
    vec3 sum = vec3(0.0);
    for (float x = -1.0; x <= 1.0; x++) {
      for (float y = -1.0; y <= 1.0; y++) {
        sum += texture2D(source, at + vec2(x, y) * reach).rgb * (2.0 - abs(x)) * (2.0 - abs(y));
      }
    }
    gl_FragColor = vec4(min(sum / 16.0, 100.0) * shares.x, shares.y);
  }
`;

/** Spreads light by halving its picture again and again, and adding the copies up on the way back. */
export class Bloom {
  readonly #copies: WebGLRenderTarget[] = [];
  readonly #uniforms = {
    source: { value: null as Texture | null },
    reach: { value: new Vector2() },
    shares: { value: new Vector2() },
  };
  readonly #pass = screenPass(FRAGMENT, this.#uniforms, {
    blending: CustomBlending,
    blendSrc: OneFactor,
    blendDst: SrcAlphaFactor,
  });

  /** `haze` is from 0 to 1. The renderer must not clear by itself. */
  spread(renderer: WebGLRenderer, camera: Camera, light: WebGLRenderTarget, haze: number): Texture {
    const count = Math.max(2, Math.round(Math.log2(light.height / SMALLEST_PX)));
    const copies = this.#copies;
    const filter = (from: WebGLRenderTarget, to: WebGLRenderTarget, fromShare: number, toShare: number): void => {
      this.#uniforms.source.value = from.texture;
      this.#uniforms.reach.value.set(1 / from.width, 1 / from.height);
      this.#uniforms.shares.value.set(fromShare, toShare);
      renderer.setRenderTarget(to);
      renderer.render(this.#pass, camera);
    };
    for (let index = 0; index < count; index++) {
      const larger = copies[index - 1] ?? light;
      copies[index] ??= lightBuffer();
      copies[index].setSize(Math.ceil(larger.width / 2), Math.ceil(larger.height / 2));
      filter(larger, copies[index], 1, 0);
    }
    const shareOf = (index: number): number =>
      index < count - HAZY_COPIES ? SHARE.lens * (HAZY_COPIES / (count - HAZY_COPIES)) : SHARE.haze * haze;
    for (let index = count - 1; index > 0; index--) {
      filter(copies[index], copies[index - 1], index === count - 1 ? shareOf(index) : 1, shareOf(index - 1));
    }
    return copies[0].texture;
  }

  dispose(): void {
    for (const copy of this.#copies) copy.dispose();
  }
}
