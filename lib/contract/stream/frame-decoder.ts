import { bytesOf, MAX_DRONES } from "#core/drones/columns.ts";
import type { StreamFrame, StreamPlanes } from "#proto";
import { MODES } from "../limits/api-enums.ts";
import type { Frame } from "./frame.ts";
import { unpackIdSet } from "./id-set.ts";
import { unpackPlane } from "./plane.ts";
import { CODEC, ColorPredictor, PositionErrors, PositionPredictor } from "./prediction.ts";
import { allRows, RowChange } from "./rows.ts";

/** Keeps a drone's times distinct when two of its samples fall in one millisecond. */
const LEAST_STEP_MS = 0.001;

/** How a frame's drones differ from those of the frame before. */
export interface IdChange {
  added: number[];
  removed: number[];
}

/** Turns stream frames back into the swarm, in arrays that it allocates once. */
export class FrameDecoder {
  readonly frame: Frame = {
    count: 0,
    ids: new Uint16Array(MAX_DRONES),
    positionsCm: new Float32Array(MAX_DRONES * 3),
    colors: new Uint8Array(MAX_DRONES * 4),
    placedAtMs: new Float64Array(MAX_DRONES),
    heardAtMs: new Float64Array(MAX_DRONES),
    idsChanged: true,
    cut: true,
    feeds: [],
    timeMs: 0,
  };
  readonly #positions = new PositionPredictor();
  readonly #colors = new ColorPredictor();
  readonly #positionErrors = new PositionErrors();
  readonly #words = new Int32Array(MAX_DRONES);
  readonly #sets = [0, 1, 2].map(() => new Uint16Array(MAX_DRONES));
  /** Unset while it waits for a keyframe. */
  #nextSequence: number | undefined;
  #sentSampledAtMs = 0;
  #sampledAtMs = 0;

  /** Updates `frame`. At a gap or a damaged frame it throws, and from then until a keyframe returns `undefined`. */
  decode(encoded: StreamFrame, timeMs: number): IdChange | undefined {
    const expected = this.#nextSequence;
    if (!encoded.keyframe && expected === undefined) return undefined;
    this.#nextSequence = undefined;
    if (encoded.codec !== CODEC) throw new RangeError(`The stream uses codec ${encoded.codec}. Update this client.`);
    if (!encoded.keyframe && encoded.sequence !== expected) throw new RangeError(`frame ${expected} is missing`);

    const { frame } = this;
    const before = frame.ids.subarray(0, frame.count);
    const ids = encoded.ids ? unpackIdSet(encoded.ids, this.#sets[0]) : before;
    const change = encoded.ids ? new RowChange(before, ids) : undefined;
    const placed = encoded.placedRows ? unpackIdSet(encoded.placedRows, this.#sets[1]) : allRows(ids.length);
    const heard = encoded.heardRows ? unpackIdSet(encoded.heardRows, this.#sets[2]) : allRows(ids.length);
    const predictors = [this.#positions, this.#colors];

    if (encoded.keyframe) {
      for (const predictor of predictors) predictor.reset();
      this.#move(encoded.base, placed, heard);
      this.#move(encoded.errors, placed, heard);
    } else {
      if (change) this.#rearrange(change);
      this.#move(encoded.errors, placed, heard);
      for (const predictor of predictors) predictor.settle(change, encoded.cut);
    }
    frame.colors.set(bytesOf(this.#colors.values.subarray(0, ids.length)));

    const isRepeat = encoded.sampledAtMs === this.#sentSampledAtMs && !encoded.keyframe;
    this.#sentSampledAtMs = encoded.sampledAtMs;
    this.#sampledAtMs = isRepeat ? this.#sampledAtMs + LEAST_STEP_MS : encoded.sampledAtMs;
    this.#unpackTimes(encoded.placedAges, placed, ids.length, frame.placedAtMs);
    this.#unpackTimes(encoded.heardAges, heard, ids.length, frame.heardAtMs);

    if (change) frame.ids.set(ids);
    frame.count = ids.length;
    frame.idsChanged = change !== undefined;
    frame.cut = encoded.cut || encoded.keyframe;
    frame.timeMs = timeMs;
    frame.feeds = encoded.feeds.map(({ mode, sampledAtMs, intervalMs, demo }) => ({
      mode: MODES.fromWire(mode),
      sampledAtMs,
      intervalMs,
      ...(demo && { demo: { drones: demo.drones, timeS: demo.timeS } }),
    }));
    this.#nextSequence = (encoded.sequence + 1) >>> 0;
    return { added: change?.added ?? [], removed: change?.removed ?? [] };
  }

  #rearrange(change: RowChange): void {
    this.#positions.rearrange(change);
    this.#colors.rearrange(change);
    change.apply(this.frame.positionsCm, 3);
    change.apply(this.frame.placedAtMs);
    change.apply(this.frame.heardAtMs);
  }

  #move(planes: StreamPlanes | undefined, placed: Uint16Array, heard: Uint16Array): void {
    const errors = this.#positionErrors;
    if (planes?.positions.length !== 1 && planes?.positions.length !== errors.planes.length) {
      throw new RangeError("a frame lacks some of its planes");
    }
    errors.isWide = planes.positions.length > 1;
    for (const [byte, plane] of planes.positions.entries()) unpackPlane(plane, placed.length, errors.planes[byte]);
    unpackPlane(planes.colors, heard.length, this.#words);
    this.#positions.decode(errors, placed, planes.positionsFirstOrder, this.frame.positionsCm);
    this.#colors.decode(this.#words, heard, planes.colorsFirstOrder);
  }

  #unpackTimes(plane: Uint8Array, rows: Uint16Array, count: number, timesMs: Float64Array): void {
    const sampledAtMs = this.#sampledAtMs;
    if (plane.length === 0 && rows.length === count) {
      timesMs.fill(sampledAtMs, 0, count);
      return;
    }
    const ages = this.#words;
    unpackPlane(plane, rows.length, ages);
    for (let i = 0; i < rows.length; i++) timesMs[rows[i]] = sampledAtMs - ages[i];
  }
}
