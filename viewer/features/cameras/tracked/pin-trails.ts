import { DoubleSide, Object3D, PlaneGeometry, ShaderMaterial, type Vector2, Vector3 } from "three";
import { MOST_PINS } from "#contract/limits/pins.ts";
import { SRGB_FROM_LEVELS } from "#scene/swarm/led-shader.ts";
import { Instances, Quads } from "./instances.ts";
import { AIRCRAFT_ORDER } from "./pin-aircraft.ts";
import type { Tracker } from "./tracker.ts";

const LASTS_S = 12;
const STEP_S = 0.1;
const MOST_STEPS = MOST_PINS * Math.round(LASTS_S / STEP_S + 1);
/** A hover adds no segments, so that rendering can stop. */
const SHORTEST_STEP_M = 0.05;
const COLUMNS = ["fromM", "toM", "led"];

const VERTEX = /* glsl */ `
  ${SRGB_FROM_LEVELS}
  attribute vec4 fromM; // w is the time at that point.
  attribute vec4 toM;
  attribute vec4 led; // w is 0 for an erased segment.
  uniform float timeS;
  uniform vec2 picturePx;
  varying vec4 paint;

  const float NEAREST_M = 0.3;
  const vec3 DARK_LED = vec3(0.16, 0.20, 0.28);

  void main() {
    vec4 a = projectionMatrix * viewMatrix * vec4(fromM.xyz, 1.0);
    vec4 b = projectionMatrix * viewMatrix * vec4(toM.xyz, 1.0);
    bool isSeen = led.w > 0.0 && timeS - toM.w < ${LASTS_S}.0 && max(a.w, b.w) > NEAREST_M;
    // Clip a segment that passes behind the camera.
    if (a.w < NEAREST_M) a = mix(a, b, (NEAREST_M - a.w) / (b.w - a.w));
    else if (b.w < NEAREST_M) b = mix(b, a, (NEAREST_M - b.w) / (a.w - b.w));
    vec2 along = normalize((b.xy / b.w - a.xy / a.w) * picturePx + 1e-6);
    float life = max(0.0, 1.0 - (timeS - mix(fromM.w, toM.w, uv.x)) / ${LASTS_S}.0);
    vec4 end = mix(a, b, uv.x);
    end.xy += vec2(-along.y, along.x) * position.y * (2.0 + 3.0 * life) / picturePx * end.w;
    gl_Position = isSeen ? end : vec4(2.0, 2.0, 2.0, 1.0);
    paint = vec4(max(srgbFromLevels(led.rgb), DARK_LED), 0.85 * life);
  }
`;

const FRAGMENT = /* glsl */ `
  varying vec4 paint;

  void main() {
    gl_FragColor = paint;
  }
`;

/** The end of a trail's last finished segment. */
interface Trail {
  endM: Vector3;
  endS: number;
  jumps: number;
}

/**
 * Fading ribbons in the LEDs' colours. All pins' segments share one ring buffer, and a head segment joins each to its
 * aircraft.
 */
export class PinTrails {
  readonly object = new Object3D();
  readonly #timeS = { value: 0 };
  readonly #steps: Quads;
  readonly #heads: Instances;
  readonly #trails = new Map<Tracker, Trail>();
  readonly #owners: Trail[] = [];
  #next = 0;
  #epochMs = 0;
  #steppedAtS = -Infinity;
  #newestS = -Infinity;

  constructor(picturePx: Vector2) {
    const material = new ShaderMaterial({
      uniforms: { timeS: this.#timeS, picturePx: { value: picturePx } },
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
    });
    this.#steps = new Quads(material, COLUMNS, MOST_STEPS);
    this.#heads = new Instances(new PlaneGeometry(), material, COLUMNS, MOST_PINS);
    this.#steps.object.renderOrder = this.#heads.object.renderOrder = AIRCRAFT_ORDER + 1;
    this.object.add(this.#steps.object, this.#heads.object);
  }

  /** Whether any segment is still fading. */
  get isFading(): boolean {
    return this.#owners.length > 0;
  }

  draw(trackers: readonly Tracker[], nowMs: number): void {
    if (this.#trails.size === 0 && !this.isFading) this.#epochMs = nowMs;
    const timeS = (nowMs - this.#epochMs) / 1000;
    this.#timeS.value = timeS;
    for (const [tracker, trail] of this.#trails) {
      if (!tracker.pin.hasTrail || tracker.jumps !== trail.jumps || !trackers.includes(tracker))
        this.#wipe(tracker, trail);
    }
    const isStepDue = Math.abs(timeS - this.#steppedAtS) >= STEP_S;
    let heads = 0;
    for (const tracker of trackers) {
      if (!tracker.pin.hasTrail || tracker.state !== "live") continue;
      const trail = this.#trails.get(tracker) ?? {
        endM: new Vector3().copy(tracker.positionM),
        endS: timeS,
        jumps: tracker.jumps,
      };
      this.#trails.set(tracker, trail);
      if (isStepDue) this.#step(tracker, trail, timeS);
      write(this.#heads, heads++, tracker, trail, timeS);
    }
    this.#heads.show(heads);
    if (!isStepDue) return;
    this.#steppedAtS = timeS;
    if (timeS - this.#newestS > LASTS_S) this.#next = this.#owners.length = 0;
    this.#steps.show(this.#owners.length);
  }

  #step(tracker: Tracker, trail: Trail, timeS: number): void {
    if (trail.endM.distanceTo(tracker.positionM) >= SHORTEST_STEP_M) {
      write(this.#steps, this.#next, tracker, trail, timeS);
      this.#owners[this.#next] = trail;
      this.#next = (this.#next + 1) % MOST_STEPS;
      this.#newestS = timeS;
      trail.endM.copy(tracker.positionM);
    }
    trail.endS = timeS;
  }

  #wipe(tracker: Tracker, trail: Trail): void {
    const owners = this.#owners;
    for (let row = 0; row < owners.length; row++) if (owners[row] === trail) this.#steps.set(row, 2, 0, 0, 0, 0);
    this.#trails.delete(tracker);
    if (this.#trails.size === 0) this.#next = owners.length = 0;
    this.#steps.show(owners.length);
  }
}

function write(
  rows: Instances | Quads,
  row: number,
  { positionM, led }: Tracker,
  { endM, endS }: Trail,
  timeS: number,
): void {
  rows.set(row, 0, endM.x, endM.y, endM.z, endS);
  rows.set(row, 1, positionM.x, positionM.y, positionM.z, timeS);
  rows.set(row, 2, led.r, led.g, led.b, 1);
}
