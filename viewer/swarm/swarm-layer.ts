import { effect } from "@preact/signals";
import {
  BufferAttribute,
  BufferGeometry,
  CustomBlending,
  DynamicDrawUsage,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  MathUtils,
  MaxEquation,
  Points,
  ShaderMaterial,
  Sphere,
} from "three";
import type { StageLayer } from "../stage/stage-view.ts";
import type { Station } from "../station.ts";
import { LED_FRAGMENT, LED_VERTEX } from "./led-shader.ts";
import { GLIDE } from "./shown-swarm.ts";

/** With this much of the window's height between drones, were they spread evenly, halos are smallest and fullest. */
const SPACING_PX = { crowded: 4, roomy: 22 };
/** The least radius of a far drone. A handful are drawn larger, or they would pass for stars. */
const SMALLEST_BODY_PX = { handful: 3.2, swarm: 1.7 };
const HANDFUL = 8;

/** Every drone, with its marks, in one draw call. */
export function swarmLayer({ swarm, coloring, link, view, settings, selectedId }: Station): StageLayer {
  const glides = new InterleavedBuffer(swarm.glides, GLIDE.stride).setUsage(DynamicDrawUsage);
  const colors = new BufferAttribute(swarm.colors, 4, true).setUsage(DynamicDrawUsage);
  const tints = new BufferAttribute(coloring.tints, 4, true).setUsage(DynamicDrawUsage);
  const marks = new BufferAttribute(swarm.marks, 1).setUsage(DynamicDrawUsage);
  const geometry = new BufferGeometry()
    .setAttribute("position", new InterleavedBufferAttribute(glides, 3, GLIDE.to))
    .setAttribute("glideFrom", new InterleavedBufferAttribute(glides, 3, GLIDE.from))
    .setAttribute("glideTimingS", new InterleavedBufferAttribute(glides, 2, GLIDE.start))
    .setAttribute("led", colors)
    .setAttribute("mark", marks);
  // Given, so that three.js never walks the drones to compute it.
  geometry.boundingSphere = new Sphere();

  const uniforms = {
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
  // Keeping the brighter of two lights, where adding them would burn a dense formation out to white, needs no sorting.
  const material = new ShaderMaterial({
    uniforms,
    vertexShader: LED_VERTEX,
    fragmentShader: LED_FRAGMENT,
    blending: CustomBlending,
    blendEquation: MaxEquation,
    transparent: true,
    depthWrite: false,
  });
  const object = new Points(geometry, material);
  object.frustumCulled = false;

  /** The tick at which the drones were last sorted into bands. */
  let tintedAtTick = -1;
  effect(() => {
    const { droneScale, showUnlit, colorBy } = settings.current.value;
    uniforms.isCoded.value = colorBy !== "led";
    geometry.setAttribute("led", colorBy === "led" ? colors : tints);
    tintedAtTick = -1;
    swarm.changed.colors = true;
    const { height, pixelRatio } = view.size.value;
    uniforms.radiusM.value = droneScale / 100 / 2;
    uniforms.showUnlit.value = showUnlit;
    uniforms.focalLengthPx.value = (height / 2) * view.camera.projectionMatrix.elements[5];
    uniforms.pixelRatio.value = pixelRatio;
    view.invalidate();
  });

  let previousMs = 0;
  const update = (nowMs: number): boolean => {
    const { changed, count } = swarm;
    const { colorBy } = settings.current.peek();
    if (colorBy !== "led") {
      // A change of marks is also how a change of slots shows.
      const isDue = changed.marks || tintedAtTick !== link.tick.peek();
      changed.colors =
        isDue && (coloring.paint(colorBy, swarm, link.roster.peek(), link.pictureTimeMs()) || tintedAtTick < 0);
      tintedAtTick = link.tick.peek();
    }
    const id = selectedId.peek();
    const selectedSlot = id === undefined ? -1 : swarm.slotOf(id);
    const isGliding = previousMs < swarm.restsAtMs;
    const looksDifferent = changed.colors || changed.marks || selectedSlot !== uniforms.selectedSlot.value;
    const isDirty = isGliding || changed.glides || looksDifferent;
    if (changed.glides) upload(glides, count * GLIDE.stride);
    if (changed.colors) upload(colorBy === "led" ? colors : tints, count * 4);
    if (changed.marks) upload(marks, count);
    changed.glides = changed.colors = changed.marks = false;
    geometry.setDrawRange(0, count);
    const spacingPx = view.size.peek().height / Math.sqrt(swarm.shownCount);
    uniforms.roominess.value = MathUtils.smoothstep(spacingPx, SPACING_PX.crowded, SPACING_PX.roomy);
    uniforms.smallestBodyPx.value = swarm.shownCount <= HANDFUL ? SMALLEST_BODY_PX.handful : SMALLEST_BODY_PX.swarm;
    uniforms.timeS.value = swarm.glideTimeS(nowMs);
    uniforms.selectedSlot.value = selectedSlot;
    previousMs = nowMs;
    return isDirty;
  };
  return { object, update };
}

function upload(buffer: BufferAttribute | InterleavedBuffer, length: number): void {
  buffer.clearUpdateRanges();
  buffer.addUpdateRange(0, length);
  buffer.needsUpdate = true;
}
