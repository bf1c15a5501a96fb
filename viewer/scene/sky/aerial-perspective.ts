import type { IUniform, Material } from "three";
import { SKY_AND_GRID } from "./backdrop.ts";
import type { Sky } from "./sky.ts";

/** The distance at which haze hides half of a surface. It grows when the camera is far out. */
const HALF_HIDDEN_M = 3500;

const HAZE = /* glsl */ `
  float awayM = isPlan ? 0.0 : length(vViewPosition);
  gl_FragColor.rgb = mix(gl_FragColor.rgb, ground + haze, awayM / (awayM + max(${HALF_HIDDEN_M}.0, 5.0 * focus.z)));
`;

/** A further patch of a material's shader. The source text of `edit` is its program cache key. */
interface MaterialPatch {
  uniforms: Record<string, IUniform>;
  edit(fragmentShader: string): string;
}

/** Lets a lit material fade into the sky's haze with distance. */
export function addAerialPerspective(material: Material, sky: Sky, patch?: MaterialPatch): void {
  material.dithering = true;
  material.customProgramCacheKey = () => `aerial perspective ${patch?.edit}`;
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, sky.uniforms, patch?.uniforms);
    shader.fragmentShader = (patch?.edit(shader.fragmentShader) ?? shader.fragmentShader)
      .replace("void main() {", `${SKY_AND_GRID} $&`)
      .replace("#include <fog_fragment>", `${HAZE}$&`);
  };
}
