import {
  BufferAttribute,
  BufferGeometry,
  CustomBlending,
  DynamicDrawUsage,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  MathUtils,
  MaxEquation,
  type PerspectiveCamera,
  Points,
  ShaderMaterial,
  Sphere,
} from "three";
import { LED_FRAGMENT, LED_VERTEX } from "./led-shader.ts";
import { GLIDE, type ShownSwarm } from "./shown-swarm.ts";

/** With this much of the picture's height between drones, were they spread evenly, halos are smallest and fullest. */
const SPACING_PX = { crowded: 4, roomy: 22 };
/** The least radius of a far drone. A handful are drawn larger, or they would pass for stars. */
const SMALLEST_BODY_PX = { handful: 3.2, swarm: 1.7 };
const HANDFUL = 8;

/** A swarm's arrays on the GPU: every drone, with its marks, in one draw call. */
export class LedPoints {
  readonly object: Points;
  readonly uniforms = {
    timeS: { value: 0 },
    radiusM: { value: 0 },
    focalLengthPx: { value: 0 },
    pixelRatio: { value: 1 },
    roominess: { value: 1 },
    smallestBodyPx: { value: 0 },
    isCoded: { value: false },
    showUnlit: { value: true },
    selectedSlot: { value: -1 },
  };
  readonly #swarm: ShownSwarm;
  readonly #glides: InterleavedBuffer;
  readonly #colors: BufferAttribute;
  readonly #marks: BufferAttribute;
  #led: BufferAttribute;
  #heightPx = 1;

  constructor(swarm: ShownSwarm, shaders = { vertexShader: LED_VERTEX, fragmentShader: LED_FRAGMENT }) {
    this.#swarm = swarm;
    this.#glides = new InterleavedBuffer(swarm.glides, GLIDE.stride).setUsage(DynamicDrawUsage);
    this.#colors = this.#led = new BufferAttribute(swarm.colors, 4, true).setUsage(DynamicDrawUsage);
    this.#marks = new BufferAttribute(swarm.marks, 1).setUsage(DynamicDrawUsage);
    const geometry = new BufferGeometry()
      .setAttribute("position", new InterleavedBufferAttribute(this.#glides, 3, GLIDE.to))
      .setAttribute("glideFrom", new InterleavedBufferAttribute(this.#glides, 3, GLIDE.from))
      .setAttribute("glideTimingS", new InterleavedBufferAttribute(this.#glides, 2, GLIDE.start))
      .setAttribute("led", this.#led)
      .setAttribute("mark", this.#marks);
    // Given, so that three.js never walks the drones to compute it.
    geometry.boundingSphere = new Sphere();
    // Keeping the brighter of two lights, where adding them would burn a dense formation out to white, needs no sorting.
    const material = new ShaderMaterial({
      uniforms: this.uniforms,
      ...shaders,
      blending: CustomBlending,
      blendEquation: MaxEquation,
      transparent: true,
      depthWrite: false,
    });
    this.object = new Points(geometry, material);
    this.object.frustumCulled = false;
  }

  /** Draws these colours and signs in place of the LEDs; or, without any, the LEDs again. */
  codeWith(tints: BufferAttribute | undefined): void {
    this.#led = tints ?? this.#colors;
    this.object.geometry.setAttribute("led", this.#led);
    this.uniforms.isCoded.value = tints !== undefined;
    this.#swarm.changed.colors = true;
  }

  fit(
    { droneScale, showUnlit }: { droneScale: number; showUnlit: boolean },
    { height, pixelRatio }: { height: number; pixelRatio: number },
    camera: PerspectiveCamera,
  ): void {
    this.#heightPx = height;
    this.uniforms.radiusM.value = droneScale / 100 / 2;
    this.uniforms.showUnlit.value = showUnlit;
    this.uniforms.focalLengthPx.value = (height / 2) * camera.projectionMatrix.elements[5];
    this.uniforms.pixelRatio.value = pixelRatio;
  }

  /** Takes what has changed in the swarm, for the next picture. */
  catchUp(nowMs: number): void {
    const { uniforms } = this;
    const { changed, count, shownCount } = this.#swarm;
    if (changed.glides) upload(this.#glides, count * GLIDE.stride);
    if (changed.colors) upload(this.#led, count * 4);
    if (changed.marks) upload(this.#marks, count);
    changed.glides = changed.colors = changed.marks = false;
    this.object.geometry.setDrawRange(0, count);
    const spacingPx = this.#heightPx / Math.sqrt(shownCount);
    uniforms.roominess.value = MathUtils.smoothstep(spacingPx, SPACING_PX.crowded, SPACING_PX.roomy);
    uniforms.smallestBodyPx.value = shownCount <= HANDFUL ? SMALLEST_BODY_PX.handful : SMALLEST_BODY_PX.swarm;
    uniforms.timeS.value = this.#swarm.glideTimeS(nowMs);
  }
}

function upload(buffer: BufferAttribute | InterleavedBuffer, length: number): void {
  buffer.clearUpdateRanges();
  buffer.addUpdateRange(0, length);
  buffer.needsUpdate = true;
}
