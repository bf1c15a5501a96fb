import { signal } from "@preact/signals";
import { looksLikeTrack, TRACK_HEAD_BYTES } from "../../lib/tracks/looks-like-track.ts";

/** The file that the dialog is open for. */
export const chosenTrack = signal<{ file: File; key: number } | undefined>();

export function openTrack(file: File): void {
  chosenTrack.value = { file, key: (chosenTrack.peek()?.key ?? 0) + 1 };
}

export async function isTrack(file: File): Promise<boolean> {
  // A KMZ may begin with its pictures.
  if (/\.kmz$/i.test(file.name)) return true;
  return looksLikeTrack(new Uint8Array(await file.slice(0, TRACK_HEAD_BYTES).arrayBuffer()));
}
