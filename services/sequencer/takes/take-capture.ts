import { CURVES } from "#contract/limits/show-limits.ts";
import { columnOf, MAX_DRONES } from "#core/drones/columns.ts";
import { swarmColumnsOf } from "#core/drones/swarm-columns.ts";
import type { TimeRange } from "#core/time/playhead.ts";
import { CurveFitter, type Tolerances } from "#model/curves/curve-fitter.ts";
import { isWithinReach } from "#model/curves/limits.ts";
import { FIRST_ANGLE, FIRST_LED, LINEAR } from "#model/curves/segment.ts";
import { type Motion, movePositions, movesNothing, turnAttitudes } from "#model/shows/placement.ts";
import type { SwarmFrame } from "#proto";
import type { Take } from "./take.ts";

/** About the resolution of live data, whose positions are whole centimetres. */
const TOLERANCES: Tolerances = { toleranceCm: 2, toleranceDeg: 0.1, toleranceColor: 0 };
/** A longer silence ends a drone's span, even if the drone has not timed out. */
export const LONGEST_SILENCE_MS = 2000;

/** Fits keys to the armed drones' live frames, during one continuous run of the show clock. */
export class TakeCapture {
  readonly #ids: Uint16Array;
  readonly #rowOf = new Int32Array(MAX_DRONES).fill(-1);
  readonly #fitter: CurveFitter;
  /** Each drone's time covered so far. While it is present, the last span is also in `#open` and still grows. */
  #spans: TimeRange[][];
  readonly #open: Array<TimeRange | undefined>;
  readonly #placedAtMs: Uint32Array;
  readonly #attitudesDeg: Float32Array;
  readonly #showFromStage: Motion | undefined;
  #timeS = -1;
  #hasNewSamples = false;

  constructor(ids: Uint16Array, showFromStage?: Motion) {
    this.#showFromStage = showFromStage && movesNothing(showFromStage) ? undefined : showFromStage;
    this.#ids = ids;
    for (const [row, id] of ids.entries()) this.#rowOf[id] = row;
    this.#fitter = new CurveFitter(ids.length, TOLERANCES);
    this.#spans = Array.from(ids, () => []);
    this.#open = Array.from(ids, () => undefined);
    this.#placedAtMs = new Uint32Array(ids.length);
    this.#attitudesDeg = new Float32Array(ids.length * 3);
  }

  /** A frame that is no later than the last one is left out. */
  add(frame: SwarmFrame, timeS: number): void {
    if (timeS <= this.#timeS) return;
    this.#timeS = timeS;
    this.#readAttitudes(frame);
    const { ids, positionsCm: onStageCm, placedAtMs } = swarmColumnsOf(frame);
    const positionsCm = this.#inShowFrame(onStageCm);
    const isPresent = new Uint8Array(this.#ids.length);
    for (let i = 0; i < ids.length; i++) {
      const row = this.#rowOf[ids[i]];
      if (row < 0 || !isWithinReach(positionsCm, i * 3)) continue;
      isPresent[row] = 1;
      if (!this.#cover(row, placedAtMs[placedAtMs.length === 1 ? 0 : i])) continue;
      for (let axis = 0; axis < 3; axis++) {
        this.#fitter.add(row, axis, timeS, positionsCm[i * 3 + axis]);
        this.#fitter.add(row, FIRST_ANGLE + axis, timeS, Math.round(this.#attitudesDeg[row * 3 + axis] * 1000) / 1000);
      }
      for (let part = 0; part < 4; part++) this.#fitter.add(row, FIRST_LED + part, timeS, frame.colors[i * 4 + part]);
    }
    for (let row = 0; row < isPresent.length; row++) if (!isPresent[row]) this.#endSpan(row);
  }

  /** The keys since the last call, if any. The next take starts with this one's last keys. */
  cut(): Take | undefined {
    if (!this.#hasNewSamples) return undefined;
    this.#hasNewSamples = false;
    const spans = this.#spans;
    this.#spans = Array.from(this.#ids, () => []);
    for (const [row, span] of this.#open.entries()) {
      if (!span) continue;
      this.#endSpan(row);
      this.#beginSpan(row, span.endS);
      for (let curve = 0; curve < CURVES.length; curve++) this.#fitter.resume(row, curve);
    }
    return { ids: this.#ids, spans, pack: this.#fitter.keys.drain() };
  }

  /** Extends the drone's span. False if the frame only repeats its last position. */
  #cover(row: number, placedAtMs: number): boolean {
    const silenceMs = (placedAtMs - this.#placedAtMs[row]) | 0;
    if (this.#open[row] && silenceMs === 0) return false;
    if (silenceMs > LONGEST_SILENCE_MS) this.#endSpan(row);
    (this.#open[row] ?? this.#beginSpan(row, this.#timeS)).endS = this.#timeS;
    this.#placedAtMs[row] = placedAtMs;
    this.#hasNewSamples = true;
    return true;
  }

  #beginSpan(row: number, startS: number): TimeRange {
    const span = { startS, endS: startS };
    this.#spans[row].push(span);
    this.#open[row] = span;
    return span;
  }

  #endSpan(row: number): void {
    if (!this.#open[row]) return;
    this.#open[row] = undefined;
    for (let curve = 0; curve < CURVES.length; curve++) this.#fitter.end(row, curve, LINEAR);
  }

  #inShowFrame(onStageCm: Int32Array): ArrayLike<number> {
    if (!this.#showFromStage) return onStageCm;
    const positionsCm = new Float32Array(onStageCm.length);
    movePositions(this.#showFromStage, onStageCm, positionsCm);
    return positionsCm;
  }

  #readAttitudes(frame: SwarmFrame): void {
    const ids = columnOf(Uint16Array, frame.attitudeIds);
    const attitudesDeg = columnOf(Float32Array, frame.attitudesDeg, ids.length * 3);
    this.#attitudesDeg.fill(0);
    for (let i = 0; i < ids.length; i++) {
      const row = this.#rowOf[ids[i]];
      if (row < 0) continue;
      for (let axis = 0; axis < 3; axis++) this.#attitudesDeg[row * 3 + axis] = attitudesDeg[i * 3 + axis] || 0;
    }
    if (this.#showFromStage) turnAttitudes(this.#showFromStage, this.#attitudesDeg, this.#attitudesDeg);
  }
}
