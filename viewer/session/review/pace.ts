/**
 * The least time from one moment to the next. It is longer after a seek that fetched part of the file, so that
 * scrubbing leaves the gateway and the network to the live frames.
 */
export const PACE_MS = { playing: 33, seeking: 150 };
