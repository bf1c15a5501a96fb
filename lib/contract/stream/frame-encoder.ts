import { create } from "@bufbuild/protobuf";
import { MAX_DRONES, sameElements } from "#core/drones/columns.ts";
import type { SwarmColumns } from "#core/drones/swarm-columns.ts";
import { type Feed, type StreamFrame, StreamFrameSchema, type StreamPlanes, StreamPlanesSchema } from "#proto";
import { packIdSet } from "./id-set.ts";
import { packPlane } from "./plane.ts";
import { CODEC, ColorPredictor, PositionErrors, PositionPredictor } from "./prediction.ts";
import { allRows, RowChange } from "./rows.ts";
import { Stamps } from "./stamps.ts";

/** A frame's header fields. */
export interface FrameFacts {
  cut: boolean;
  feeds: Feed[];
  /** When the newest data was sampled: on the gateway's clock, and as the stamp that the columns use for it. */
  sampledAtMs: number;
  sampledAtStamp: number;
}

/** Turns successive snapshots of the swarm into stream frames. One encoder serves every station. */
export class FrameEncoder {
  readonly #positions = new PositionPredictor();
  readonly #colors = new ColorPredictor();
  readonly #placed = new Stamps();
  readonly #heard = new Stamps();
  readonly #positionErrors = new PositionErrors();
  readonly #colorErrors = new Int32Array(MAX_DRONES);
  #ids: Uint16Array = new Uint16Array();
  #facts: FrameFacts = { cut: false, feeds: [], sampledAtMs: 0, sampledAtStamp: 0 };
  #sequence = 0;

  /** A delta frame, for stations that have the previous frame. */
  encode({ ids, positionsCm, colors, placedAtMs, heardAtMs }: SwarmColumns, facts: FrameFacts): StreamFrame {
    this.#facts = facts;
    this.#sequence = (this.#sequence + 1) >>> 0;
    const frame = this.#emptyFrame();
    frame.cut = facts.cut;

    const change = sameElements(ids, this.#ids) ? undefined : new RowChange(this.#ids, ids);
    if (change) {
      this.#ids = ids.slice();
      frame.ids = packIdSet(ids);
      for (const predictor of [this.#positions, this.#colors]) predictor.rearrange(change);
    }

    // Values can change without a new stamp, as when the anchor moves.
    const placed = this.#placed.update(placedAtMs, ids.length, change, (row) =>
      this.#positions.differs(positionsCm, row),
    );
    const heard = this.#heard.update(heardAtMs, ids.length, change, (row) => this.#colors.differs(colors, row));
    if (placed.length < ids.length) frame.placedRows = packIdSet(placed);
    if (heard.length < ids.length) frame.heardRows = packIdSet(heard);
    frame.placedAges = this.#placed.packAges(placed, facts.sampledAtStamp);
    frame.heardAges = this.#heard.packAges(heard, facts.sampledAtStamp);

    const positionsFirstOrder = this.#positions.prefersFirstOrder(positionsCm, placed);
    const colorsFirstOrder = this.#colors.prefersFirstOrder(colors, heard);
    this.#positions.encode(positionsCm, placed, positionsFirstOrder, this.#positionErrors);
    this.#colors.encode(colors, heard, colorsFirstOrder, this.#colorErrors);
    for (const predictor of [this.#positions, this.#colors]) predictor.settle(change, facts.cut);
    frame.errors = { ...this.#packErrors(placed.length, heard.length), positionsFirstOrder, colorsFirstOrder };
    return frame;
  }

  /** The last frame as a keyframe: two updates that bring a new predictor to this one's values and deltas. */
  keyframe(): StreamFrame {
    const count = this.#ids.length;
    const rows = allRows(count);
    const pack = (positionsCm: Int32Array, colors: Int32Array): StreamPlanes => {
      this.#positionErrors.setAll(positionsCm, count);
      ColorPredictor.errorsOf(colors, count, this.#colorErrors);
      return { ...this.#packErrors(count, count), positionsFirstOrder: true, colorsFirstOrder: true };
    };
    return Object.assign(this.#emptyFrame(), {
      keyframe: true,
      ids: packIdSet(this.#ids),
      base: pack(this.#positions.valuesBeforeSteps(count), this.#colors.valuesBeforeSteps(count)),
      errors: pack(this.#positions.steps, this.#colors.steps),
      placedAges: this.#placed.packAges(rows, this.#facts.sampledAtStamp),
      heardAges: this.#heard.packAges(rows, this.#facts.sampledAtStamp),
    });
  }

  #emptyFrame(): StreamFrame {
    const { feeds, sampledAtMs } = this.#facts;
    return create(StreamFrameSchema, { codec: CODEC, sequence: this.#sequence, feeds, sampledAtMs });
  }

  #packErrors(placedCount: number, heardCount: number): StreamPlanes {
    const { planes, isWide } = this.#positionErrors;
    return create(StreamPlanesSchema, {
      positions: planes.slice(0, isWide ? planes.length : 1).map((plane) => packPlane(plane, placedCount)),
      colors: packPlane(this.#colorErrors, heardCount),
    });
  }
}
