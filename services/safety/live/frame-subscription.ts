import type { SwarmFrame } from "#proto";

/** Of a larger swarm, more frames come during one check than a socket holds. */
const MOST_DRONES = 20_000;

/**
 * Hands over frames, but of a very large swarm only one for each check. NATS holds up a publisher for a subscriber that
 * has stopped reading, so listening through a long check would stall the picture.
 */
export class FrameSubscription {
  readonly #subscribe: () => () => void;
  #unsubscribe: (() => void) | undefined;

  /** `take` is told whether this is the last frame until `open` is called. */
  constructor(
    subscribe: (handler: (frame: SwarmFrame) => void) => () => void,
    take: (frame: SwarmFrame, isLast: boolean) => void,
  ) {
    this.#subscribe = () =>
      subscribe((frame) => {
        const isLast = frame.ids.length / Uint16Array.BYTES_PER_ELEMENT > MOST_DRONES;
        if (isLast) this.#close();
        take(frame, isLast);
      });
    this.open();
  }

  open(): void {
    this.#unsubscribe ??= this.#subscribe();
  }

  #close(): void {
    this.#unsubscribe?.();
    this.#unsubscribe = undefined;
  }
}
