import { AdditiveBlending, CircleGeometry, Object3D, PointLight, ShaderMaterial, type Vector3 } from "three";
import { MOST_PINS } from "#contract/limits/pins.ts";
import { SRGB_FROM_LEVELS } from "#scene/swarm/led-shader.ts";
import { Instances } from "./instances.ts";
import type { Tracker } from "./tracker.ts";

/** Every lit material pays for each lamp at each pixel, and is compiled anew when their number changes. */
export const LAMPS = 6;
/** A lamp falls off with distance, not with its square, or one that shows from 30 m would burn the ground white at 4 m. */
const LAMP = { intensity: 14, decay: 1 };
const POOL_CANDELAS = 600;
const REACH_M = 100;
const HANDOVER_S = 0.3;
/** A pin keeps its lamp until another would be this many times more visible. */
const HYSTERESIS = 1.5;

/** A pool of light is drawn on an octagon, which wastes fewer pixels than a square. */
const POOL_SIDES = 8;

/** `sizeM` is the height of the lamp and the radius of its pool; `out2` is the square of a share of that radius. */
const GLOW = /* glsl */ `
  float glow(vec2 sizeM, float out2) {
    float nearness = inversesqrt(sizeM.x * sizeM.x + out2 * sizeM.y * sizeM.y);
    float lux = ${POOL_CANDELAS}.0 * sizeM.x * nearness * nearness * nearness;
    float edge = max(0.0, 1.0 - out2);
    return 0.42 * lux / (lux + 5.0) * edge * edge;
  }
`;

const VERTEX = /* glsl */ `
  ${GLOW}
  ${SRGB_FROM_LEVELS}
  attribute vec4 place;
  attribute vec4 led;
  varying vec2 fromCentre;
  varying vec3 light;
  varying vec2 sizeM;

  // The fraction of the radius beyond which a pool adds less than half an 8-bit level.
  float seenShare(float level) {
    float share = 1.0;
    for (float stride = 0.5; stride > 0.02; stride *= 0.5) {
      float less = share - stride;
      if (level * glow(sizeM, less * less) < 0.5 / 255.0) share = less;
    }
    return share;
  }

  void main() {
    float heightM = max(place.y, 0.5);
    sizeM = vec2(heightM, min(2.5 * heightM + 4.0, ${REACH_M}.0));
    light = srgbFromLevels(led.rgb) * (1.0 - smoothstep(0.5, 1.0, heightM / ${REACH_M}.0));
    vec3 corner = position * seenShare(max(light.r, max(light.g, light.b)));
    fromCentre = corner.xz;
    gl_Position = projectionMatrix * viewMatrix * vec4(vec3(place.x, 0.0, place.z) + corner * sizeM.y, 1.0);
    // At the bare ground's depth, so that it is never drawn on the scenery, which the lamps light.
    gl_Position.z = gl_Position.w * 0.9999995;
  }
`;

const FRAGMENT = /* glsl */ `
  ${GLOW}
  varying vec2 fromCentre;
  varying vec3 light;
  varying vec2 sizeM;

  void main() {
    gl_FragColor = vec4(light * glow(sizeM, dot(fromCentre, fromCentre)), 1.0);
  }
`;

interface Lamp {
  light: PointLight;
  holder: Tracker | undefined;
  /** From 0 to 1, as it fades in for one pin or out before the next. */
  share: number;
}

/**
 * Every pin's light draws a pool on the bare ground. The few most visible also get a real lamp, which lights the
 * scenery.
 */
export class PinLights {
  readonly object = new Object3D();
  readonly #lamps: Lamp[] = Array.from({ length: LAMPS }, () => ({
    light: new PointLight(0, 0, REACH_M, LAMP.decay),
    holder: undefined,
    share: 0,
  }));
  readonly #pools = new Instances(
    new CircleGeometry(1 / Math.cos(Math.PI / POOL_SIDES), POOL_SIDES).rotateX(-Math.PI / 2),
    new ShaderMaterial({
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      blending: AdditiveBlending,
      transparent: true,
      depthWrite: false,
    }),
    ["place", "led"],
    MOST_PINS,
  );

  constructor() {
    this.object.add(this.#pools.object, ...this.#lamps.map(({ light }) => light));
  }

  /** Returns whether a lamp has faded in or out. */
  draw(trackers: readonly Tracker[], eyeM: Vector3, elapsedS: number): boolean {
    // This depends only on the settings, so that a show never changes the number of lamps and recompiles shaders.
    this.object.visible = trackers.some(({ pin }) => pin.hasLight);
    if (!this.object.visible) return false;
    const shining = trackers.filter(({ pin, hasFreshData }) => pin.hasLight && hasFreshData);
    for (const [row, { positionM, led }] of shining.entries()) {
      this.#pools.set(row, 0, positionM.x, positionM.y, positionM.z, 0);
      this.#pools.set(row, 1, led.r, led.g, led.b, 0);
    }
    this.#pools.show(shining.length);

    const chosen = this.#choose(shining, eyeM);
    let hasFaded = false;
    for (const lamp of this.#lamps) {
      if (lamp.share === 0) lamp.holder = chosen.find((tracker) => !this.#hasLamp(tracker) || tracker === lamp.holder);
      const { light, holder, share } = lamp;
      const step = (holder && chosen.includes(holder) ? elapsedS : -elapsedS) / HANDOVER_S;
      lamp.share = Math.min(1, Math.max(0, share + step));
      hasFaded ||= lamp.share !== share;
      light.intensity = LAMP.intensity * lamp.share;
      if (!holder) continue;
      light.position.copy(holder.positionM);
      light.color.copy(holder.led);
    }
    return hasFaded;
  }

  #choose(shining: Tracker[], eyeM: Vector3): Tracker[] {
    if (shining.length <= LAMPS) return shining;
    const ranked = shining.map((tracker) => {
      const { led, positionM } = tracker;
      const effect = Math.max(led.r, led.g, led.b) / (1 + positionM.distanceTo(eyeM));
      return { tracker, effect: this.#hasLamp(tracker) ? effect * HYSTERESIS : effect };
    });
    ranked.sort((a, b) => b.effect - a.effect);
    return ranked.slice(0, LAMPS).map(({ tracker }) => tracker);
  }

  #hasLamp(tracker: Tracker): boolean {
    return this.#lamps.some(({ holder }) => holder === tracker);
  }
}
