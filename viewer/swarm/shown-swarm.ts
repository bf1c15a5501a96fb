import type { Box3 } from "three";
import { type Frame, POSITION_STALE_MS } from "../../lib/stream/frame.ts";
import { RANGES } from "../settings/settings.ts";
import { type Point, sceneFromStage } from "../stage/scene-frame.ts";

export const ID_COUNT = 2 ** 16;
/** How a drone is drawn. The shader has the same numbers. */
export const MARK = { none: 0, stale: 1, lost: 2, hidden: 3 };
/** The floats of one glide: two scene positions in metres, then its start and duration in seconds. */
export const GLIDE = { from: 0, to: 3, start: 6, duration: 7, stride: 8 };

/**
 * At smoothing 1 a glide lasts this many of the drone's own intervals. More than one means that the next sample
 * comes before the glide ends, even when it is late, so the drone never stops between samples.
 */
const INTERVALS_PER_GLIDE = 2;
const LONGEST_INTERVAL_MS = 1000;
/** How much of a drone's estimated interval each new sample decides. */
const INTERVAL_WEIGHT = 0.3;
/** Glide times are float32, which resolves 8 µs at a minute but 4 ms after ten hours; so their zero is moved up. */
const EPOCH_LENGTH_MS = 60_000;
const FORGET_AFTER_MS = RANGES.hideAfterS.max * 1000;

/**
 * The swarm as it is drawn: for each drone a glide from where it was shown to where it was last reported.
 * The arrays are the GPU's attributes. A drone keeps its slot in them while others come and go.
 */
export class ShownSwarm {
  /** Slots in use, and how many of them were not hidden at the last review. */
  count = 0;
  shownCount = 0;
  readonly glides = new Float32Array(ID_COUNT * GLIDE.stride);
  readonly colors = new Uint8Array(ID_COUNT * 4);
  readonly marks = new Float32Array(ID_COUNT);
  readonly ids = new Uint16Array(ID_COUNT);
  /** Which arrays have changed. Whoever uploads them resets these. */
  readonly changed = { glides: false, colors: false, marks: false };
  /** When the last glide ends, on the page's clock. */
  restsAtMs = 0;
  readonly #slotOfId = new Int32Array(ID_COUNT).fill(-1);
  // These go by id, so they stay put when a slot moves.
  readonly #placedAtMs = new Float64Array(ID_COUNT);
  readonly #heardAtMs = new Float64Array(ID_COUNT);
  readonly #intervalMs = new Float32Array(ID_COUNT);
  readonly #lastFrameOfId = new Uint32Array(ID_COUNT);
  readonly #isLost = new Uint8Array(ID_COUNT);
  readonly #target: Point = { x: 0, y: 0, z: 0 };
  readonly #shown: Point = { x: 0, y: 0, z: 0 };
  #frameNumber = 1;
  #epochMs = 0;

  /** The page's clock as glides count it. */
  glideTimeS(nowMs: number): number {
    return (nowMs - this.#epochMs) / 1000;
  }

  /** −1 for a drone that is not here. */
  slotOf(id: number): number {
    return this.#slotOfId[id];
  }

  apply(frame: Frame, nowMs: number, smoothing: number): void {
    if (nowMs - this.#epochMs > EPOCH_LENGTH_MS) this.#moveEpoch(nowMs);
    const { ids, positionsCm, placedAtMs, heardAtMs } = frame;
    const frameNumber = ++this.#frameNumber;
    for (let index = 0; index < frame.count; index++) {
      const id = ids[index];
      const isNew = this.#lastFrameOfId[id] !== frameNumber - 1;
      const slot = this.#slotOfId[id] < 0 ? this.#admit(id) : this.#slotOfId[id];
      this.#lastFrameOfId[id] = frameNumber;
      this.#heardAtMs[id] = heardAtMs[index];
      this.#paint(slot, frame.colors, index);

      const gapMs = placedAtMs[index] - this.#placedAtMs[id];
      const jumps = isNew || frame.cut || gapMs > POSITION_STALE_MS;
      this.#placedAtMs[id] = placedAtMs[index];
      if (!jumps && gapMs > 0) this.#learnInterval(id, gapMs);
      sceneFromStage(positionsCm[index * 3], positionsCm[index * 3 + 1], positionsCm[index * 3 + 2], this.#target);
      if (jumps) this.#glide(slot, nowMs, 0);
      else if (!this.#isBoundForTarget(slot)) {
        this.#glide(slot, nowMs, smoothing * INTERVALS_PER_GLIDE * this.#intervalMs[id]);
      }
    }
  }

  /** A drone that has left the frames is still drawn only if it is one of these; otherwise it was cleared. */
  setLost(lostIds: Uint16Array): void {
    this.#isLost.fill(0);
    for (const id of lostIds) this.#isLost[id] = 1;
  }

  /** Marks and hides drones by their ages at a time on the gateway's clock. */
  review(gatewayMs: number, hideAfterMs: number): void {
    this.shownCount = 0;
    for (let slot = this.count - 1; slot >= 0; slot--) {
      const id = this.ids[slot];
      const silentMs = gatewayMs - this.#heardAtMs[id];
      const isInFrame = this.#lastFrameOfId[id] === this.#frameNumber;
      let mark = MARK.none;
      if (silentMs > hideAfterMs) mark = MARK.hidden;
      else if (!isInFrame) mark = this.#isLost[id] ? MARK.lost : MARK.hidden;
      else if (gatewayMs - this.#placedAtMs[id] > POSITION_STALE_MS) mark = MARK.stale;
      if (this.marks[slot] !== mark) this.changed.marks = true;
      this.marks[slot] = mark;
      if (mark !== MARK.hidden) this.shownCount++;
      if (!isInFrame && silentMs > FORGET_AFTER_MS) this.#forget(slot);
    }
  }

  /** Where a drone is drawn, in the scene. The vertex shader does the same sum. */
  positionAt(slot: number, nowMs: number, sceneM: Point): Point {
    const { glides } = this;
    const at = slot * GLIDE.stride;
    const durationS = glides[at + GLIDE.duration];
    const elapsedS = this.glideTimeS(nowMs) - glides[at + GLIDE.start];
    const left = durationS > 0 ? 1 - Math.min(1, Math.max(0, elapsedS / durationS)) : 0;
    const from = at + GLIDE.from;
    const to = at + GLIDE.to;
    sceneM.x = glides[to] + (glides[from] - glides[to]) * left;
    sceneM.y = glides[to + 1] + (glides[from + 1] - glides[to + 1]) * left;
    sceneM.z = glides[to + 2] + (glides[from + 2] - glides[to + 2]) * left;
    return sceneM;
  }

  isLit(slot: number): boolean {
    const { colors } = this;
    return colors[slot * 4 + 3] > 0 && colors[slot * 4] + colors[slot * 4 + 1] + colors[slot * 4 + 2] > 0;
  }

  /** The box around where the drawn drones are bound. Empty if there are none. */
  measure({ min, max }: Box3): void {
    min.setScalar(Infinity);
    max.setScalar(-Infinity);
    const point = this.#shown;
    for (let slot = 0; slot < this.count; slot++) {
      if (this.marks[slot] === MARK.hidden) continue;
      this.positionAt(slot, Infinity, point);
      min.min(point);
      max.max(point);
    }
  }

  #admit(id: number): number {
    const slot = this.count++;
    this.#slotOfId[id] = slot;
    this.#intervalMs[id] = 0;
    this.ids[slot] = id;
    this.marks[slot] = MARK.none;
    this.changed.colors = this.changed.marks = true;
    return slot;
  }

  #forget(slot: number): void {
    const last = --this.count;
    const id = this.ids[slot];
    this.glides.copyWithin(slot * GLIDE.stride, last * GLIDE.stride, (last + 1) * GLIDE.stride);
    this.colors.copyWithin(slot * 4, last * 4, (last + 1) * 4);
    this.marks[slot] = this.marks[last];
    this.ids[slot] = this.ids[last];
    this.#slotOfId[this.ids[slot]] = slot;
    this.#slotOfId[id] = -1;
    this.changed.glides = this.changed.colors = this.changed.marks = true;
  }

  #paint(slot: number, colors: Uint8Array, index: number): void {
    let difference = 0;
    for (let channel = 0; channel < 4; channel++) {
      const value = colors[index * 4 + channel];
      difference |= value ^ this.colors[slot * 4 + channel];
      this.colors[slot * 4 + channel] = value;
    }
    if (difference !== 0) this.changed.colors = true;
  }

  #learnInterval(id: number, gapMs: number): void {
    const sampleMs = Math.min(gapMs, LONGEST_INTERVAL_MS);
    const knownMs = this.#intervalMs[id] || sampleMs;
    this.#intervalMs[id] = knownMs + (sampleMs - knownMs) * INTERVAL_WEIGHT;
  }

  #isBoundForTarget(slot: number): boolean {
    const { glides } = this;
    const to = slot * GLIDE.stride + GLIDE.to;
    const { x, y, z } = this.#target;
    return glides[to] === Math.fround(x) && glides[to + 1] === Math.fround(y) && glides[to + 2] === Math.fround(z);
  }

  #glide(slot: number, nowMs: number, durationMs: number): void {
    const { glides } = this;
    const at = slot * GLIDE.stride;
    const to = this.#target;
    const from = durationMs > 0 ? this.positionAt(slot, nowMs, this.#shown) : to;
    glides[at + GLIDE.from] = from.x;
    glides[at + GLIDE.from + 1] = from.y;
    glides[at + GLIDE.from + 2] = from.z;
    glides[at + GLIDE.to] = to.x;
    glides[at + GLIDE.to + 1] = to.y;
    glides[at + GLIDE.to + 2] = to.z;
    glides[at + GLIDE.start] = this.glideTimeS(nowMs);
    glides[at + GLIDE.duration] = durationMs / 1000;
    this.restsAtMs = Math.max(this.restsAtMs, nowMs + durationMs);
    this.changed.glides = true;
  }

  #moveEpoch(nowMs: number): void {
    const shiftS = this.glideTimeS(nowMs);
    for (let slot = 0; slot < this.count; slot++) this.glides[slot * GLIDE.stride + GLIDE.start] -= shiftS;
    this.#epochMs = nowMs;
    this.changed.glides = true;
  }
}
