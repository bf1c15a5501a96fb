import { create } from "@bufbuild/protobuf";
import { type Feed, type StreamFrame, StreamFrameSchema } from "../../proto/index.ts";
import { MAX_DRONES, sameElements } from "../columns/columns.ts";
import type { SwarmColumns } from "../drones/swarm-columns.ts";
import { idsOnlyIn, packIdSet } from "./id-set.ts";
import { packPlane } from "./plane.ts";
import { CODEC, COLOR_PLANES, createPredictors, POSITION_PLANES, type Predictor } from "./predictor.ts";

/** What a frame says besides its drones. */
export interface FrameFacts {
  cut: boolean;
  feeds: Feed[];
  /** When the newest data was sampled: on the gateway's clock, and as the stamp that the columns use for it. */
  sampledAtMs: number;
  sampledAtStamp: number;
}

/** The drones that a frame brings news of, for one group of planes. */
class Updates {
  /** By drone id. */
  readonly stamps = new Uint32Array(MAX_DRONES);
  readonly #ids = new Uint16Array(MAX_DRONES);
  readonly #indices = new Uint16Array(MAX_DRONES);
  ids: Uint16Array = new Uint16Array();
  indices: Uint16Array = new Uint16Array();

  /** Those with a new stamp, and those whose values changed without one, as after a change of anchor. */
  find(ids: Uint16Array, stamps: Uint32Array, column: Int32Array | Uint8Array, planes: Predictor[]): void {
    const stampStride = stamps.length === ids.length ? 1 : 0;
    let count = 0;
    for (let index = 0; index < ids.length; index++) {
      const id = ids[index];
      const stamp = stamps[index * stampStride];
      let isNews = stamp !== this.stamps[id];
      for (let plane = 0; !isNews && plane < planes.length; plane++) {
        isNews = column[index * planes.length + plane] !== planes[plane].values[id];
      }
      if (!isNews) continue;
      this.stamps[id] = stamp;
      this.#ids[count] = id;
      this.#indices[count++] = index;
    }
    this.ids = this.#ids.subarray(0, count);
    this.indices = this.#indices.subarray(0, count);
  }

  /** Makes sure that `find` takes a drone that has just joined, whatever it remembers of it. */
  expect(added: readonly number[], ids: Uint16Array, stamps: Uint32Array): void {
    let index = 0;
    for (const id of added) {
      while (ids[index] !== id) index++;
      this.stamps[id] = ~stamps[stamps.length === ids.length ? index : 0];
    }
  }
}

/** Turns successive pictures of the swarm into stream frames. One encoder serves every station. */
export class FrameEncoder {
  readonly #predictors = createPredictors();
  readonly #positionPlanes = this.#predictors.slice(0, POSITION_PLANES);
  readonly #colorPlanes = this.#predictors.slice(POSITION_PLANES);
  readonly #placed = new Updates();
  readonly #heard = new Updates();
  readonly #scratch = new Int32Array(MAX_DRONES);
  #ids: Uint16Array = new Uint16Array();
  #facts: FrameFacts = { cut: false, feeds: [], sampledAtMs: 0, sampledAtStamp: 0 };
  #sequence = 0;

  /** The frame for stations that have the one before. */
  encode(swarm: SwarmColumns, facts: FrameFacts): StreamFrame {
    this.#facts = facts;
    this.#sequence = (this.#sequence + 1) >>> 0;
    const frame = this.#emptyFrame();
    frame.cut = facts.cut;

    let added: number[] = [];
    if (!sameElements(swarm.ids, this.#ids)) {
      added = idsOnlyIn(swarm.ids, this.#ids);
      this.#ids = swarm.ids.slice();
      frame.ids = packIdSet(swarm.ids);
      for (const predictor of this.#predictors) predictor.forget(added);
      this.#placed.expect(added, swarm.ids, swarm.placedAtMs);
      this.#heard.expect(added, swarm.ids, swarm.heardAtMs);
    }

    this.#placed.find(swarm.ids, swarm.placedAtMs, swarm.positionsCm, this.#positionPlanes);
    this.#heard.find(swarm.ids, swarm.heardAtMs, swarm.colors, this.#colorPlanes);
    if (this.#placed.ids.length < swarm.ids.length) frame.placedIds = packIdSet(this.#placed.ids);
    if (this.#heard.ids.length < swarm.ids.length) frame.heardIds = packIdSet(this.#heard.ids);
    frame.placedAges = this.#packAges(this.#placed, this.#placed.ids);
    frame.heardAges = this.#packAges(this.#heard, this.#heard.ids);

    this.#predictors.forEach((predictor, plane) => {
      const isPosition = plane < POSITION_PLANES;
      const { ids, indices } = isPosition ? this.#placed : this.#heard;
      const source = isPosition
        ? { column: swarm.positionsCm, stride: POSITION_PLANES, offset: plane }
        : { column: swarm.colors, stride: COLOR_PLANES, offset: plane - POSITION_PLANES };
      const isFirstOrder = predictor.prefersFirstOrder(source, ids, indices);
      predictor.encode(source, ids, indices, isFirstOrder, this.#scratch);
      predictor.settle(added, facts.cut);
      frame.firstOrder |= Number(isFirstOrder) << plane;
      frame.planes.push(packPlane(this.#scratch, ids.length));
    });
    return frame;
  }

  /** The last frame again, for stations that lack the one before: the predictors' whole state. */
  keyframe(): StreamFrame {
    return Object.assign(this.#emptyFrame(), {
      keyframe: true,
      ids: packIdSet(this.#ids),
      planes: this.#predictors.map(({ values }) => this.#packDifferences(values)),
      stepPlanes: this.#predictors.map(({ steps }) => this.#packDifferences(steps)),
      placedAges: this.#packAges(this.#placed, this.#ids),
      heardAges: this.#packAges(this.#heard, this.#ids),
    });
  }

  #emptyFrame(): StreamFrame {
    const { feeds, sampledAtMs } = this.#facts;
    return create(StreamFrameSchema, { codec: CODEC, sequence: this.#sequence, feeds, sampledAtMs });
  }

  #packAges({ stamps }: Updates, ids: Uint16Array): Uint8Array {
    const ages = this.#scratch;
    const { sampledAtStamp } = this.#facts;
    for (let i = 0; i < ids.length; i++) ages[i] = sampledAtStamp - stamps[ids[i]];
    return packPlane(ages, ids.length);
  }

  /** Drones with neighbouring ids are often neighbours, and often alike. */
  #packDifferences(byId: Int32Array): Uint8Array {
    const ids = this.#ids;
    for (let i = 0; i < ids.length; i++) this.#scratch[i] = byId[ids[i]] - (i > 0 ? byId[ids[i - 1]] : 0);
    return packPlane(this.#scratch, ids.length);
  }
}
