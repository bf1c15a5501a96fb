import { effect } from "@preact/signals";
import { BufferGeometry, Points, ShaderMaterial } from "three";
import type { Viewport } from "../viewport/viewport.ts";
import { DynamicGeometry } from "./dynamic-geometry.ts";

const VERTEX = /* glsl */ `
  uniform float sizePx;

  void main() {
    gl_Position = projectionMatrix * viewMatrix * vec4(position, 1.0);
    gl_PointSize = sizePx;
  }
`;

export interface Mark {
  /** In CSS pixels. */
  sizePx: number;
  fragmentShader: string;
  /** It is drawn without a depth test. */
  isOnTop?: boolean;
}

/** Marks that keep their size on the screen, however far away their places are. */
export function screenMarks(view: Viewport, { sizePx, fragmentShader, isOnTop }: Mark): DynamicGeometry {
  const uniforms = { sizePx: { value: sizePx } };
  effect(() => {
    uniforms.sizePx.value = sizePx * view.size.value.pixelRatio;
  });
  const material = new ShaderMaterial({
    uniforms,
    vertexShader: VERTEX,
    fragmentShader,
    transparent: true,
    depthWrite: false,
    depthTest: !isOnTop,
  });
  return new DynamicGeometry(new Points(new BufferGeometry(), material));
}
