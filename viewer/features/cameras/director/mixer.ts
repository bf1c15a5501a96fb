import { MathUtils } from "three";
import { type Look, PLAIN_LOOK } from "#scene/viewport/look.ts";
import { createFraming, type Framing, mixFraming, mixLook } from "./motion/framing.ts";
import type { Place } from "./motion/situation.ts";
import { turnRad } from "./motion/spring.ts";
import type { ShotContext, Take } from "./shots/shot.ts";
import { SHOTS, type ShotName } from "./shots/shots.ts";

/** Limits on a blend's mean speed. A long pan or dolly takes more time than the shot asks for, unless that is a cut. */
const FASTEST = { panRadPerS: 1.2, doublingsPerS: 3 };
const BLANK: Readonly<Framing> = createFraming();

interface Layer {
  shot: ShotName;
  take: Take;
  ageS: number;
  /** Both are fixed at the layer's first step, so that the turn never changes direction half way. */
  blendS?: number;
  turnRad: number;
}

/** Blends each new shot over the earlier ones. Those keep running, so an interrupted blend stays smooth. */
export class Mixer {
  readonly framing = createFraming();
  readonly look: Look = { ...PLAIN_LOOK };
  readonly #wanted = createFraming();
  #layers: Layer[] = [];

  get target(): Place | undefined {
    return this.#layers.at(-1)?.take.target;
  }

  /** How far the newest shot has blended in, from 0 to 1. */
  get blend(): number {
    return this.#layers.length > 1 ? shareOf(this.#layers[this.#layers.length - 1]) : 1;
  }

  /** The next shot is a cut. */
  clear(): void {
    this.#layers = [];
  }

  enter(shot: ShotName, context: ShotContext, target: Place | undefined): void {
    this.#layers.at(-1)?.take.exit?.();
    this.#layers.push({ shot, take: SHOTS[shot].enter(context, this.framing.headingRad, target), ageS: 0, turnRad: 0 });
    this.advance({ ...context, elapsedS: 0 });
  }

  advance(context: ShotContext): void {
    const wanted = this.#wanted;
    let hidden = 0;
    this.#layers.forEach((layer, index) => {
      layer.ageS += context.elapsedS;
      layer.take.frame(context, Object.assign(wanted, BLANK));
      layer.turnRad += turnRad(this.framing.headingRad + layer.turnRad, wanted.headingRad);
      const { blendS } = context.settings[layer.shot];
      layer.blendS ??= blendS && Math.max(blendS, leastMoveS(this.framing, wanted, layer.turnRad));
      const share = index === 0 ? 1 : shareOf(layer);
      wanted.rollRad = turnRad(0, wanted.rollRad);
      if (share === 1) {
        hidden = index;
        Object.assign(this.framing, wanted);
      } else {
        mixFraming(this.framing, wanted, layer.turnRad, share);
      }
      mixLook(this.look, SHOTS[layer.shot].look, share);
    });
    if (hidden > 0) this.#layers.splice(0, hidden);
  }
}

function leastMoveS(from: Framing, to: Framing, turnRad: number): number {
  const panRad = Math.hypot(turnRad, to.pitchRad - from.pitchRad);
  const doublings = Math.abs(Math.log2((1 + to.depthM) / (1 + from.depthM)));
  return Math.max(panRad / FASTEST.panRadPerS, doublings / FASTEST.doublingsPerS);
}

function shareOf({ ageS, blendS = Infinity }: Layer): number {
  return blendS === 0 ? 1 : MathUtils.smootherstep(ageS, 0, blendS);
}
