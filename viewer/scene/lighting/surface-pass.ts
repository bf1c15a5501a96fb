import {
  type Camera,
  DepthTexture,
  DoubleSide,
  Mesh,
  MeshNormalMaterial,
  type Object3D,
  Scene,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { solidLayers } from "../scenery/object-tree.ts";

/** Draws the depth and the normals of a world's solid layers, which the canvas's own depth buffer cannot give. */
export class SurfacePass {
  readonly target = new WebGLRenderTarget(1, 1, { depthTexture: new DepthTexture(1, 1) });
  readonly #material = new MeshNormalMaterial({ flatShading: true, side: DoubleSide });
  readonly #scene = Object.assign(new Scene(), {
    overrideMaterial: this.#material,
    matrixWorldAutoUpdate: false,
  });

  constructor() {
    const material = this.#material;
    // Light passes glass and leaves, and the flat ground's images, which valleys show through.
    material.onBeforeRender = (_renderer, _scene, _camera, _geometry, object) => {
      const own = object instanceof Mesh ? (object.material[0] ?? object.material) : undefined;
      material.depthWrite = material.colorWrite = !!own?.depthWrite && !own.transparent && !own.alphaTest;
    };
  }

  /** Call it while `world` is being rendered, so that its matrices are up to date. */
  draw(renderer: WebGLRenderer, world: Object3D, camera: Camera): void {
    // Borrowed and not added, so they keep their parent.
    this.#scene.children = world.children.filter((layer) => solidLayers.has(layer));
    renderer.setRenderTarget(this.target);
    renderer.render(this.#scene, camera);
    this.#scene.children = [];
  }

  dispose(): void {
    this.target.dispose();
    this.#material.dispose();
  }
}
