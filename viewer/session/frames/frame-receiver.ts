import type { Frame } from "#contract/stream/frame.ts";
import { emptyBox, ShownSwarm, type SwarmFacts } from "../swarm/shown-swarm.ts";
import { arraysIn, blankBuffer, type FrameTransfer } from "./frame-transfer.ts";

const ALL_CHANGED = { tweens: true, colors: true, marks: true };

export function emptySwarm(): ShownSwarm {
  return new ShownSwarm(arraysIn(blankBuffer()).swarm);
}

/** The page's end of a `FrameSender`. */
export class FrameReceiver {
  #buffer = blankBuffer();
  readonly swarm = new ShownSwarm(arraysIn(this.#buffer).swarm);
  /** Its arrays go back to the worker after the next transfer, so never store one. */
  frame: Frame | undefined;
  readonly #used: ArrayBuffer[] = [];
  #facts: SwarmFacts = { ...this.swarm, boxM: emptyBox() };
  #shown: { swarm: ShownSwarm; onFrame: ((frame: Frame) => void) | undefined } | undefined;

  open({ buffer, swarm, frame }: FrameTransfer): void {
    const arrays = arraysIn(buffer);
    this.#used.push(this.#buffer);
    this.#buffer = buffer;
    this.#facts = swarm;
    this.swarm.adopt(arrays.swarm, swarm);
    this.#shown?.swarm.adopt(arrays.swarm, swarm);
    this.frame = frame && Object.assign(frame, arrays.frame);
  }

  /** Call it for a transfer with a new frame, once all that came with that has been applied. */
  announce(): void {
    if (this.frame) this.#shown?.onFrame?.(this.frame);
  }

  /** Keeps another swarm equal to its own, starting with a cut, until the returned function is called. */
  showIn(swarm: ShownSwarm, onFrame?: (frame: Frame) => void): () => void {
    this.#shown = { swarm, onFrame };
    swarm.adopt(this.swarm.arrays, { ...this.#facts, changed: ALL_CHANGED });
    if (this.frame) onFrame?.({ ...this.frame, cut: true, idsChanged: true });
    return () => (this.#shown = undefined);
  }

  /** The buffers to return with the next request. Empty while a request is pending. */
  takeUsed(): ArrayBuffer[] {
    return this.#used.splice(0);
  }
}
