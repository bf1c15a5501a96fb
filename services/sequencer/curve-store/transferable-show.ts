// A show as transferable blocks, for a worker thread. Cloning the show itself would block the event loop.
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { blocksOf, sectionsIn } from "#model/curves/pack-block.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";

export interface TransferableShow extends Omit<CurveShow, "tracks"> {
  /** The sections of each track. */
  tracks: ArrayBuffer[][];
}

/** Yields to the event loop after each block, so that playback is not delayed. */
export async function toTransferable(show: CurveShow, signal?: AbortSignal): Promise<TransferableShow> {
  const tracks: ArrayBuffer[][] = [];
  for (const { sections } of show.tracks) {
    const blocks: ArrayBuffer[] = [];
    for (const block of blocksOf(sections)) blocks.push(await yieldToEventLoop(block, { signal }));
    tracks.push(blocks);
  }
  return { ...show, tracks };
}

export function fromTransferable(transferable: TransferableShow): CurveShow {
  return {
    ...transferable,
    tracks: transferable.tracks.map((blocks) => ({ name: "", sections: blocks.flatMap(sectionsIn) })),
  };
}
