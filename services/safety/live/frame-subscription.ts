import type { SwarmFrame } from "#proto";

/** Above this, the frames that arrive during one check overflow the socket buffer. */
const MOST_DRONES = 20_000;

/**
 * A subscription to frames that, for a very large swarm, closes after each frame until the check is done. Staying
 * subscribed through a long check would have NATS queue and deliver megabytes of frames that are never checked.
 * `take` is told whether this is the last frame until the returned function is called, which subscribes again.
 */
export function subscribeToFrames(
  subscribe: (handler: (frame: SwarmFrame) => void) => () => void,
  take: (frame: SwarmFrame, isLast: boolean) => void,
): () => void {
  let unsubscribe: (() => void) | undefined;
  const open = (): void => {
    unsubscribe ??= subscribe((frame) => {
      const isLast = frame.ids.length / Uint16Array.BYTES_PER_ELEMENT > MOST_DRONES;
      if (isLast) {
        unsubscribe?.();
        unsubscribe = undefined;
      }
      take(frame, isLast);
    });
  };
  open();
  return open;
}
