import type { Point } from "./scene-frame.ts";

/** How a drone is drawn. The shader has the same numbers. */
export const MARK = { none: 0, stale: 1, lost: 2, hidden: 3 };
/**
 * The layout of one tween (a linear interpolation): two scene positions in metres, then its start and duration in
 * seconds.
 */
export const TWEEN = { from: 0, to: 3, start: 6, duration: 7, stride: 8 };

export interface Box {
  min: Point;
  max: Point;
}

export interface SwarmArrays {
  // By slot.
  tweens: Float32Array;
  colors: Uint8Array;
  marks: Float32Array;
  ids: Uint16Array;
  /** One more than the slot, so that a blank array is an empty swarm. */
  placeOfId: Int32Array;
  placedAtMsOfId: Float64Array;
  intervalMsOfId: Float32Array;
}

/** A swarm's state besides its arrays. */
export type SwarmFacts = Pick<
  ShownSwarm,
  "count" | "shownCount" | "changed" | "restsAtMs" | "cuts" | "epochMs" | "strayIds"
> & {
  boxM: Box;
};

/**
 * The swarm as it is drawn: each drone has a tween from where it was shown to where it was last reported. The arrays
 * are the GPU's attributes. A drone keeps its slot in them while others come and go. It mirrors an `InterpolatedSwarm`
 * in the worker, and its arrays are swapped, so never store one.
 */
export class ShownSwarm {
  /** Slots in use, and how many of them were not hidden at the last review. */
  count = 0;
  shownCount = 0;
  /** Which arrays have changed. Whoever uploads them resets these. */
  readonly changed = { tweens: false, colors: false, marks: false };
  /** When the last tween ends, on the page's clock. */
  restsAtMs = 0;
  /** How many frames were cuts. */
  cuts = 0;
  /** The zero of tween times, on the page's clock. */
  epochMs = 0;
  /** The few drones that are far from all the others, in ascending order. */
  strayIds: readonly number[] = [];
  #arrays: SwarmArrays;
  #boxM = emptyBox();

  constructor(arrays: SwarmArrays) {
    this.#arrays = arrays;
  }

  get arrays(): SwarmArrays {
    return this.#arrays;
  }

  get tweens(): Float32Array {
    return this.#arrays.tweens;
  }

  get colors(): Uint8Array {
    return this.#arrays.colors;
  }

  get marks(): Float32Array {
    return this.#arrays.marks;
  }

  get ids(): Uint16Array {
    return this.#arrays.ids;
  }

  /** Swaps in a later state of the swarm, in constant time. */
  adopt(arrays: SwarmArrays, { changed, boxM, ...numbers }: SwarmFacts): void {
    Object.assign(this, numbers);
    this.#arrays = arrays;
    this.#boxM = boxM;
    this.changed.tweens ||= changed.tweens;
    this.changed.colors ||= changed.colors;
    this.changed.marks ||= changed.marks;
  }

  /** Converts the page's clock to tween time. */
  tweenTimeS(nowMs: number): number {
    return (nowMs - this.epochMs) / 1000;
  }

  /** −1 for a drone that is not here. */
  slotOf(id: number): number {
    return this.#arrays.placeOfId[id] - 1;
  }

  /** On the gateway's clock. */
  placedAtMs(id: number): number {
    return this.#arrays.placedAtMsOfId[id];
  }

  /** The usual time between a drone's positions; 0 until it has had two. */
  intervalMs(id: number): number {
    return this.#arrays.intervalMsOfId[id];
  }

  /** Where a drone is drawn, in the scene. The vertex shader has the same formula. */
  positionAt(slot: number, nowMs: number, sceneM: Point): Point {
    const { tweens } = this;
    const at = slot * TWEEN.stride;
    const left = shareLeft(this.tweenTimeS(nowMs) - tweens[at + TWEEN.start], tweens[at + TWEEN.duration]);
    const from = at + TWEEN.from;
    const to = at + TWEEN.to;
    sceneM.x = tweens[to] + (tweens[from] - tweens[to]) * left;
    sceneM.y = tweens[to + 1] + (tweens[from + 1] - tweens[to + 1]) * left;
    sceneM.z = tweens[to + 2] + (tweens[from + 2] - tweens[to + 2]) * left;
    return sceneM;
  }

  /** Like `positionAt`, by id. Returns false, and sets nothing, for a drone that is not drawn. */
  locate(id: number, nowMs: number, sceneM: Point): boolean {
    const slot = this.slotOf(id);
    if (slot < 0 || this.marks[slot] === MARK.hidden) return false;
    this.positionAt(slot, nowMs, sceneM);
    return true;
  }

  isLit(slot: number): boolean {
    const { colors } = this;
    return colors[slot * 4 + 3] > 0 && colors[slot * 4] + colors[slot * 4 + 1] + colors[slot * 4 + 2] > 0;
  }

  /**
   * The bounding box of the drawn drones' tween targets. Empty if there are none. One far away would shrink the show
   * to a speck, so strays are left out, and lost drones count only when there are no others.
   */
  measure(box: Box): void {
    Object.assign(box.min, this.#boxM.min);
    Object.assign(box.max, this.#boxM.max);
  }
}

export function emptyBox(): Box {
  return { min: { x: Infinity, y: Infinity, z: Infinity }, max: { x: -Infinity, y: -Infinity, z: -Infinity } };
}

/** The remaining fraction of a tween, from 1 to 0. */
export function shareLeft(elapsedS: number, durationS: number): number {
  if (durationS === 0 || elapsedS >= durationS) return 0;
  return elapsedS > 0 ? 1 - elapsedS / durationS : 1;
}
