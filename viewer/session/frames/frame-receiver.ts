import type { Frame } from "#contract/stream/frame.ts";
import { ShownSwarm } from "../swarm/shown-swarm.ts";
import { arraysIn, blankBuffer, type FrameTransfer } from "./frame-transfer.ts";

/** The page's end of a `FrameSender`. */
export class FrameReceiver {
  #buffer = blankBuffer();
  readonly swarm = new ShownSwarm(arraysIn(this.#buffer).swarm);
  /** Its arrays go back to the worker after the next transfer, so never store one. */
  frame: Frame | undefined;
  readonly #used: ArrayBuffer[] = [];

  open({ buffer, swarm, frame }: FrameTransfer): void {
    const arrays = arraysIn(buffer);
    this.#used.push(this.#buffer);
    this.#buffer = buffer;
    this.swarm.adopt(arrays.swarm, swarm);
    this.frame = frame && Object.assign(frame, arrays.frame);
  }

  /** The buffers to return with the next request. Empty while a request is pending. */
  takeUsed(): ArrayBuffer[] {
    return this.#used.splice(0);
  }
}
