import {
  AdditiveBlending,
  BackSide,
  Camera,
  CylinderGeometry,
  HalfFloatType,
  Matrix3,
  Matrix4,
  Mesh,
  type Object3D,
  PlaneGeometry,
  Scene,
  ShaderMaterial,
  UnsignedByteType,
  Vector2,
  Vector3,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import type { MeshBVH } from "three-mesh-bvh";
import { LIGHT_UNIFORMS, lightMaterial } from "../light/light-material.ts";
import { screenTriangle } from "../light/screen-triangle.ts";
import { free } from "../scenery/object-tree.ts";
import type { BeamInstances } from "./beam-instances.ts";
import { BEAM_FRAGMENT, BEAM_VERTEX } from "./beam-shader.ts";
import { hazeNoise } from "./haze-noise.ts";
import { LENS_FRAGMENT, LENS_VERTEX } from "./lens-shader.ts";
import { ShadowPass } from "./shadow-pass.ts";
import { SurfacePass } from "./surface-pass.ts";

const VERTEX = /* glsl */ `
  varying vec2 onPicture;
  void main() {
    onPicture = position.xy * 0.5 + 0.5;
    gl_Position = vec4(position.xy, 0.0, 1.0);
  }
`;

/** Bright light keeps its hue. Only what is far too bright, such as a lens, turns white. */
const FRAGMENT = /* glsl */ `
  uniform sampler2D summed;
  varying vec2 onPicture;

  void main() {
    vec3 light = texture2D(summed, onPicture).rgb;
    float peak = max(light.r, max(light.g, light.b));
    if (!(peak > 1e-5)) discard;
    float whiteness = max(peak - 1.0, 0.0) / (peak + 24.0);
    emitLight(mix(light / peak, vec3(1.0), whiteness) * 0.5 * log(1.0 + 2.0 * peak));
  }
`;

/** By quality. A larger picture has its light drawn at this size and stretched, since beams overlap many times. */
const MOST_PIXELS = [0.6e6, 1.4e6, 8.3e6];
const COARSE_PIXELS = 0.07e6;

const rigFromView = new Matrix4();

/**
 * Adds up a rig's beams, pools and lenses in a buffer of their own, where they can read the depth of what they fall on,
 * and lays the sum over the picture.
 */
export class LightPass {
  /** Put it in the rig's frame. Whenever it is drawn, it first renders the light for that camera. */
  readonly object: Mesh;
  readonly #shadows: ShadowPass | undefined;
  readonly #surfaces = new SurfacePass();
  readonly #summed = new WebGLRenderTarget(1, 1, { depthBuffer: false });
  readonly #scene = Object.assign(new Scene(), { matrixAutoUpdate: false });
  /** The same view as the camera that draws `object`, which may see only some layers. */
  readonly #camera = Object.assign(new Camera(), { matrixWorldAutoUpdate: false });
  readonly #uniforms;

  constructor(beams: BeamInstances, casters: MeshBVH | undefined) {
    if (casters && beams.count > 0) this.#shadows = new ShadowPass(beams, casters);
    const { texture, depthTexture } = this.#surfaces.target;
    this.#uniforms = {
      ...this.#shadows?.uniforms,
      normals: { value: texture },
      depths: { value: depthTexture },
      viewFromClip: { value: new Matrix4() },
      rigFromView: { value: new Matrix3() },
      eyeM: { value: new Vector3() },
      sizePx: { value: new Vector2() },
      pixelRad: { value: 0 },
      noise: { value: hazeNoise() },
      belowMirrorM: { value: 0 },
      groundZM: { value: 0 },
      venueHaze: LIGHT_UNIFORMS.venueHaze,
      isCoarse: LIGHT_UNIFORMS.isCoarse,
      exposure: { value: beams.exposure },
    };
    const shared = {
      uniforms: this.#uniforms,
      defines: { HAS_SHADOWS: !!this.#shadows },
      blending: AdditiveBlending,
      depthTest: false,
    };
    const beam = new ShaderMaterial({
      ...shared,
      vertexShader: BEAM_VERTEX,
      fragmentShader: BEAM_FRAGMENT,
      side: BackSide,
    });
    const lens = new ShaderMaterial({ ...shared, vertexShader: LENS_VERTEX, fragmentShader: LENS_FRAGMENT });
    this.#scene.add(beams.meshOf(beamHull(), beam), beams.meshOf(new PlaneGeometry(2, 2), lens));
    const uniforms = { summed: { value: this.#summed.texture } };
    const material = lightMaterial({ uniforms, vertexShader: VERTEX, fragmentShader: FRAGMENT, depthTest: false });
    this.object = Object.assign(new Mesh(screenTriangle(), material), { frustumCulled: false });
    this.object.onBeforeRender = (renderer, world, camera) => this.#draw(renderer, world, camera);
  }

  dispose(): void {
    free(this.object);
    free(this.#scene);
    this.#shadows?.dispose();
    this.#uniforms.noise.value.dispose();
    this.#surfaces.dispose();
    this.#summed.dispose();
  }

  #draw(renderer: WebGLRenderer, world: Object3D, camera: Camera): void {
    this.#fit(renderer);
    this.#aim(camera);
    const { info, sortObjects, autoClear } = renderer;
    const [target, autoReset] = [renderer.getRenderTarget(), info.autoReset];
    // The frame's count of draw calls goes on through these renders.
    info.autoReset = false;
    Object.assign(renderer, { sortObjects: false, autoClear: true });
    this.#shadows?.draw(renderer, this.#camera);
    // It is in a solid layer itself.
    this.object.visible = false;
    this.#surfaces.draw(renderer, world, this.#camera);
    this.object.visible = true;
    renderer.setRenderTarget(this.#summed);
    renderer.render(this.#scene, this.#camera);
    renderer.setRenderTarget(target);
    Object.assign(renderer, { sortObjects, autoClear });
    info.autoReset = autoReset;
  }

  #fit(renderer: WebGLRenderer): void {
    const sizePx = renderer.getDrawingBufferSize(this.#uniforms.sizePx.value);
    const { isCoarse, quality } = LIGHT_UNIFORMS;
    // The more beams, the lower the exposure.
    const share = Math.sqrt(this.#uniforms.exposure.value);
    const mostPixels = (isCoarse.value ? COARSE_PIXELS : MOST_PIXELS[quality.value]) * share;
    sizePx.multiplyScalar(Math.min(1, Math.sqrt(mostPixels / (sizePx.x * sizePx.y)))).ceil();
    const { extensions } = renderer;
    const hasFloats = extensions.has("EXT_color_buffer_float") || extensions.has("EXT_color_buffer_half_float");
    this.#summed.texture.type = hasFloats ? HalfFloatType : UnsignedByteType;
    this.#summed.setSize(sizePx.x, sizePx.y);
    this.#surfaces.target.setSize(sizePx.x, sizePx.y);
  }

  #aim(camera: Camera): void {
    const uniforms = this.#uniforms;
    for (const name of ["matrixWorld", "matrixWorldInverse", "projectionMatrix"] as const) {
      this.#camera[name].copy(camera[name]);
    }
    const sceneFromRig = this.object.matrixWorld;
    this.#scene.matrix.copy(sceneFromRig);
    this.#scene.matrixWorldNeedsUpdate = true;
    rigFromView.copy(sceneFromRig).invert().multiply(camera.matrixWorld);
    uniforms.rigFromView.value.setFromMatrix4(rigFromView);
    uniforms.eyeM.value.setFromMatrixPosition(rigFromView);
    uniforms.viewFromClip.value.copy(camera.projectionMatrix).invert();
    uniforms.pixelRad.value = 2 / Math.abs(camera.projectionMatrix.elements[5] * uniforms.sizePx.value.y);
    const { mirrorLevelM = -Infinity } = camera.userData;
    uniforms.belowMirrorM.value = Math.max(0, mirrorLevelM - camera.matrixWorld.elements[13]);
    uniforms.groundZM.value = -sceneFromRig.elements[13];
  }
}

/** A prism around the unit circle, from z = 0 to 1. */
function beamHull(sides = 12): CylinderGeometry {
  const radius = 1 / Math.cos(Math.PI / sides);
  return new CylinderGeometry(radius, radius, 1, sides).rotateX(Math.PI / 2).translate(0, 0, 0.5);
}
