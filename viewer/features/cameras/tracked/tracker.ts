import { Color, Quaternion, Vector3 } from "three";
import type { Pin } from "#contract/limits/pins.ts";
import type { FlightEstimate } from "./flight-estimate.ts";

/** Where trackers get their drones: the live swarm, or the frames of a video. */
export interface DroneSource {
  /** Incremented at each cut. */
  readonly cuts: number;
  /** Undefined unless the drone is on stage with a fresh position. */
  flightOf(id: number, nowMs: number): Pick<FlightEstimate, "positionM" | "velocityMps" | "rotation"> | undefined;
  /** Asked only of a drone that has a flight. */
  readLed(id: number, led: Color): void;
}

/** `held` does not follow the position; `silent` has no fresh data. */
export type PinState = "live" | "held" | "stopped" | "silent";

/** A smaller change does not cause a render. */
const UNSEEN = { distanceM: 1e-4, angleRad: 1e-4 };
/** A station that misses frames also sees a cut, which must not clear its trails. */
const SHORTEST_JUMP_M = 8;
const before = { positionM: new Vector3(), rotation: new Quaternion(), led: new Color() };

/** Sets a colour to an LED's red, green and blue, dimmed by its brightness. They stay linear, as three.js's colours are. */
export function ledFromBytes(colors: Uint8Array, row: number, led: Color): void {
  const scale = colors[row * 4 + 3] / 255 ** 2;
  led.r = colors[row * 4] * scale;
  led.g = colors[row * 4 + 1] * scale;
  led.b = colors[row * 4 + 2] * scale;
}

/** One pin's aircraft, as it follows its drone. */
export class Tracker {
  pin: Pin;
  state: PinState = "silent";
  /** False until the drone's first position. */
  isPlaced = false;
  /** Incremented whenever the aircraft teleports. */
  jumps = 0;
  readonly positionM = new Vector3();
  readonly rotation = new Quaternion();
  readonly led = new Color(0, 0, 0);
  #cutsSeen = 0;

  constructor(pin: Pin) {
    this.pin = pin;
  }

  /** An aircraft that is stopped or silent is drawn grey, and lights nothing. */
  get hasFreshData(): boolean {
    return this.state === "live" || this.state === "held";
  }

  /** Returns whether it looks different. */
  follow(source: DroneSource, nowMs: number, elapsedS: number): boolean {
    const { pin, positionM, rotation, led, state, isPlaced } = this;
    const flight = pin.isRunning ? source.flightOf(pin.droneId, nowMs) : undefined;
    if (!flight) {
      this.state = pin.isRunning ? "silent" : "stopped";
      return this.state !== state;
    }
    this.state = pin.followsPosition ? "live" : "held";
    const jumps = state !== this.state || source.cuts !== this.#cutsSeen;
    const shareAt = (speed: number): number => (jumps || speed === 0 ? 1 : 1 - Math.exp(-speed * elapsedS));
    this.#cutsSeen = source.cuts;
    if (jumps && (state !== this.state || positionM.distanceTo(flight.positionM) > SHORTEST_JUMP_M)) this.jumps++;
    this.isPlaced = true;
    before.positionM.copy(positionM);
    before.rotation.copy(rotation);
    before.led.copy(led);
    if (pin.followsPosition || !isPlaced) {
      // Extrapolate first: easing alone would lag the drone's own light by a metre at 15 m/s.
      positionM.addScaledVector(flight.velocityMps, elapsedS).lerp(flight.positionM, shareAt(pin.positionSpeed));
    }
    if (pin.followsRotation) rotation.slerp(flight.rotation, shareAt(pin.rotationSpeed));
    if (pin.followsColor || !isPlaced) source.readLed(pin.droneId, led);
    return (
      jumps ||
      positionM.distanceTo(before.positionM) > UNSEEN.distanceM ||
      rotation.angleTo(before.rotation) > UNSEEN.angleRad ||
      !led.equals(before.led)
    );
  }
}
