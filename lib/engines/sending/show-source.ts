/** A show that can say where every drone is at any moment. */
export interface ShowSource {
  ids: Uint16Array;
  durationS: number;
  /**
   * Fills in the swarm at `timeS`, from 0 to `durationS`, in the order of `ids`: north, east and up for each drone,
   * and red, green, blue and brightness.
   */
  sample(timeS: number, positionsM: Float32Array, colors: Uint8Array): void;
}
