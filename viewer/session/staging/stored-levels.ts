import type { Api } from "#client/index.ts";
import { type DmxLevels, NO_DMX } from "#contract/stream/dmx-levels.ts";
import { blocksIn, type DmxStep, decodeBlock, levelsAt } from "#formats/dmx/dmx-block.ts";

const WINDOW_S = 4;
const RETRY_AFTER_MS = 3000;

interface Window {
  loading: Promise<DmxStep[][]>;
  blocks?: DmxStep[][];
  failedAtMs?: number;
  cancel: AbortController;
}

/** The levels of a DMX take or of a recording at any time. It holds the few seconds around the last time asked for. */
export class StoredLevels {
  hasFailed = false;
  readonly #api: Pick<Api, "getDmxBlocks">;
  readonly #id: string;
  readonly #windows = new Map<number, Window>();
  #shown = NO_DMX;

  constructor(api: Pick<Api, "getDmxBlocks">, id: string) {
    this.#api = api;
    this.#id = id;
  }

  /** Call it at every frame. While a seek is fetched the last levels stay, and if that fails they are unknown. */
  at(timeS: number): DmxLevels {
    const { blocks, failedAtMs } = this.#windowAt(timeS);
    this.hasFailed = failedAtMs !== undefined;
    if (blocks || this.hasFailed) this.#shown = levelsIn(blocks ?? [], timeS);
    return this.#shown;
  }

  async exactlyAt(timeS: number): Promise<DmxLevels> {
    return levelsIn(await this.#windowAt(timeS).loading, timeS);
  }

  /** For when the take has been replaced, or the recording has grown. */
  forget(): void {
    for (const { cancel } of this.#windows.values()) cancel.abort();
    this.#windows.clear();
  }

  #windowAt(timeS: number): Window {
    const index = Math.floor(Math.max(0, timeS) / WINDOW_S);
    for (const [other, { cancel, failedAtMs = Infinity }] of this.#windows) {
      if (Math.abs(other - index) <= 1 && performance.now() - failedAtMs < RETRY_AFTER_MS) continue;
      cancel.abort();
      this.#windows.delete(other);
    }
    const window = this.#load(index);
    if (window.blocks) this.#load(index + 1);
    return window;
  }

  #load(index: number): Window {
    const known = this.#windows.get(index);
    if (known) return known;
    const cancel = new AbortController();
    const window: Window = { cancel, loading: this.#fetch(index * WINDOW_S, cancel.signal) };
    window.loading.then(
      (blocks) => (window.blocks = blocks),
      () => (window.failedAtMs = performance.now()),
    );
    this.#windows.set(index, window);
    return window;
  }

  async #fetch(fromS: number, signal: AbortSignal): Promise<DmxStep[][]> {
    const answer = await this.#api.getDmxBlocks({
      params: { id: this.#id },
      query: { fromS, durationS: WINDOW_S },
      signal,
    });
    const blocks = Array.from(blocksIn(new Uint8Array(await answer.arrayBuffer())), async ({ startS, data }) => {
      const inflated = new Response(data.slice()).body?.pipeThrough(new DecompressionStream("deflate"));
      return decodeBlock({ startS, data: new Uint8Array(await new Response(inflated).arrayBuffer()) });
    });
    return Promise.all(blocks);
  }
}

function levelsIn(blocks: DmxStep[][], timeS: number): DmxLevels {
  return levelsAt(blocks.findLast(([first]) => first.timeS <= timeS) ?? [], timeS);
}
