import {
  AdditiveBlending,
  BufferGeometry,
  Float32BufferAttribute,
  type IUniform,
  MathUtils,
  Points,
  ShaderMaterial,
} from "three";

const STAR_COUNT = 3000;

const VERTEX = /* glsl */ `
  uniform float starlight;
  attribute float level;
  varying float shine;
  void main() {
    shine = starlight * level * smoothstep(0.02, 0.35, position.y);
    gl_Position = projectionMatrix * vec4(mat3(viewMatrix) * position * 1e5, 1.0);
    gl_PointSize = 1.0;
  }
`;

const FRAGMENT = /* glsl */ `
  varying float shine;
  void main() {
    gl_FragColor = vec4(vec3(0.8, 0.87, 1.0) * shine, 1.0);
  }
`;

/** One dim, colourless pixel each: smaller than the farthest drone, so that neither is taken for the other. */
export function stars(uniforms: Record<string, IUniform>): Points {
  const directions: number[] = [];
  const levels: number[] = [];
  // Seeded, so that every station has the same sky.
  MathUtils.seededRandom(1);
  for (let star = 0; star < STAR_COUNT; star++) {
    const up = MathUtils.seededRandom();
    const around = MathUtils.seededRandom() * 2 * Math.PI;
    const out = Math.sqrt(1 - up * up);
    directions.push(out * Math.cos(around), up, out * Math.sin(around));
    levels.push(0.13 + 0.3 * MathUtils.seededRandom() ** 4);
  }
  const object = new Points(
    new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(directions, 3))
      .setAttribute("level", new Float32BufferAttribute(levels, 1)),
    new ShaderMaterial({
      uniforms,
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      blending: AdditiveBlending,
      depthWrite: false,
    }),
  );
  object.frustumCulled = false;
  // Straight after the sky, so that a seat's photograph covers them.
  object.renderOrder = -1.8;
  return object;
}
