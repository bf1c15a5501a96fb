import { type Frame, POSITION_STALE_MS } from "#contract/stream/frame.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { type Point, sceneFromStage } from "./scene-frame.ts";
import { type Box, emptyBox, MARK, ShownSwarm, type SwarmFacts, shareLeft, TWEEN } from "./shown-swarm.ts";
import { leaveOutStrays, widen } from "./strays.ts";

const { from: FROM, to: TO, start: START, duration: DURATION, stride: STRIDE } = TWEEN;

/**
 * At smoothing 1 a tween lasts this many of the drone's own sample intervals. With more than one, even a late sample
 * arrives before the tween ends, so the drone never stops between samples.
 */
const INTERVALS_PER_TWEEN = 2;
const LONGEST_INTERVAL_MS = 1200;
/** The weight of each new sample in the moving average of a drone's interval. */
const INTERVAL_WEIGHT = 0.2;
/**
 * With tweens of equal length, arrival jitter would change a drone's speed. So a running tween is extended by one
 * interval, and only this fraction of its difference from the usual length is corrected.
 */
const TIMING_WEIGHT = 0.25;
/**
 * Tween times are float32, which resolves 8 µs at a minute but 4 ms after ten hours, so their epoch is advanced this
 * often.
 */
const EPOCH_LENGTH_MS = 60_000;
/** After a longer silence a drone jumps. One lost packet at 1 Hz must not be enough. */
const LONGEST_TWEENED_GAP_MS = 2500;
/** A drone that has left the frames keeps its slot this long, unless it is lost. */
const FORGET_AFTER_MS = 60_000;

/** Builds the drawn swarm from frames. Every loop over all drones is here, so that a worker can run it. */
export class InterpolatedSwarm extends ShownSwarm {
  /** Every id that it has ever held is below this. */
  idLimit = 0;
  readonly #colorWords = new Int32Array(this.colors.buffer);
  // Indexed by id, so they are unaffected when a slot moves.
  readonly #heardAtMs = new Float64Array(MAX_DRONES);
  readonly #lastFrameOfId = new Uint32Array(MAX_DRONES);
  readonly #isLost = new Uint8Array(MAX_DRONES);
  readonly #point: Point = { x: 0, y: 0, z: 0 };
  #frameNumber = 1;

  constructor() {
    super({
      tweens: new Float32Array(MAX_DRONES * STRIDE),
      colors: new Uint8Array(MAX_DRONES * 4),
      marks: new Float32Array(MAX_DRONES),
      ids: new Uint16Array(MAX_DRONES),
      placeOfId: new Int32Array(MAX_DRONES),
      placedAtMsOfId: new Float64Array(MAX_DRONES),
      intervalMsOfId: new Float32Array(MAX_DRONES),
    });
  }

  /** The state that a copy needs to `adopt`. It resets the change flags. */
  takeFacts(): SwarmFacts {
    const { count, shownCount, changed, restsAtMs, cuts, epochMs } = this;
    const boxM = emptyBox();
    this.measure(boxM);
    const facts = {
      count,
      shownCount,
      changed: { ...changed },
      restsAtMs,
      cuts,
      epochMs,
      boxM,
      strayIds: this.strayIds,
    };
    changed.tweens = changed.colors = changed.marks = false;
    return facts;
  }

  apply(frame: Frame, nowMs: number, smoothing: number): void {
    if (nowMs - this.epochMs > EPOCH_LENGTH_MS) this.#moveEpoch(nowMs);
    if (frame.cut) this.cuts++;
    const { count, ids } = frame;
    const { placeOfId } = this.arrays;
    if (frame.idsChanged) {
      for (let index = 0; index < count; index++) if (placeOfId[ids[index]] === 0) this.#addSlot(ids[index]);
    }
    this.#copyColors(frame);
    const longestMs = this.#startTweens(frame, this.tweenTimeS(nowMs), smoothing * INTERVALS_PER_TWEEN);
    if (longestMs === undefined) return;
    this.restsAtMs = Math.max(this.restsAtMs, nowMs + longestMs);
    this.changed.tweens = true;
  }

  /** A drone that has left the frames is still drawn only if it is one of these; otherwise it was cleared. */
  setLost(lostIds: Uint16Array, positionsCm: Float32Array, heardAtMs: Float64Array): void {
    this.#isLost.fill(0);
    for (let index = 0; index < lostIds.length; index++) {
      const id = lostIds[index];
      const at = index * 3;
      if (Number.isNaN(positionsCm[at])) continue;
      this.#isLost[id] = 1;
      if (this.#lastFrameOfId[id] === this.#frameNumber) continue;
      this.#heardAtMs[id] = heardAtMs[index];
      if (this.slotOf(id) < 0) this.#addSlot(id);
      this.#freezeAt(
        this.slotOf(id),
        sceneFromStage(positionsCm[at], positionsCm[at + 1], positionsCm[at + 2], this.#point),
      );
    }
  }

  /**
   * Marks and hides drones by their ages at a time on the gateway's clock. `hidesStale` is for a picture without marks,
   * where a stale drone would pass for a live one. It waits one more sample, so that a slow sender's drones do not blink.
   */
  review(gatewayMs: number, hideAfterMs: number, showLost: boolean, hidesStale = false): void {
    this.shownCount = 0;
    for (let slot = this.count - 1; slot >= 0; slot--) {
      const id = this.ids[slot];
      const silentMs = gatewayMs - this.#heardAtMs[id];
      const isInFrame = this.#lastFrameOfId[id] === this.#frameNumber;
      const staleMs = gatewayMs - this.placedAtMs(id) - POSITION_STALE_MS;
      let mark = MARK.none;
      if (!isInFrame && !this.#isLost[id]) mark = MARK.hidden;
      else if (hidesStale && (!isInFrame || staleMs > this.intervalMs(id))) mark = MARK.hidden;
      else if (silentMs > hideAfterMs) mark = showLost && !isInFrame ? MARK.lost : MARK.hidden;
      // A station may keep a silent drone drawn for longer than the system waits before calling it lost.
      else if (!isInFrame || staleMs > 0) mark = MARK.stale;
      if (this.marks[slot] !== mark) this.changed.marks = true;
      this.marks[slot] = mark;
      if (mark !== MARK.hidden) this.shownCount++;
      if (!isInFrame && !this.#isLost[id] && silentMs > FORGET_AFTER_MS) this.#forget(slot);
    }
  }

  override measure(box: Box): void {
    this.#measureUpTo(MARK.stale, box);
    if (box.min.x > box.max.x) this.#measureUpTo(MARK.lost, box);
  }

  #measureUpTo(worstMark: number, box: Box): void {
    Object.assign(box.min, emptyBox().min);
    Object.assign(box.max, emptyBox().max);
    const { count, tweens, marks } = this;
    let measured = 0;
    for (let slot = 0; slot < count; slot++) {
      if (marks[slot] > worstMark) continue;
      widen(box, tweens, slot);
      measured++;
    }
    const slots = leaveOutStrays(this, worstMark, measured, box, this.strayIds.length > 0);
    this.strayIds = slots.map((slot) => this.ids[slot]).sort((one, other) => one - other);
  }

  #addSlot(id: number): void {
    const slot = this.count++;
    this.arrays.placeOfId[id] = slot + 1;
    this.idLimit = Math.max(this.idLimit, id + 1);
    this.arrays.intervalMsOfId[id] = 0;
    this.ids[slot] = id;
    this.marks[slot] = MARK.none;
    this.#colorWords[slot] = 0;
    this.changed.colors = this.changed.marks = true;
  }

  #freezeAt(slot: number, { x, y, z }: Point): void {
    const { tweens } = this;
    const at = slot * STRIDE;
    tweens[at + TO] = x;
    tweens[at + TO + 1] = y;
    tweens[at + TO + 2] = z;
    tweens[at + DURATION] = 0;
    this.changed.tweens = true;
  }

  #forget(slot: number): void {
    const last = --this.count;
    const id = this.ids[slot];
    this.tweens.copyWithin(slot * TWEEN.stride, last * TWEEN.stride, (last + 1) * TWEEN.stride);
    this.colors.copyWithin(slot * 4, last * 4, (last + 1) * 4);
    this.marks[slot] = this.marks[last];
    this.ids[slot] = this.ids[last];
    this.arrays.placeOfId[this.ids[slot]] = slot + 1;
    this.arrays.placeOfId[id] = 0;
    this.changed.tweens = this.changed.colors = this.changed.marks = true;
  }

  #copyColors({ count, ids, colors }: Frame): void {
    const { placeOfId } = this.arrays;
    const shown = this.#colorWords;
    const words = new Int32Array(colors.buffer, colors.byteOffset, count);
    let difference = 0;
    for (let index = 0; index < count; index++) {
      const slot = placeOfId[ids[index]] - 1;
      difference |= shown[slot] ^ words[index];
      shown[slot] = words[index];
    }
    if (difference !== 0) this.changed.colors = true;
  }

  /**
   * Starts a tween for each drone that has moved, and returns the longest one's duration if any did.
   * It is the viewer's hottest loop, which is why it is one function that works on locals.
   */
  #startTweens(frame: Frame, nowS: number, intervalsPerTween: number): number | undefined {
    const { count, ids, positionsCm, cut, placedAtMs, heardAtMs } = frame;
    const { tweens } = this;
    const { placeOfId } = this.arrays;
    const lastFrameOfId = this.#lastFrameOfId;
    const lastPlacedAtMs = this.arrays.placedAtMsOfId;
    const lastHeardAtMs = this.#heardAtMs;
    const intervalsMs = this.arrays.intervalMsOfId;
    const target: Point = { x: 0, y: 0, z: 0 };
    const frameNumber = ++this.#frameNumber;
    let longestMs = -1;
    for (let index = 0; index < count; index++) {
      const id = ids[index];
      const sampledAtMs = placedAtMs[index];
      const gapMs = sampledAtMs - lastPlacedAtMs[id];
      const jumps = cut || lastFrameOfId[id] !== frameNumber - 1 || gapMs > LONGEST_TWEENED_GAP_MS;
      lastFrameOfId[id] = frameNumber;
      lastPlacedAtMs[id] = sampledAtMs;
      lastHeardAtMs[id] = heardAtMs[index];
      let intervalMs = intervalsMs[id];
      if (!jumps && gapMs > 0) intervalsMs[id] = intervalMs = nextInterval(intervalMs, gapMs);

      const at = (placeOfId[id] - 1) * STRIDE;
      const oldX = tweens[at + TO];
      const oldY = tweens[at + TO + 1];
      const oldZ = tweens[at + TO + 2];
      sceneFromStage(positionsCm[index * 3], positionsCm[index * 3 + 1], positionsCm[index * 3 + 2], target);
      const x = Math.fround(target.x);
      const y = Math.fround(target.y);
      const z = Math.fround(target.z);
      if (!jumps && x === oldX && y === oldY && z === oldZ) continue;

      const left = shareLeft(nowS - tweens[at + START], tweens[at + DURATION]);
      const usualMs = jumps ? 0 : intervalsPerTween * intervalMs;
      const evenMs = left * tweens[at + DURATION] * 1000 + intervalMs;
      const durationMs = usualMs > intervalMs && left > 0 ? evenMs + (usualMs - evenMs) * TIMING_WEIGHT : usualMs;
      tweens[at + FROM] = oldX + (tweens[at + FROM] - oldX) * left;
      tweens[at + FROM + 1] = oldY + (tweens[at + FROM + 1] - oldY) * left;
      tweens[at + FROM + 2] = oldZ + (tweens[at + FROM + 2] - oldZ) * left;
      tweens[at + TO] = x;
      tweens[at + TO + 1] = y;
      tweens[at + TO + 2] = z;
      tweens[at + START] = nowS;
      tweens[at + DURATION] = durationMs * 0.001;
      if (durationMs > longestMs) longestMs = durationMs;
    }
    return longestMs < 0 ? undefined : longestMs;
  }

  #moveEpoch(nowMs: number): void {
    const shiftS = this.tweenTimeS(nowMs);
    for (let slot = 0; slot < this.count; slot++) this.tweens[slot * TWEEN.stride + TWEEN.start] -= shiftS;
    this.epochMs = nowMs;
    this.changed.tweens = true;
  }
}

/** A drone's estimated interval after one more sample. It is 0 before the first. */
function nextInterval(knownMs: number, gapMs: number): number {
  const sampleMs = Math.min(gapMs, LONGEST_INTERVAL_MS);
  return knownMs === 0 ? sampleMs : knownMs + (sampleMs - knownMs) * INTERVAL_WEIGHT;
}
