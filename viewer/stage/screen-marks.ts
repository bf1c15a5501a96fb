import { effect } from "@preact/signals";
import { BufferGeometry, Points, ShaderMaterial } from "three";
import { Sketch } from "../swarm/sketch.ts";
import type { StageView } from "./stage-view.ts";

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
  /** Nothing in the venue hides it. */
  isOnTop?: boolean;
}

/** Marks that keep their size on the screen, however far away their places are. */
export function screenMarks(view: StageView, { sizePx, fragmentShader, isOnTop }: Mark): Sketch {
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
  return new Sketch(new Points(new BufferGeometry(), material));
}
