// A show of curves on its way to another thread. Posting the show itself would copy all its keys in one go.
import { setImmediate as nextTurn } from "node:timers/promises";
import { blocksOf, sectionsIn } from "#model/curves/pack-block.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";

export interface ShowParcel extends Omit<CurveShow, "tracks"> {
  /** The sections of each track. */
  tracks: ArrayBuffer[][];
}

/** A frame that is due gets its turn after each block. */
export async function parcelOf(show: CurveShow, signal: AbortSignal): Promise<ShowParcel> {
  const tracks: ArrayBuffer[][] = [];
  for (const { sections } of show.tracks) {
    const blocks: ArrayBuffer[] = [];
    for (const block of blocksOf(sections)) blocks.push(await nextTurn(block, { signal }));
    tracks.push(blocks);
  }
  return { ...show, tracks };
}

export function showIn(parcel: ShowParcel): CurveShow {
  return { ...parcel, tracks: parcel.tracks.map((blocks) => ({ name: "", sections: blocks.flatMap(sectionsIn) })) };
}
