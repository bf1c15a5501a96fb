// Up to a second of DMX: every level, then only changes. docs/reference/stored-dmx.md describes the bytes.

import { DMX_SLOTS, type DmxLevels, NO_DMX } from "#contract/stream/dmx-levels.ts";
import { countUpTo } from "#core/time/count-up-to.ts";

/** A block is closed once it spans this long, or holds this much. */
export const BLOCK_LIMITS = { spanS: 1, bytes: 2 * 2 ** 20 };
const STEP_HEAD_BYTES = 8;
export const FRAME_HEAD_BYTES = 12;

/** Its levels hold until the next step. */
export interface DmxStep {
  timeS: number;
  levels: DmxLevels;
}

/** It needs no other block, and its last step holds until the next. `data` is deflated wherever it is stored or sent. */
export interface DmxBlock {
  startS: number;
  data: Uint8Array;
}

/** Gathers changes into blocks. Levels that are only repeated, and a desk that was never heard, make none. */
export class DmxBlockEncoder {
  readonly #onBlock: (block: DmxBlock) => void;
  #levels = NO_DMX;
  #open: { startS: number; steps: Uint8Array[]; bytes: number } | undefined;

  constructor(onBlock: (block: DmxBlock) => void) {
    this.#onBlock = onBlock;
  }

  /** In the order of time. */
  add(timeS: number, levels: DmxLevels): void {
    let changed = [...levels].filter(([universe, slots]) => !isSame(slots, this.#levels.get(universe)));
    if (changed.length === 0 && levels.size === this.#levels.size) return;
    const { startS = timeS, bytes = 0 } = this.#open ?? {};
    if (timeS - startS >= BLOCK_LIMITS.spanS || bytes >= BLOCK_LIMITS.bytes) this.flush();
    if (!this.#open) {
      this.#open = { startS: timeS, steps: [], bytes: 0 };
      this.#levels = NO_DMX;
      changed = [...levels];
    }
    const step = encodeStep(timeS - this.#open.startS, this.#levels, levels, changed);
    this.#open.steps.push(step);
    this.#open.bytes += step.length;
    this.#levels = levels;
  }

  flush(): void {
    const open = this.#open;
    this.#open = undefined;
    if (open) this.#onBlock({ startS: open.startS, data: joined(open.steps) });
  }
}

/** A block's data that says only that nothing is heard. */
export function silence(): Uint8Array {
  return encodeStep(0, NO_DMX, NO_DMX, []);
}

/** The levels are worked out in `data` itself. Throws a `RangeError` if it is malformed. */
export function decodeBlock({ startS, data }: DmxBlock): DmxStep[] {
  const view = viewOf(data);
  const steps: DmxStep[] = [];
  let at = 0;
  const numbers = (length: number): number[] =>
    Array.from({ length }, () => {
      at += 2;
      return view.getUint16(at - 2, true);
    });
  do {
    const before = steps.at(-1) ?? { timeS: startS, levels: NO_DMX };
    const timeS = startS + view.getUint32(at, true) / 1e6;
    at += 4;
    const [heard, changed] = numbers(2).map(numbers);
    const known = new Map(before.levels);
    for (const universe of changed) {
      const [slots, was] = [data.subarray(at, at + DMX_SLOTS), known.get(universe)];
      if (was) for (let slot = 0; slot < DMX_SLOTS; slot++) slots[slot] += was[slot];
      known.set(universe, slots);
      at += DMX_SLOTS;
    }
    const levels = new Map(heard.map((universe) => [universe, known.get(universe) ?? malformed()]));
    if (at > data.length || timeS < before.timeS) malformed();
    steps.push({ timeS, levels });
  } while (at < data.length);
  return steps;
}

export function levelsAt(steps: readonly DmxStep[], timeS: number): DmxLevels {
  return steps[countUpTo(steps, timeS, (step) => step.timeS) - 1]?.levels ?? NO_DMX;
}

/** A block as one of many in a file or an answer. */
export function framed({ startS, data }: DmxBlock): Uint8Array {
  const head = new Uint8Array(FRAME_HEAD_BYTES);
  viewOf(head).setFloat64(0, startS, true);
  viewOf(head).setUint32(8, data.length, true);
  return joined([head, data]);
}

export function frameHeadOf(bytes: Uint8Array): { startS: number; length: number } {
  return { startS: viewOf(bytes).getFloat64(0, true), length: viewOf(bytes).getUint32(8, true) };
}

export function* blocksIn(frames: Uint8Array): Generator<DmxBlock> {
  for (let at = 0; at < frames.length; ) {
    const { startS, length } = frameHeadOf(frames.subarray(at));
    at += FRAME_HEAD_BYTES + length;
    yield { startS, data: frames.subarray(at - length, at) };
  }
}

function encodeStep(afterS: number, before: DmxLevels, after: DmxLevels, changed: [number, Uint8Array][]): Uint8Array {
  const numbers = [after.size, changed.length, ...after.keys(), ...changed.map(([universe]) => universe)];
  let at = STEP_HEAD_BYTES + (after.size + changed.length) * 2;
  const step = new Uint8Array(at + changed.length * DMX_SLOTS);
  const view = viewOf(step);
  // Rounded down, so that a step shows at its own time.
  view.setUint32(0, Math.floor(afterS * 1e6), true);
  for (const [index, number] of numbers.entries()) view.setUint16(4 + index * 2, number, true);
  for (const [universe, slots] of changed) {
    const was = before.get(universe);
    if (was) for (let slot = 0; slot < DMX_SLOTS; slot++) step[at + slot] = slots[slot] - was[slot];
    else step.set(slots, at);
    at += DMX_SLOTS;
  }
  return step;
}

function isSame(slots: Uint8Array, other: Uint8Array | undefined): boolean {
  return slots === other || (!!other && slots.every((level, slot) => level === other[slot]));
}

function joined(parts: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

function malformed(): never {
  throw new RangeError("A block of DMX is malformed.");
}
