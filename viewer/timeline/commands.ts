import type { Station } from "../station.ts";

/** The playhead now. It is derived, so ask at the moment of use. */
export function showTimeS({ playback }: Station): number {
  return playback.timeS();
}

/** Safe to call at every move of the pointer. Asks first if real aircraft would be hidden. */
export function seek({ playback }: Station, timeS: number): void {
  playback.seek(timeS);
}
