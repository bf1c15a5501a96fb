import type { StreamFrame } from "../../proto/index.ts";
import { MODES } from "../api/words.ts";
import { MAX_DRONES } from "../columns/columns.ts";
import type { Frame } from "./frame.ts";
import { idsOnlyIn, unpackIdSet } from "./id-set.ts";
import { unpackPlane } from "./plane.ts";
import { CODEC, createPredictors, POSITION_PLANES } from "./predictor.ts";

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
  readonly #predictors = createPredictors();
  /** By drone id. */
  readonly #placedAtMs = new Float64Array(MAX_DRONES);
  readonly #heardAtMs = new Float64Array(MAX_DRONES);
  readonly #idBuffers = { swarm: idBuffer(), placed: idBuffer(), heard: idBuffer() };
  readonly #scratch = new Int32Array(MAX_DRONES);
  /** Unset while only a keyframe will do. */
  #nextSequence: number | undefined;

  /**
   * Updates `frame`. After a gap or a damaged frame it throws once and leaves `frame` as it was; until a keyframe comes
   * it then returns `undefined`.
   */
  decode(encoded: StreamFrame, timeMs: number): IdChange | undefined {
    const expected = this.#nextSequence;
    if (!encoded.keyframe && expected === undefined) return undefined;
    this.#nextSequence = undefined;
    if (encoded.codec !== CODEC) throw new RangeError(`The stream uses codec ${encoded.codec}. Update this client.`);
    if (!encoded.keyframe && encoded.sequence !== expected) throw new RangeError(`frame ${expected} is missing`);
    if (encoded.planes.length < this.#predictors.length) throw new RangeError("a frame lacks some of its planes");

    const { frame } = this;
    const before = frame.ids.subarray(0, frame.count);
    const ids = encoded.ids ? unpackIdSet(encoded.ids, this.#idBuffers.swarm) : before;
    const change: IdChange = encoded.ids
      ? { added: idsOnlyIn(ids, before), removed: idsOnlyIn(before, ids) }
      : { added: [], removed: [] };
    if (encoded.keyframe) this.#restore(encoded, ids);
    else this.#advance(encoded, ids, change.added);

    if (encoded.ids) frame.ids.set(ids);
    frame.count = ids.length;
    frame.idsChanged = encoded.ids !== undefined;
    frame.cut = encoded.cut || encoded.keyframe;
    frame.timeMs = timeMs;
    frame.feeds = encoded.feeds.map(({ mode, sampledAtMs, intervalMs }) => ({
      mode: MODES.fromWire(mode),
      sampledAtMs,
      intervalMs,
    }));
    this.#gather();
    this.#nextSequence = (encoded.sequence + 1) >>> 0;
    return change;
  }

  #restore(encoded: StreamFrame, ids: Uint16Array): void {
    if (encoded.stepPlanes.length < this.#predictors.length) throw new RangeError("a keyframe lacks its steps");
    this.#predictors.forEach(({ values, steps }, plane) => {
      this.#unpackDifferences(encoded.planes[plane], ids, values);
      this.#unpackDifferences(encoded.stepPlanes[plane], ids, steps);
    });
    this.#unpackTimes(encoded.placedAges, encoded.sampledAtMs, ids, this.#placedAtMs.fill(0));
    this.#unpackTimes(encoded.heardAges, encoded.sampledAtMs, ids, this.#heardAtMs.fill(0));
  }

  #advance(encoded: StreamFrame, ids: Uint16Array, added: number[]): void {
    const placed = encoded.placedIds ? unpackIdSet(encoded.placedIds, this.#idBuffers.placed) : ids;
    const heard = encoded.heardIds ? unpackIdSet(encoded.heardIds, this.#idBuffers.heard) : ids;
    this.#predictors.forEach((predictor, plane) => {
      const updated = plane < POSITION_PLANES ? placed : heard;
      unpackPlane(encoded.planes[plane], updated.length, this.#scratch);
      predictor.forget(added);
      predictor.decode(updated, (encoded.firstOrder & (1 << plane)) !== 0, this.#scratch);
      predictor.settle(added, encoded.cut);
    });
    this.#unpackTimes(encoded.placedAges, encoded.sampledAtMs, placed, this.#placedAtMs);
    this.#unpackTimes(encoded.heardAges, encoded.sampledAtMs, heard, this.#heardAtMs);
  }

  #unpackDifferences(bytes: Uint8Array, ids: Uint16Array, byId: Int32Array): void {
    unpackPlane(bytes, ids.length, this.#scratch);
    for (let i = 0; i < ids.length; i++) byId[ids[i]] = this.#scratch[i] + (i > 0 ? byId[ids[i - 1]] : 0);
  }

  #unpackTimes(bytes: Uint8Array, sampledAtMs: number, ids: Uint16Array, byId: Float64Array): void {
    const ages = this.#scratch;
    unpackPlane(bytes, ids.length, ages);
    for (let i = 0; i < ids.length; i++) {
      const atMs = sampledAtMs - ages[i];
      byId[ids[i]] = atMs === byId[ids[i]] ? atMs + LEAST_STEP_MS : atMs;
    }
  }

  #gather(): void {
    const { count, ids, positionsCm, colors, placedAtMs, heardAtMs } = this.frame;
    const [x, y, z, red, green, blue, brightness] = this.#predictors.map(({ values }) => values);
    const placedById = this.#placedAtMs;
    const heardById = this.#heardAtMs;
    for (let i = 0; i < count; i++) {
      const id = ids[i];
      positionsCm[i * 3] = x[id];
      positionsCm[i * 3 + 1] = y[id];
      positionsCm[i * 3 + 2] = z[id];
      colors[i * 4] = red[id];
      colors[i * 4 + 1] = green[id];
      colors[i * 4 + 2] = blue[id];
      colors[i * 4 + 3] = brightness[id];
      placedAtMs[i] = placedById[id];
      heardAtMs[i] = heardById[id];
    }
  }
}

function idBuffer(): Uint16Array {
  return new Uint16Array(MAX_DRONES);
}
