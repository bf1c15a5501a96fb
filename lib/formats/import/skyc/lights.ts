// Interprets the bytecode of a drone's light controller, and records the colours as keys.

import { IMPORT_LIMITS } from "#contract/limits/import-limits.ts";
import { skycMessages } from "#contract/messages/skyc-import.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import type { PackBuilder } from "#model/curves/pack-builder.ts";
import { FIRST_LED, LED_MAX } from "#model/curves/segment.ts";
import type { JsonNode } from "./json-node.ts";
import { Ramps } from "./ramps.ts";

export const TICKS_PER_S = 50;

export const OP = {
  end: 0x00,
  nothing: 0x01,
  sleep: 0x02,
  waitUntil: 0x03,
  setColor: 0x04,
  setGrey: 0x05,
  setBlack: 0x06,
  setWhite: 0x07,
  fadeToColor: 0x08,
  fadeToGrey: 0x09,
  fadeToBlack: 0x0a,
  fadeToWhite: 0x0b,
  loopStart: 0x0c,
  loopEnd: 0x0d,
  resetClock: 0x0e,
  setFromRemote: 0x10,
  fadeToRemote: 0x11,
  jump: 0x12,
  jumpOnTrigger: 0x13,
  switchPyro: 0x14,
  setAllPyro: 0x15,
} as const;

/** The flags of `jumpOnTrigger` that name an edge. Only then does an offset follow. */
const TRIGGER_EDGES = 0x30;
/** More groups of seven bits than this would not fit a double. */
const VARINT_BYTES = 7;

/** The bits of a pyro instruction that are channels. The one above them switches on. */
const PYRO_CHANNELS = 0x7f;

const REMOTE_WARNING = skycMessages.skycRemoteLights();

export interface LightProgram {
  code: Uint8Array;
  /** For messages. */
  source: JsonNode;
}

/** The pyro channels, as bits, that rise at one instant. */
export interface Ignition {
  ticks: number;
  channels: number;
}

/** Unset for a drone without one, which is white. */
export async function readLightProgram(lights: JsonNode): Promise<LightProgram | undefined> {
  if (!lights.isPresent) return undefined;
  await lights.expectFirstVersion();
  const source = await lights.at("data");
  return { code: source.bytes(), source };
}

/** Holds the colours and ignitions of the program that it ran last. One serves all drones. */
export class LightUnroller {
  ignitions: Ignition[] = [];
  readonly #warn: (warning: CodedMessage) => void;
  readonly #channels = [new Ramps(), new Ramps(), new Ramps()];
  #code: Uint8Array = new Uint8Array();
  #at = 0;
  #ticks = 0;
  #endS = 0;
  #isFadeCut = false;
  #showSteps = 0;
  #pyroChannels = 0;

  constructor(warn: (warning: CodedMessage) => void) {
    this.#warn = warn;
  }

  /** Runs it up to `endS`. Returns whether that was all of it, so that a later end would give the same colours. */
  unroll({ code, source }: LightProgram, endS: number): boolean {
    this.#code = code;
    this.#at = 0;
    this.#ticks = 0;
    this.#endS = endS;
    this.#isFadeCut = false;
    this.#pyroChannels = 0;
    this.ignitions = [];
    for (const channel of this.#channels) channel.restart(0);
    const loops: Array<{ start: number; runsLeft: number }> = [];
    let originTicks = 0;
    let stepsInInstant = 0;

    for (let steps = 0; this.#at < code.length && code[this.#at] !== OP.end; steps++) {
      if (this.#ticks / TICKS_PER_S > endS) return false;
      const isTooLong = steps === IMPORT_LIMITS.lightSteps || ++this.#showSteps > IMPORT_LIMITS.showLightSteps;
      if (isTooLong || stepsInInstant > IMPORT_LIMITS.lightStepsInInstant) throw this.#tooLong(source, stepsInInstant);
      const ticksBefore = this.#ticks;
      const op = this.#byte();
      switch (op) {
        case OP.nothing:
          break;
        case OP.sleep:
          this.#ticks += this.#varint();
          break;
        case OP.waitUntil:
          this.#ticks = Math.max(this.#ticks, originTicks + this.#varint());
          break;
        case OP.setColor:
        case OP.fadeToColor:
          this.#change(op === OP.fadeToColor, this.#byte(), this.#byte(), this.#byte());
          break;
        case OP.setGrey:
        case OP.fadeToGrey: {
          const grey = this.#byte();
          this.#change(op === OP.fadeToGrey, grey, grey, grey);
          break;
        }
        case OP.setBlack:
        case OP.fadeToBlack:
          this.#change(op === OP.fadeToBlack, 0, 0, 0);
          break;
        case OP.setWhite:
        case OP.fadeToWhite:
          this.#change(op === OP.fadeToWhite, LED_MAX, LED_MAX, LED_MAX);
          break;
        case OP.loopStart: {
          const runsLeft = this.#byte() || Number.POSITIVE_INFINITY;
          loops.push({ start: this.#at, runsLeft });
          break;
        }
        case OP.loopEnd: {
          const loop = loops.at(-1);
          if (loop && --loop.runsLeft > 0) this.#at = loop.start;
          else loops.pop();
          break;
        }
        case OP.resetClock:
          originTicks = this.#ticks;
          break;
        case OP.setFromRemote:
        case OP.fadeToRemote:
          this.#warn(REMOTE_WARNING);
          this.#at += 3;
          this.#change(op === OP.fadeToRemote, 0, 0, 0);
          break;
        case OP.jump: {
          const offset = this.#varint();
          if (this.#at <= code.length) this.#at = Math.min(offset, code.length);
          loops.length = 0;
          break;
        }
        case OP.jumpOnTrigger:
          this.#warn(REMOTE_WARNING);
          if (this.#byte() & TRIGGER_EDGES) this.#varint();
          break;
        case OP.switchPyro: {
          const bits = this.#byte();
          this.#setPyro(bits > PYRO_CHANNELS ? this.#pyroChannels | bits : this.#pyroChannels & ~bits);
          break;
        }
        case OP.setAllPyro:
          this.#setPyro(this.#byte());
          break;
        default:
          throw source.fault(skycMessages.skycLightOpUnknown, { op: op.toString(16), byte: this.#at - 1 });
      }
      if (Number.isNaN(this.#ticks + this.#at)) throw source.fault(skycMessages.skycLightNumberTooLong);
      stepsInInstant = this.#ticks === ticksBefore ? stepsInInstant + 1 : 0;
    }
    if (this.#at > code.length) this.#warn(skycMessages.skycLightsCutShort());
    return !this.#isFadeCut;
  }

  addKeys(keys: Pick<PackBuilder, "addKey">): void {
    for (const [channel, { count, timesS, values, interpolations }] of this.#channels.entries()) {
      for (let key = 0; key < count; key++) {
        keys.addKey(FIRST_LED + channel, timesS[key], values[key], interpolations[key]);
      }
    }
  }

  #setPyro(bits: number): void {
    const channels = bits & ~this.#pyroChannels & PYRO_CHANNELS;
    this.#pyroChannels = bits;
    if (channels === 0) return;
    const last = this.ignitions.at(-1);
    if (last?.ticks === this.#ticks) last.channels |= channels;
    else this.ignitions.push({ ticks: this.#ticks, channels });
  }

  /** Reads the duration that follows the colour. */
  #change(isFade: boolean, red: number, green: number, blue: number): void {
    const durationTicks = this.#varint();
    if (this.#at > this.#code.length) return;
    const startS = this.#ticks / TICKS_PER_S;
    this.#ticks += durationTicks;
    const channels = this.#channels;
    if (isFade && durationTicks > 0) {
      const reachedS = this.#ticks / TICKS_PER_S;
      this.#isFadeCut = reachedS > this.#endS;
      channels[0].ramp(startS, reachedS, red, this.#endS);
      channels[1].ramp(startS, reachedS, green, this.#endS);
      channels[2].ramp(startS, reachedS, blue, this.#endS);
    } else {
      channels[0].jump(startS, red);
      channels[1].jump(startS, green);
      channels[2].jump(startS, blue);
    }
  }

  /** Past the end it returns 0 and still advances, which is how a truncated instruction is detected. */
  #byte(): number {
    return this.#at++ < this.#code.length ? this.#code[this.#at - 1] : 0;
  }

  /** NaN if it is too long. */
  #varint(): number {
    let value = 0;
    for (let group = 0, weight = 1; group < VARINT_BYTES; group++, weight *= 128) {
      const byte = this.#byte();
      value += (byte & 0x7f) * weight;
      if (byte < 0x80) return value;
    }
    return Number.NaN;
  }

  #tooLong(source: JsonNode, stepsInInstant: number): Error {
    const timeS = this.#ticks / TICKS_PER_S;
    const { lightStepsInInstant, lightSteps, showLightSteps } = IMPORT_LIMITS;
    if (stepsInInstant > lightStepsInInstant) return source.fault(skycMessages.skycLightsStall, { timeS });
    return this.#showSteps > showLightSteps
      ? source.fault(skycMessages.skycShowLightsTooLong, { timeS, most: showLightSteps }, 413)
      : source.fault(skycMessages.skycLightsTooLong, { timeS, most: lightSteps }, 413);
  }
}
