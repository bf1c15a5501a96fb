import {
  BufferGeometry,
  DynamicDrawUsage,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Points,
  Sphere,
  Vector3,
  Vector4,
} from "three";
import { MOST_PINS } from "#contract/limits/pins.ts";
import { lightMaterial } from "#scene/light/light-material.ts";
import type { Tracker } from "./tracker.ts";

const LASTS_S = 2.5;
const RATE_HZ = 160;
const CAPACITY = MOST_PINS * LASTS_S * RATE_HZ;
/** Where and when it was born; its colour and its number. */
const STRIDE = 8;

const VERTEX = /* glsl */ `
  attribute float bornS;
  attribute vec4 led;
  uniform float timeS;
  uniform float heightPx;
  varying vec3 light;

  const vec3 GOLD = vec3(1.0, 0.46, 0.08);

  void main() {
    vec4 dice = fract(sin(led.w * vec4(12.9898, 78.233, 37.719, 4.581)) * 437.585);
    float ageS = timeS - bornS;
    float aged = ageS / (${LASTS_S} * mix(0.4, 1.0, dice.w));
    float coast = (1.0 - exp(-2.5 * ageS)) / 2.5;
    vec3 driftM = normalize(dice.xyz - 0.5) * 2.2 * fract(dice.x * 31.0) * coast - vec3(0.0, 1.4 * (ageS - coast), 0.0);
    gl_Position = aged < 1.0 ? projectionMatrix * viewMatrix * vec4(position + driftM, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
    float truePx = 0.07 * abs(projectionMatrix[1][1]) * heightPx / max(gl_Position.w, 0.01);
    gl_PointSize = clamp(truePx, 2.5, 0.015 * heightPx + 2.5);
    float twinkle = 0.5 + 2.5 * pow(0.5 + 0.5 * sin(ageS * (20.0 + 25.0 * dice.y) + 40.0 * dice.z), 6.0);
    // An unlit drone still leaves sparks.
    vec3 color = led.rgb + GOLD * (1.0 - max(led.r, max(led.g, led.b)));
    light = color * (1.0 - aged) * twinkle * min(truePx / gl_PointSize + 0.2, 1.0);
  }
`;

const FRAGMENT = /* glsl */ `
  varying vec3 light;

  void main() {
    emitLight(light * pow(max(0.0, 1.0 - length(gl_PointCoord * 2.0 - 1.0)), 2.0) * 2.0);
  }
`;

const placeM = new Vector3();

/** Particles that pinned drones shed, in their LEDs' colours. All share one ring buffer. */
export class PinSparks {
  readonly object: Points;
  readonly #uniforms = { timeS: { value: 0 }, heightPx: { value: 1 } };
  readonly #rows = new InterleavedBuffer(new Float32Array(CAPACITY * STRIDE), STRIDE).setUsage(DynamicDrawUsage);
  /** Where each was at the last frame. */
  readonly #before = new WeakMap<Tracker, { positionM: Vector3; atMs: number; jumps: number }>();
  #born = 0;
  #epochMs = 0;
  #newestMs = -Infinity;

  constructor() {
    const geometry = Object.assign(new BufferGeometry(), { boundingSphere: new Sphere() });
    geometry.setAttribute("position", new InterleavedBufferAttribute(this.#rows, 3, 0));
    geometry.setAttribute("bornS", new InterleavedBufferAttribute(this.#rows, 1, 3));
    geometry.setAttribute("led", new InterleavedBufferAttribute(this.#rows, 4, 4));
    const material = lightMaterial({ uniforms: this.#uniforms, vertexShader: VERTEX, fragmentShader: FRAGMENT });
    this.object = Object.assign(new Points(geometry, material), { frustumCulled: false, visible: false });
    const viewportPx = new Vector4();
    this.object.onBeforeRender = (renderer) => {
      this.#uniforms.heightPx.value = renderer.getCurrentViewport(viewportPx).height;
    };
  }

  /** Returns whether the frame must be rendered again. */
  draw(trackers: readonly Tracker[], nowMs: number): boolean {
    const wasShown = this.object.visible;
    if (nowMs - this.#newestMs > LASTS_S * 1000) [this.#born, this.#epochMs] = [0, nowMs];
    this.#rows.clearUpdateRanges();
    const first = this.#born;
    for (const tracker of trackers) {
      if (tracker.pin.hasSparks && tracker.state === "live") this.#shed(tracker, nowMs);
      else this.#before.delete(tracker);
    }
    const count = Math.min(this.#born, CAPACITY);
    if (this.#born > first) {
      this.#newestMs = nowMs;
      this.#rows.addUpdateRange(0, count * STRIDE);
      this.#rows.needsUpdate = true;
    }
    this.#uniforms.timeS.value = (nowMs - this.#epochMs) / 1000;
    this.object.geometry.setDrawRange(0, count);
    this.object.visible = count > 0;
    return wasShown || count > 0;
  }

  /** Along its way since the last frame, at a rate that does not depend on the frames'. */
  #shed(tracker: Tracker, nowMs: number): void {
    const { positionM, led, jumps } = tracker;
    const before = this.#before.get(tracker);
    this.#before.set(tracker, { positionM: positionM.clone(), atMs: nowMs, jumps });
    if (before?.jumps !== jumps) return;
    const gapMs = 1000 / RATE_HZ;
    const fromMs = Math.max(before.atMs, nowMs - LASTS_S * 1000);
    for (let tick = Math.floor(fromMs / gapMs) + 1; tick * gapMs <= nowMs; tick++) {
      const { x, y, z } = placeM.lerpVectors(
        before.positionM,
        positionM,
        (tick * gapMs - before.atMs) / (nowMs - before.atMs),
      );
      const row = [x, y, z, (tick * gapMs - this.#epochMs) / 1000, led.r, led.g, led.b, 1 + (this.#born % 4093)];
      this.#rows.set(row, (this.#born++ % CAPACITY) * STRIDE);
    }
  }
}
