import {
  AlwaysDepth,
  type Camera,
  DepthTexture,
  LessEqualCompare,
  LinearFilter,
  MathUtils,
  type Mesh,
  PlaneGeometry,
  ShaderMaterial,
  Vector2,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { type MeshBVH, MeshBVHUniformStruct, shaderIntersectFunction, shaderStructs } from "three-mesh-bvh";
import { LIGHT_UNIFORMS } from "../light/light-material.ts";
import { free } from "../scenery/object-tree.ts";
import type { BeamInstances } from "./beam-instances.ts";
import { BEAM_ATTRIBUTES } from "./beam-shader.ts";

/** Each pixel is a ray to cast whenever a beam changes. */
const ATLAS_PX = { usual: 384, coarse: 128 };
const TILE_PX = { min: 4, max: 64 };

const VERTEX = /* glsl */ `
  ${BEAM_ATTRIBUTES}
  varying vec3 fromM, travelM;

  void main() {
    float spread = spreadOfBeam();
    vec3 outward = crossSection() * position.xy;
    fromM = originM + outward * optics.x;
    travelM = (direction + outward * spread) * reachOf(spread);
    gl_Position = isLit() ? vec4((shadowTile() + 0.5 + 0.5 * position.xy) / shadowTiles.x * 2.0 - 1.0, 0.0, 1.0) : NOT_DRAWN;
  }
`;

/** The depth is the share of its reach that a ray travels. */
const FRAGMENT = /* glsl */ `
  ${shaderStructs}
  ${shaderIntersectFunction}
  uniform BVH casters;
  varying vec3 fromM, travelM;

  // A fixture that is sunk into the set, or has a cover, still shines.
  const float CLEAR_M = 0.4;

  void main() {
    uvec4 face;
    vec3 normal, weights, ray = normalize(travelM);
    float side, hitM;
    bool isHit = bvhIntersectFirstHit(casters, fromM + ray * CLEAR_M, ray, face, normal, weights, side, hitM);
    gl_FragDepth = isHit ? min((CLEAR_M + hitM) / length(travelM), 1.0) : 1.0;
    gl_FragColor = vec4(0.0);
  }
`;

/** A small shadow map for every beam, side by side in one texture. They are ray cast, so all take one draw call. */
export class ShadowPass {
  readonly uniforms;
  readonly #target: WebGLRenderTarget;
  readonly #casters = new MeshBVHUniformStruct();
  readonly #mesh: Mesh;
  readonly #beams: BeamInstances;
  #drawn: { version: number; info: WebGLRenderer["info"] } | undefined;

  constructor(beams: BeamInstances, hierarchy: MeshBVH) {
    const across = Math.ceil(Math.sqrt(beams.count));
    const depthTexture = Object.assign(new DepthTexture(1, 1), {
      compareFunction: LessEqualCompare,
      minFilter: LinearFilter,
      magFilter: LinearFilter,
    });
    this.#target = new WebGLRenderTarget(1, 1, { depthTexture });
    this.uniforms = { shadows: { value: depthTexture }, shadowTiles: { value: new Vector2(across, 0) } };
    this.#casters.updateFrom(hierarchy);
    const uniforms = { casters: { value: this.#casters }, shadowTiles: this.uniforms.shadowTiles };
    const material = new ShaderMaterial({
      uniforms,
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      depthFunc: AlwaysDepth,
    });
    this.#mesh = beams.meshOf(new PlaneGeometry(2, 2), material);
    this.#beams = beams;
  }

  /** Draws only if the maps are out of date. A restored or replaced context has lost them, and has a new `info`. */
  draw(renderer: WebGLRenderer, camera: Camera): void {
    const [{ version }, { info }] = [this.#beams, renderer];
    const tiles = this.uniforms.shadowTiles.value;
    const atlasPx = LIGHT_UNIFORMS.isCoarse.value ? ATLAS_PX.coarse : ATLAS_PX.usual;
    const tilePx = MathUtils.clamp(Math.floor(atlasPx / tiles.x), TILE_PX.min, TILE_PX.max);
    if (this.#drawn?.version === version && this.#drawn.info === info && tiles.y === tilePx) return;
    tiles.y = tilePx;
    this.#target.setSize(tiles.x * tilePx, tiles.x * tilePx);
    this.#drawn = { version, info };
    renderer.setRenderTarget(this.#target);
    renderer.render(this.#mesh, camera);
  }

  dispose(): void {
    free(this.#mesh);
    this.#target.dispose();
    this.#casters.dispose();
  }
}
