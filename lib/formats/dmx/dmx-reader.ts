import { inflateSync } from "node:zlib";
import { type DmxLevels, NO_DMX } from "#contract/stream/dmx-levels.ts";
import { countUpTo } from "#core/time/count-up-to.ts";
import { BLOCK_LIMITS, type DmxBlock, type DmxStep, decodeBlock, levelsAt } from "./dmx-block.ts";

/** The fastest: a capture is packed as it comes. */
export const DEFLATE = { level: 1 };

export interface StoredBlock {
  startS: number;
  /** Still deflated. */
  read(): Promise<Uint8Array>;
}

/** Reads the DMX of a take or a recording, with one block in memory. It blocks while it unpacks, so use it in a thread. */
export class DmxReader {
  unpackedBytes = 0;
  readonly #blocks: readonly StoredBlock[];
  #last: { index: number; steps: DmxStep[] } | undefined;

  /** `blocks` are by time. */
  constructor(blocks: readonly StoredBlock[]) {
    this.#blocks = blocks;
  }

  async levelsAt(timeS: number): Promise<DmxLevels> {
    const index = this.#indexAt(timeS);
    return index < 0 ? NO_DMX : levelsAt(await this.#stepsOf(index), timeS);
  }

  /** Those after `fromS` and before `toS`. */
  async *steps(fromS: number, toS: number): AsyncGenerator<DmxStep> {
    for (const index of this.#indexes(fromS, toS)) {
      const endS = Math.min(toS, this.#blocks.at(index + 1)?.startS ?? toS);
      yield* (await this.#stepsOf(index)).filter(({ timeS }) => timeS > fromS && timeS < endS);
    }
  }

  /** All that it takes to know the levels at any time of this span. */
  async *blocks(fromS: number, toS: number): AsyncGenerator<DmxBlock> {
    for (const index of this.#indexes(fromS, toS)) {
      yield { startS: this.#blocks[index].startS, data: await this.#blocks[index].read() };
    }
  }

  *#indexes(fromS: number, toS: number): Generator<number> {
    const last = this.#indexAt(toS);
    for (let index = Math.max(0, this.#indexAt(fromS)); index <= last; index++) yield index;
  }

  #indexAt(timeS: number): number {
    return countUpTo(this.#blocks, timeS, ({ startS }) => startS) - 1;
  }

  async #stepsOf(index: number): Promise<DmxStep[]> {
    if (this.#last?.index !== index) {
      const { startS, read } = this.#blocks[index];
      const { buffer, byteOffset, length } = inflateSync(await read(), { maxOutputLength: BLOCK_LIMITS.bytes * 4 });
      this.unpackedBytes += length;
      this.#last = { index, steps: decodeBlock({ startS, data: new Uint8Array(buffer, byteOffset, length) }) };
    }
    return this.#last.steps;
  }
}
