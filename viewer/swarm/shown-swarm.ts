import type { Box3 } from "three";
import { type Frame, POSITION_STALE_MS } from "../../lib/stream/frame.ts";
import { type Point, sceneFromStage } from "../stage/scene-frame.ts";

export const ID_COUNT = 2 ** 16;
/** How a drone is drawn. The shader has the same numbers. */
export const MARK = { none: 0, stale: 1, lost: 2, hidden: 3 };
/** The floats of one glide: two scene positions in metres, then its start and duration in seconds. */
const FROM = 0;
const TO = 3;
const START = 6;
const DURATION = 7;
const STRIDE = 8;
export const GLIDE = { from: FROM, to: TO, start: START, duration: DURATION, stride: STRIDE };

/**
 * At smoothing 1 a glide lasts this many of the drone's own intervals. More than one means that the next sample
 * comes before the glide ends, even when it is late, so the drone never stops between samples.
 */
const INTERVALS_PER_GLIDE = 2;
const LONGEST_INTERVAL_MS = 1200;
/** How much of a drone's estimated interval each new sample decides. */
const INTERVAL_WEIGHT = 0.2;
/**
 * A sample that comes early or late would change a drone's speed, if every glide were equally long. So a glide under
 * way is lengthened by one interval, and only this much of its difference from the usual length is made up.
 */
const TIMING_WEIGHT = 0.25;
/** Glide times are float32, which resolves 8 µs at a minute but 4 ms after ten hours; so their zero is moved up. */
const EPOCH_LENGTH_MS = 60_000;
/** After a longer silence a drone jumps. One lost packet at 1 Hz must not be enough. */
const LONGEST_GLIDED_GAP_MS = 2500;
/** A drone that has left the frames keeps its slot this long, unless it is lost. */
const FORGET_AFTER_MS = 60_000;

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
  /** How many frames were cuts. */
  cuts = 0;
  readonly #colorWords = new Int32Array(this.colors.buffer);
  readonly #slotOfId = new Int32Array(ID_COUNT).fill(-1);
  // These go by id, so they stay put when a slot moves.
  readonly #placedAtMs = new Float64Array(ID_COUNT);
  readonly #heardAtMs = new Float64Array(ID_COUNT);
  readonly #intervalMs = new Float32Array(ID_COUNT);
  readonly #lastFrameOfId = new Uint32Array(ID_COUNT);
  readonly #isLost = new Uint8Array(ID_COUNT);
  readonly #point: Point = { x: 0, y: 0, z: 0 };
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

  /** On the gateway's clock. */
  placedAtMs(id: number): number {
    return this.#placedAtMs[id];
  }

  /** The usual time between a drone's positions; 0 until it has had two. */
  intervalMs(id: number): number {
    return this.#intervalMs[id];
  }

  apply(frame: Frame, nowMs: number, smoothing: number): void {
    if (nowMs - this.#epochMs > EPOCH_LENGTH_MS) this.#moveEpoch(nowMs);
    if (frame.cut) this.cuts++;
    const { count, ids } = frame;
    const slotOfId = this.#slotOfId;
    if (frame.idsChanged) {
      for (let index = 0; index < count; index++) if (slotOfId[ids[index]] < 0) this.#admit(ids[index]);
    }
    this.#paint(frame);
    const longestMs = this.#steer(frame, this.glideTimeS(nowMs), smoothing * INTERVALS_PER_GLIDE);
    if (longestMs === undefined) return;
    this.restsAtMs = Math.max(this.restsAtMs, nowMs + longestMs);
    this.changed.glides = true;
  }

  /** A drone that has left the frames is still drawn only if it is one of these; otherwise it was cleared. */
  setLost(lostIds: Uint16Array, positionsCm: Float32Array): void {
    this.#isLost.fill(0);
    for (let index = 0; index < lostIds.length; index++) {
      const id = lostIds[index];
      const at = index * 3;
      if (Number.isNaN(positionsCm[at])) continue;
      this.#isLost[id] = 1;
      if (this.#lastFrameOfId[id] === this.#frameNumber) continue;
      if (this.#slotOfId[id] < 0) this.#admit(id);
      this.#pin(
        this.#slotOfId[id],
        sceneFromStage(positionsCm[at], positionsCm[at + 1], positionsCm[at + 2], this.#point),
      );
    }
  }

  /** Marks and hides drones by their ages at a time on the gateway's clock. */
  review(gatewayMs: number, hideAfterMs: number, showLost: boolean): void {
    this.shownCount = 0;
    for (let slot = this.count - 1; slot >= 0; slot--) {
      const id = this.ids[slot];
      const silentMs = gatewayMs - this.#heardAtMs[id];
      const isInFrame = this.#lastFrameOfId[id] === this.#frameNumber;
      let mark = MARK.none;
      if (!isInFrame) mark = showLost && this.#isLost[id] ? MARK.lost : MARK.hidden;
      else if (silentMs > hideAfterMs) mark = MARK.hidden;
      else if (gatewayMs - this.#placedAtMs[id] > POSITION_STALE_MS) mark = MARK.stale;
      if (this.marks[slot] !== mark) this.changed.marks = true;
      this.marks[slot] = mark;
      if (mark !== MARK.hidden) this.shownCount++;
      if (!isInFrame && !this.#isLost[id] && silentMs > FORGET_AFTER_MS) this.#forget(slot);
    }
  }

  /** Where a drone is drawn, in the scene. The vertex shader does the same sum. */
  positionAt(slot: number, nowMs: number, sceneM: Point): Point {
    const { glides } = this;
    const at = slot * GLIDE.stride;
    const left = shareLeft(this.glideTimeS(nowMs) - glides[at + GLIDE.start], glides[at + GLIDE.duration]);
    const from = at + GLIDE.from;
    const to = at + GLIDE.to;
    sceneM.x = glides[to] + (glides[from] - glides[to]) * left;
    sceneM.y = glides[to + 1] + (glides[from + 1] - glides[to + 1]) * left;
    sceneM.z = glides[to + 2] + (glides[from + 2] - glides[to + 2]) * left;
    return sceneM;
  }

  /** Like `positionAt`, by id. Returns false, and sets nothing, for a drone that is not drawn. */
  locate(id: number, nowMs: number, sceneM: Point): boolean {
    const slot = this.#slotOfId[id];
    if (slot < 0 || this.marks[slot] === MARK.hidden) return false;
    this.positionAt(slot, nowMs, sceneM);
    return true;
  }

  isLit(slot: number): boolean {
    const { colors } = this;
    return colors[slot * 4 + 3] > 0 && colors[slot * 4] + colors[slot * 4 + 1] + colors[slot * 4 + 2] > 0;
  }

  /**
   * The box around where the drawn drones are bound. Empty if there are none. Lost ones count only when they are
   * alone, or one left at a distant place would shrink the show to a speck.
   */
  measure(box: Box3): void {
    this.#measureUpTo(MARK.stale, box);
    if (box.isEmpty()) this.#measureUpTo(MARK.lost, box);
  }

  #measureUpTo(worstMark: number, { min, max }: Box3): void {
    min.setScalar(Infinity);
    max.setScalar(-Infinity);
    const { count, glides, marks } = this;
    for (let slot = 0; slot < count; slot++) {
      if (marks[slot] > worstMark) continue;
      const x = glides[slot * STRIDE + TO];
      const y = glides[slot * STRIDE + TO + 1];
      const z = glides[slot * STRIDE + TO + 2];
      if (x < min.x) min.x = x;
      if (x > max.x) max.x = x;
      if (y < min.y) min.y = y;
      if (y > max.y) max.y = y;
      if (z < min.z) min.z = z;
      if (z > max.z) max.z = z;
    }
  }

  #admit(id: number): void {
    const slot = this.count++;
    this.#slotOfId[id] = slot;
    this.#intervalMs[id] = 0;
    this.ids[slot] = id;
    this.marks[slot] = MARK.none;
    this.changed.colors = this.changed.marks = true;
  }

  #pin(slot: number, { x, y, z }: Point): void {
    const { glides } = this;
    const at = slot * STRIDE;
    glides[at + TO] = x;
    glides[at + TO + 1] = y;
    glides[at + TO + 2] = z;
    glides[at + DURATION] = 0;
    this.changed.glides = true;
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

  #paint({ count, ids, colors }: Frame): void {
    const slotOfId = this.#slotOfId;
    const shown = this.#colorWords;
    const words = new Int32Array(colors.buffer, colors.byteOffset, count);
    let difference = 0;
    for (let index = 0; index < count; index++) {
      const slot = slotOfId[ids[index]];
      difference |= shown[slot] ^ words[index];
      shown[slot] = words[index];
    }
    if (difference !== 0) this.changed.colors = true;
  }

  /**
   * Starts a glide for each drone that has moved, and returns the longest one's duration if any did.
   * It is the page's hottest loop, which is why it is one function that works on locals.
   */
  #steer(frame: Frame, nowS: number, intervalsPerGlide: number): number | undefined {
    const { count, ids, positionsCm, cut, placedAtMs, heardAtMs } = frame;
    const { glides } = this;
    const slotOfId = this.#slotOfId;
    const lastFrameOfId = this.#lastFrameOfId;
    const lastPlacedAtMs = this.#placedAtMs;
    const lastHeardAtMs = this.#heardAtMs;
    const intervalsMs = this.#intervalMs;
    const target: Point = { x: 0, y: 0, z: 0 };
    const frameNumber = ++this.#frameNumber;
    let longestMs = -1;
    for (let index = 0; index < count; index++) {
      const id = ids[index];
      const sampledAtMs = placedAtMs[index];
      const gapMs = sampledAtMs - lastPlacedAtMs[id];
      const jumps = cut || lastFrameOfId[id] !== frameNumber - 1 || gapMs > LONGEST_GLIDED_GAP_MS;
      lastFrameOfId[id] = frameNumber;
      lastPlacedAtMs[id] = sampledAtMs;
      lastHeardAtMs[id] = heardAtMs[index];
      let intervalMs = intervalsMs[id];
      if (!jumps && gapMs > 0) intervalsMs[id] = intervalMs = nextInterval(intervalMs, gapMs);

      const at = slotOfId[id] * STRIDE;
      const oldX = glides[at + TO];
      const oldY = glides[at + TO + 1];
      const oldZ = glides[at + TO + 2];
      sceneFromStage(positionsCm[index * 3], positionsCm[index * 3 + 1], positionsCm[index * 3 + 2], target);
      const x = Math.fround(target.x);
      const y = Math.fround(target.y);
      const z = Math.fround(target.z);
      if (!jumps && x === oldX && y === oldY && z === oldZ) continue;

      const left = shareLeft(nowS - glides[at + START], glides[at + DURATION]);
      const usualMs = jumps ? 0 : intervalsPerGlide * intervalMs;
      const evenMs = left * glides[at + DURATION] * 1000 + intervalMs;
      const durationMs = usualMs > intervalMs && left > 0 ? evenMs + (usualMs - evenMs) * TIMING_WEIGHT : usualMs;
      glides[at + FROM] = oldX + (glides[at + FROM] - oldX) * left;
      glides[at + FROM + 1] = oldY + (glides[at + FROM + 1] - oldY) * left;
      glides[at + FROM + 2] = oldZ + (glides[at + FROM + 2] - oldZ) * left;
      glides[at + TO] = x;
      glides[at + TO + 1] = y;
      glides[at + TO + 2] = z;
      glides[at + START] = nowS;
      glides[at + DURATION] = durationMs * 0.001;
      if (durationMs > longestMs) longestMs = durationMs;
    }
    return longestMs < 0 ? undefined : longestMs;
  }

  #moveEpoch(nowMs: number): void {
    const shiftS = this.glideTimeS(nowMs);
    for (let slot = 0; slot < this.count; slot++) this.glides[slot * GLIDE.stride + GLIDE.start] -= shiftS;
    this.#epochMs = nowMs;
    this.changed.glides = true;
  }
}

/** How much of a glide is still to fly, from 1 to 0. */
function shareLeft(elapsedS: number, durationS: number): number {
  if (durationS === 0 || elapsedS >= durationS) return 0;
  return elapsedS > 0 ? 1 - elapsedS / durationS : 1;
}

/** A drone's estimated interval after one more sample. It is 0 before the first. */
function nextInterval(knownMs: number, gapMs: number): number {
  const sampleMs = Math.min(gapMs, LONGEST_INTERVAL_MS);
  return knownMs === 0 ? sampleMs : knownMs + (sampleMs - knownMs) * INTERVAL_WEIGHT;
}
