import { levelFromSrgb } from "#core/drones/led-levels.ts";
import { hashNoise } from "./hash-noise.ts";

/** Colour that flows through a formation, and a pulse of brightness that runs across it. */
export interface Light {
  palette: Uint8Array;
  /** Turns of the palette a second. At 0, each drone keeps its colour. */
  flowHz: number;
  pulseHz: number;
}

interface LightCoordinates {
  tones: Float32Array;
  phases: Float32Array;
}

/** Steps in one turn of a palette or a pulse. A power of two, so that a mask wraps it. */
const STEPS = 1024;
/** A brightness, which is linear in light: it looks about 80% as bright as the full one. */
const DIMMEST = 150;
const SPARKLE_HZ = 0.11;
/** The part of the fleet that is sparkling at any moment. */
const SPARKLING_SHARE = 0.03;
/** The part of a change of light for which one drone is between the two. */
const WIPE_WIDTH = 0.3;

const PULSE = Uint8Array.from(
  { length: STEPS },
  (_, step) => DIMMEST + (255 - DIMMEST) * Math.cos((Math.PI * step) / STEPS) ** 4,
);

/**
 * Blends 0xRRGGBB colours, evenly spaced, into a ring of LED levels: the last leads back to the first. They are given
 * and blended as a screen shows them, since a blend of levels passes through pastels.
 */
export function palette(...colors: number[]): Uint8Array {
  const ring = new Uint8Array(STEPS * 3);
  for (let step = 0; step < STEPS; step++) {
    const at = (step / STEPS) * colors.length;
    const from = colors[Math.floor(at)];
    const to = colors[Math.ceil(at) % colors.length];
    for (let part = 0; part < 3; part++) {
      const shift = 16 - part * 8;
      ring[step * 3 + part] = levelFromSrgb(mix((from >> shift) & 0xff, (to >> shift) & 0xff, at % 1));
    }
  }
  return ring;
}

/** Lights a swarm. Every rhythm is tuned to fit `loopS` a whole number of times, so that looping shows no jump. */
export class SwarmLighting {
  readonly #loopS: number;
  readonly #incoming: Uint8Array;

  constructor(drones: number, loopS: number) {
    this.#loopS = loopS;
    this.#incoming = new Uint8Array(drones * 4);
  }

  paint({ tones, phases }: LightCoordinates, light: Light, timeS: number, colors: Uint8Array): void {
    const ring = light.palette;
    const flow = this.#turns(light.flowHz, timeS);
    const pulse = this.#turns(light.pulseHz, timeS);
    for (let drone = 0; drone < tones.length; drone++) {
      const color = (((tones[drone] - flow) * STEPS) & (STEPS - 1)) * 3;
      colors[drone * 4] = ring[color];
      colors[drone * 4 + 1] = ring[color + 1];
      colors[drone * 4 + 2] = ring[color + 2];
      colors[drone * 4 + 3] = PULSE[((phases[drone] - pulse) * STEPS) & (STEPS - 1)];
    }
  }

  /** Sweeps another light over what is painted, in the order of its phases, as `progress` goes from 0 to 1. */
  wipe(coordinates: LightCoordinates, light: Light, progress: number, timeS: number, colors: Uint8Array): void {
    const incoming = this.#incoming;
    const { phases } = coordinates;
    this.paint(coordinates, light, timeS, incoming);
    for (let drone = 0; drone < phases.length; drone++) {
      const delay = Math.min(Math.max(phases[drone], 0), 1) * (1 - WIPE_WIDTH);
      const share = Math.min((progress - delay) / WIPE_WIDTH, 1);
      if (share <= 0) continue;
      for (let i = drone * 4; i < drone * 4 + 4; i++) colors[i] = mix(colors[i], incoming[i], share);
    }
  }

  /** Flashes a few drones at a time towards white. */
  sparkle(timeS: number, colors: Uint8Array): void {
    const turns = this.#turns(SPARKLE_HZ, timeS);
    for (let drone = 0; drone * 4 < this.#incoming.length; drone++) {
      const at = hashNoise(drone) + turns;
      const age = (at - Math.floor(at)) / SPARKLING_SHARE;
      if (age >= 1) continue;
      // Squared, since the eye sees a little white light as a lot.
      const flash = (3.4 * age * (1 - age)) ** 2;
      for (let i = drone * 4; i < drone * 4 + 4; i++) colors[i] = mix(colors[i], 255, flash);
    }
  }

  #turns(hz: number, timeS: number): number {
    return ((Math.round(hz * this.#loopS) * timeS) / this.#loopS) % 1;
  }
}

function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}
