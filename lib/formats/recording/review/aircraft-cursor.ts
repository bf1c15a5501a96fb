import { fromBinary } from "@bufbuild/protobuf";
import type { AttachmentIndex } from "@mcap/core";
import { countUpTo } from "#core/time/count-up-to.ts";
import { RecordedAircraftBlockSchema, type RecordedAircraftUpdate } from "#proto";
import { BLOCK_NAMES } from "../blocks.ts";
import { AircraftDecoder } from "./aircraft-decoder.ts";
import { contentOf, type FlightSource } from "./flight-source.ts";

/** Brings an `AircraftDecoder` to any time: onwards from where it is, or from the last key before that time. */
export class AircraftCursor {
  decoder = new AircraftDecoder();
  readonly #source: FlightSource;
  #listed: { attachments: number; blocks: AttachmentIndex[] } = { attachments: 0, blocks: [] };
  /** How many blocks have been read, and those of their updates that are not yet due. */
  #read = 0;
  #waiting: RecordedAircraftUpdate[] = [];
  #decodedUs = Number.NEGATIVE_INFINITY;

  constructor(source: FlightSource) {
    this.#source = source;
  }

  get hasBlocks(): boolean {
    return this.#blocks().length > 0;
  }

  /** `frameUs` resolves to the log time of the frame that goes with `untilUs`. */
  async moveTo(untilUs: number, frameUs: Promise<number>): Promise<void> {
    const blocks = this.#blocks();
    const end = countUpTo(blocks, untilUs, ({ logTime }) => Number(logTime / 1000n));
    let key = end - 1;
    while (key > 0 && blocks[key].name !== BLOCK_NAMES.key) key--;
    const restarts = untilUs < this.#decodedUs || key >= this.#read;
    const first = restarts ? Math.max(0, key) : this.#read;
    const contents = await Promise.all(blocks.slice(first, end).map((block) => contentOf(this.#source, block)));
    const updates = contents.flatMap((bytes) => fromBinary(RecordedAircraftBlockSchema, bytes).updates);
    const shownUs = await frameUs;
    // A key that is later than the frame may be of another anchor, and then the one before it applies.
    if (restarts && key > 0 && updates[0].atUs > shownUs) {
      await this.moveTo(Math.min(shownUs, updates[0].atUs - 1), frameUs);
      const between = await Promise.all(blocks.slice(this.#read, first).map((block) => contentOf(this.#source, block)));
      this.#waiting.push(...between.flatMap((bytes) => fromBinary(RecordedAircraftBlockSchema, bytes).updates));
    } else if (restarts) {
      this.decoder = Object.assign(new AircraftDecoder(), { revision: this.decoder.revision + 1 });
      this.#waiting = [];
      this.#decodedUs = Number.NEGATIVE_INFINITY;
    }
    this.#waiting.push(...updates);
    this.#read = restarts ? end : Math.max(this.#read, end);
    for (let next = this.#waiting.at(0); next && next.atUs <= untilUs; next = this.#waiting.at(0)) {
      if (next.atUs > shownUs && this.decoder.movesAnchor(next)) break;
      this.decoder.decode(next);
      this.#decodedUs = next.atUs;
      this.#waiting.shift();
    }
  }

  #blocks(): AttachmentIndex[] {
    const { attachments } = this.#source.index;
    if (attachments.length !== this.#listed.attachments) {
      const blocks = attachments.filter(({ name }) => name === BLOCK_NAMES.key || name === BLOCK_NAMES.step);
      this.#listed = { attachments: attachments.length, blocks };
    }
    return this.#listed.blocks;
  }
}
