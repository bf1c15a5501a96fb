import {
  HalfFloatType,
  type IUniform,
  Mesh,
  ShaderMaterial,
  type ShaderMaterialParameters,
  WebGLRenderTarget,
} from "three";
import { screenTriangle } from "./screen-triangle.ts";

const VERTEX = /* glsl */ `
  varying vec2 at;
  void main() {
    at = 0.5 + 0.5 * position.xy;
    gl_Position = vec4(position.xy, 0.0, 1.0);
  }
`;

/** Runs a fragment shader for every pixel. It gets `at`, from 0 to 1. */
export function screenPass(
  fragmentShader: string,
  uniforms: Record<string, IUniform>,
  more?: ShaderMaterialParameters,
): Mesh {
  const material = new ShaderMaterial({ uniforms, vertexShader: VERTEX, fragmentShader, depthTest: false, ...more });
  return Object.assign(new Mesh(screenTriangle(), material), { frustumCulled: false });
}

/** Holds linear light, which may exceed 1. */
export function lightBuffer(depthBuffer = false): WebGLRenderTarget {
  return new WebGLRenderTarget(1, 1, { type: HalfFloatType, depthBuffer });
}
