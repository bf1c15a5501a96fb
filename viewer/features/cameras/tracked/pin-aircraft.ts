import { ShaderMaterial } from "three";
import { MOST_PINS } from "#contract/limits/pins.ts";
import { SRGB_FROM_LEVELS } from "#scene/swarm/led-shader.ts";
import { aircraftShape, MATERIAL } from "./aircraft-shape.ts";
import { Instances } from "./instances.ts";
import type { Tracker } from "./tracker.ts";

/** After the swarm's lights, or the drone's own glow would hide its aircraft. */
export const AIRCRAFT_ORDER = 1000;

/** A far aircraft is enlarged to a twentieth of the picture's height, so that its attitude can still be read. */
export const DRAWN_SPAN = /* glsl */ `
  uniform float spanM;

  float drawnSpanM(float depthM) {
    return max(spanM, 0.1 * depthM / projectionMatrix[1][1]);
  }
`;

/** Lit in its own shader, so that it is visible at night whatever the scene's lights. */
const VERTEX = /* glsl */ `
  ${DRAWN_SPAN}
  ${SRGB_FROM_LEVELS}
  attribute float material;
  attribute vec4 place; // w is 1 while it has fresh data.
  attribute vec4 turn;
  attribute vec4 led;
  varying vec3 paint;

  const vec3 SHELL = vec3(0.50, 0.56, 0.68);
  const vec3 FRAME = vec3(0.28, 0.32, 0.42);
  const vec3 NOSE = vec3(0.86, 0.89, 0.95);
  const vec3 MOON = vec3(-0.36, 0.80, 0.48);

  vec3 turned(vec3 v) {
    return v + 2.0 * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v);
  }

  void main() {
    vec3 centreM = (viewMatrix * vec4(place.xyz, 1.0)).xyz;
    vec3 facing = turned(normal);
    float shade = 0.62 + 0.38 * dot(facing, MOON);
    float rim = pow(1.0 - min(1.0, abs(dot(mat3(viewMatrix) * facing, normalize(centreM)))), 3.0);
    vec3 body = (material == ${MATERIAL.shell}.0 ? SHELL : FRAME) * (shade + 0.4 * rim);
    vec3 light = srgbFromLevels(led.rgb);
    if (material == ${MATERIAL.led}.0) paint = max(light, 0.5 * body);
    else if (material == ${MATERIAL.nose}.0) paint = NOSE * (0.5 + 0.5 * shade);
    else paint = body + light * (0.16 - 0.14 * normal.y);
    if (place.w == 0.0) paint = vec3(0.30 * shade + 0.04);

    // Hidden while the camera is inside it.
    float sizeM = length(centreM) < 0.5 * spanM ? 0.0 : drawnSpanM(-centreM.z);
    gl_Position = projectionMatrix * vec4(centreM + mat3(viewMatrix) * turned(position) * sizeM, 1.0);
  }
`;

const FRAGMENT = /* glsl */ `
  varying vec3 paint;

  void main() {
    gl_FragColor = vec4(paint, 1.0);
  }
`;

/** Every pin's aircraft. */
export class PinAircraft extends Instances {
  constructor(spanM: { value: number }) {
    const material = new ShaderMaterial({
      uniforms: { spanM },
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      transparent: true,
    });
    super(aircraftShape(), material, ["place", "turn", "led"], MOST_PINS);
    this.object.renderOrder = AIRCRAFT_ORDER;
  }

  draw(trackers: readonly Tracker[]): void {
    let row = 0;
    for (const { isPlaced, hasFreshData, positionM, rotation, led } of trackers) {
      if (!isPlaced) continue;
      this.set(row, 0, positionM.x, positionM.y, positionM.z, Number(hasFreshData));
      this.set(row, 1, rotation.x, rotation.y, rotation.z, rotation.w);
      this.set(row++, 2, led.r, led.g, led.b, 0);
    }
    this.show(row);
  }
}
