import { CustomBlending, Mesh, OneMinusSrcAlphaFactor, ShaderMaterial, ZeroFactor } from "three";
import { screenTriangle } from "#scene/light/screen-triangle.ts";

/** Dims all that was drawn before it, and its alpha too, so that a transparent picture fades to nothing. */
export class FadePass {
  readonly #fade = { value: 0 };
  readonly object = new Mesh(
    screenTriangle(),
    new ShaderMaterial({
      uniforms: { fade: this.#fade },
      vertexShader: "void main() { gl_Position = vec4(position.xy, 0.0, 1.0); }",
      fragmentShader: "uniform float fade; void main() { gl_FragColor = vec4(fade); }",
      ...{ blending: CustomBlending, blendSrc: ZeroFactor, blendDst: OneMinusSrcAlphaFactor },
      ...{ transparent: true, depthTest: false, depthWrite: false },
    }),
  );

  constructor() {
    Object.assign(this.object, { frustumCulled: false, renderOrder: Number.MAX_SAFE_INTEGER, visible: false });
  }

  /** 1 is black. Returns whether that is a change. */
  set(fade: number): boolean {
    const isNew = fade !== this.#fade.value;
    this.#fade.value = fade;
    this.object.visible = fade > 0;
    return isNew;
  }
}
