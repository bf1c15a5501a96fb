import {
  AddEquation,
  BufferGeometry,
  CustomBlending,
  FogExp2,
  MathUtils,
  MaxEquation,
  type Mesh,
  type Object3D,
  OneFactor,
  Points,
  ShaderMaterial,
  Vector4,
} from "three";
import { droneRadiusM, type Settings } from "#session/settings/settings.ts";
import type { ShownSwarm } from "#session/swarm/shown-swarm.ts";
import { LIGHT_UNIFORMS, type LightRole, PASS } from "../light/light-material.ts";
import type { ViewSize } from "../viewport/picture-size.ts";
import { LED_FRAGMENT, LED_VERTEX, MOST_AIRCRAFT } from "./led-shader.ts";
import { SwarmAttributes } from "./swarm-attributes.ts";

/** The mean spacing of drones on screen, in pixels, at which halos are smallest and largest. */
const SPACING_PX = { crowded: 4, roomy: 22 };
/** The least radius of a far drone. A handful are drawn larger, or they would pass for stars. */
const SMALLEST_BODY_PX = { handful: 3.2, swarm: 1.7 };
const HANDFUL = 8;

/** A swarm's arrays on the GPU: every drone, with its marks, in one draw call. */
export class LedPoints {
  readonly object: Points<BufferGeometry, ShaderMaterial>;
  readonly uniforms = {
    lightPass: LIGHT_UNIFORMS.lightPass,
    timeS: { value: 0 },
    radiusM: { value: 0 },
    focalLengthPx: { value: 0 },
    pixelRatio: { value: 1 },
    roominess: { value: 1 },
    smallestBodyPx: { value: 0 },
    fogPerM: { value: 0 },
    isCoded: { value: false },
    showMarks: { value: true },
    showUnlit: { value: true },
    selectedSlot: { value: -1 },
    aircraftSlots: { value: new Int32Array(MOST_AIRCRAFT) },
    aircraftCount: { value: 0 },
  };
  /** Each returns drones that are also drawn as aircraft. Their lights are drawn smaller. */
  readonly aircraft: (() => readonly { droneId: number }[])[] = [];
  readonly #swarm: ShownSwarm;
  readonly #asPoints: SwarmAttributes;
  readonly #viewportPx = new Vector4();
  #attributes: SwarmAttributes;
  #mesh: Mesh | undefined;
  #tints: Uint8Array | undefined;
  #heightPx = 1;

  constructor(swarm: ShownSwarm, shaders = { vertexShader: LED_VERTEX, fragmentShader: LED_FRAGMENT }) {
    this.#swarm = swarm;
    const geometry = new BufferGeometry();
    this.#attributes = this.#asPoints = new SwarmAttributes(swarm, geometry);
    const material = new ShaderMaterial({
      uniforms: this.uniforms,
      ...shaders,
      blending: CustomBlending,
      blendEquation: MaxEquation,
      blendSrc: OneFactor,
      blendDst: OneFactor,
      transparent: true,
      depthWrite: false,
    });
    // Neither needs sorting. On the canvas, a sum would burn a dense formation out to white.
    material.onBeforeRender = () => {
      material.blendEquation = LIGHT_UNIFORMS.lightPass.value === PASS.linear ? AddEquation : MaxEquation;
    };
    if (shaders.fragmentShader === LED_FRAGMENT) material.userData.light = "led" satisfies LightRole;
    this.object = new Points(geometry, material);
    this.#prepare(this.object);
  }

  /** Draws an instanced mesh in place of the points; or, without one, the points again. The caller frees it. */
  drawAs(mesh: Mesh | undefined): void {
    this.#mesh?.removeFromParent();
    this.#mesh = mesh;
    if (mesh) this.object.add(this.#prepare(mesh));
    this.object.material.visible = !mesh;
    this.#attributes = mesh ? new SwarmAttributes(this.#swarm, mesh.geometry) : this.#asPoints;
    this.codeWith(this.#tints);
    Object.assign(this.#swarm.changed, { tweens: true, marks: true });
    this.#attributes.upload();
  }

  /** Draws these colours and signs in place of the LEDs; or, without any, the LEDs again. */
  codeWith(tints: Uint8Array | undefined): void {
    this.#tints = tints;
    const drawn = this.uniforms.showMarks.value ? tints : undefined;
    this.#attributes.codeWith(drawn);
    this.uniforms.isCoded.value = drawn !== undefined;
  }

  /** Without marks, only the lit drones are drawn, in their LEDs' colours. */
  showMarks(areShown: boolean): void {
    this.uniforms.showMarks.value = areShown;
    this.codeWith(this.#tints);
    this.#attributes.upload();
  }

  fit(settings: Settings, { height, pixelRatio }: ViewSize): void {
    this.#heightPx = height;
    this.uniforms.radiusM.value = droneRadiusM(settings);
    this.uniforms.showUnlit.value = settings.showUnlit;
    this.uniforms.pixelRatio.value = pixelRatio;
  }

  /** Uploads the swarm's changes, and sets the time for the next frame. */
  catchUp(nowMs: number): void {
    const { uniforms } = this;
    const { shownCount } = this.#swarm;
    this.#attributes.upload();
    if (this.#mesh) this.#mesh.renderOrder = this.object.renderOrder;
    const spacingPx = this.#heightPx / Math.sqrt(shownCount);
    uniforms.roominess.value = MathUtils.smoothstep(spacingPx, SPACING_PX.crowded, SPACING_PX.roomy);
    uniforms.smallestBodyPx.value = shownCount <= HANDFUL ? SMALLEST_BODY_PX.handful : SMALLEST_BODY_PX.swarm;
    uniforms.timeS.value = this.#swarm.tweenTimeS(nowMs);
    let count = 0;
    for (const list of this.aircraft) {
      for (const { droneId } of list()) uniforms.aircraftSlots.value[count++] = this.#swarm.slotOf(droneId);
    }
    uniforms.aircraftCount.value = Math.min(count, MOST_AIRCRAFT);
  }

  /** Read the projection and the fog at each render, since shots zoom and an inset has its own camera. */
  #prepare(object: Object3D): Object3D {
    const { uniforms } = this;
    object.frustumCulled = false;
    object.onBeforeRender = (renderer, { fog }, camera) => {
      const heightPx = renderer.getCurrentViewport(this.#viewportPx).height / uniforms.pixelRatio.value;
      uniforms.focalLengthPx.value = (heightPx / 2) * camera.projectionMatrix.elements[5];
      uniforms.fogPerM.value = fog instanceof FogExp2 ? fog.density : 0;
    };
    return object;
  }
}
