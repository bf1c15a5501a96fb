import {
  CustomBlending,
  type IUniform,
  OneFactor,
  OneMinusSrcAlphaFactor,
  OneMinusSrcColorFactor,
  ShaderMaterial,
  type ShaderMaterialParameters,
  type Texture,
} from "three";
import { DEFAULT_HAZE } from "#contract/limits/picture.ts";

/** Where a light is being drawn: straight to the canvas, to the linear light buffer, or over the finished light. */
export const PASS = { direct: 0, linear: 1, overlay: 2 };

/** They describe the picture that is being drawn. Its `PostProcessor` sets them first, so viewports can share them. */
export const LIGHT_UNIFORMS = {
  venueHaze: { value: DEFAULT_HAZE },
  /** The index in `QUALITIES`. */
  quality: { value: 0 },
  /** Beams and sparks are drawn with less detail than any quality has. */
  isCoarse: { value: false },
  lightPass: { value: PASS.direct },
  /** The lights as the water's mirror sees them, upside down. */
  mirrored: { value: null as Texture | null },
  /** False in a black or transparent programme. */
  hasSky: { value: true },
  rippleS: { value: 0 },
} satisfies Record<string, IUniform>;

/** Kept in a material's `userData.light`. It decides the passes that draw it. */
export type LightRole = "emitter" | "led" | "water";

const DECLARATIONS = /* glsl */ `
  uniform float venueHaze;
  uniform int quality;
`;

const EMIT = /* glsl */ `
  uniform int lightPass;

  void emitLight(vec3 light) {
    light = clamp(light, 0.0, 1000.0);
    if (lightPass == ${PASS.linear}) {
      gl_FragColor = vec4(light, 0.0);
      return;
    }
    // Scaled as a whole, since clipping each channel would change the hue.
    vec3 color = sRGBTransferOETF(vec4(light / max(1.0, max(light.r, max(light.g, light.b))), 1.0)).rgb;
    // The least alpha that carries the colour, for a transparent canvas.
    gl_FragColor = vec4(color, max(color.r, max(color.g, color.b)));
  }
`;

/**
 * A material that gives off light, and so adds up, blooms and is reflected. Its fragment shader ends with
 * `emitLight(rgb)`, in linear light, where 1 is a full LED. Both shaders may read `venueHaze` and `quality`.
 */
export function lightMaterial(
  parameters: ShaderMaterialParameters & Record<"vertexShader" | "fragmentShader", string>,
): ShaderMaterial {
  const material = new ShaderMaterial({
    transparent: true,
    depthWrite: false,
    forceSinglePass: true,
    blending: CustomBlending,
    blendSrc: OneFactor,
    blendDstAlpha: OneMinusSrcAlphaFactor,
    ...parameters,
    uniforms: { ...parameters.uniforms, ...LIGHT_UNIFORMS },
    vertexShader: DECLARATIONS + parameters.vertexShader,
    fragmentShader: DECLARATIONS + EMIT + parameters.fragmentShader,
    userData: { light: "emitter" satisfies LightRole },
  });
  // On the canvas, a sum of sRGB values would soon burn out to white.
  material.onBeforeRender = () => {
    material.blendDst = LIGHT_UNIFORMS.lightPass.value === PASS.linear ? OneFactor : OneMinusSrcColorFactor;
  };
  return material;
}
