/**
 * The API addresses a track by its index, which other users can shift. The name verifies that it is still the same
 * track.
 */
export interface TrackRef {
  index: number;
  name: string;
}

/** Its present index. Undefined if it has been removed or renamed. */
export function findTrack(tracks: readonly { name: string }[], { index, name }: TrackRef): number | undefined {
  const namesakes = tracks.flatMap((track, at) => (track.name === name ? [at] : []));
  return namesakes.length === 1 ? namesakes[0] : namesakes.find((at) => at === index);
}
