// A show of curves on its way to another thread. Posting the show itself would copy all its keys in one go.
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { blocksOf, sectionsIn } from "#model/curves/pack-block.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";

export interface TransferableShow extends Omit<CurveShow, "tracks"> {
  /** The sections of each track. */
  tracks: ArrayBuffer[][];
}

/** A frame that is due gets its turn after each block. */
export async function toTransferable(show: CurveShow, signal: AbortSignal): Promise<TransferableShow> {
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
