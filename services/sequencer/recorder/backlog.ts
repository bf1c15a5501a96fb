import { GapCause } from "#proto";
import type { Captured } from "./frame-capture.ts";

/** About 8 s of 10,000 drones, or over 1 s of 65,536. */
const MOST_BYTES = 64 * 2 ** 20;
/** A frame's fixed overhead, so that the number of small frames is bounded too. */
const FRAME_BYTES = 4096;
const DRONE_BYTES = 26;

/** Bounds the frames that wait for the writer. Those that do not fit become a gap. */
export class Backlog {
  readonly #send: (captured: Captured) => void;
  readonly #waitingBytes: number[] = [];
  #bytes = 0;
  #dropped = 0;

  constructor(send: (captured: Captured) => void) {
    this.#send = send;
  }

  offer(captured: Captured): void {
    if (captured.kind === "frame") {
      const bytes = FRAME_BYTES + captured.frame.ids.length * DRONE_BYTES;
      if (this.#bytes + bytes > MOST_BYTES) {
        this.#dropped++;
        return;
      }
      this.markDropped();
      this.#waitingBytes.push(bytes);
      this.#bytes += bytes;
    }
    this.#send(captured);
  }

  /** The writer is done with the oldest frame. */
  taken(): void {
    this.#bytes -= this.#waitingBytes.shift() ?? 0;
  }

  markDropped(): void {
    if (this.#dropped > 0) this.#send({ kind: "gap", gap: { cause: GapCause.DISK_TOO_SLOW, frames: this.#dropped } });
    this.#dropped = 0;
  }
}
