import { silence } from "#formats/dmx/dmx-block.ts";
import { GapCause } from "#proto";
import type { Entry } from "./write-session.ts";

/** About 8 s of 10,000 drones, or over 1 s of 65,536. */
const MOST_BYTES = 64 * 2 ** 20;
/** A frame's fixed overhead, so that the number of small frames is bounded too. */
const FRAME_BYTES = 4096;
const DRONE_BYTES = 26;
/** DMX has room of its own, so that it never takes a frame's. */
const MOST_DMX_BYTES = 16 * 2 ** 20;

/** Bounds the frames that wait for the writer. Those that do not fit become a gap. */
export class Backlog {
  readonly #send: (entry: Entry) => Promise<void>;

  #ready: Promise<void> | undefined;
  #bytes = 0;
  #dropped = 0;
  #dmxBytes = 0;

  /** `send` resolves once the writer is done with the entry, and never rejects. */
  constructor(send: (entry: Entry) => Promise<void>) {
    this.#send = (entry) => (this.#ready ? this.#ready.then(() => send(entry)) : send(entry));
  }

  /** Holds back what is offered until `earlier` entries have been written. */
  waitFor(earlier: Promise<void>): void {
    this.#ready = earlier;
  }

  offer(entry: Entry): void {
    if (entry.kind === "dmx") {
      this.#offerDmx(entry);
      return;
    }
    const bytes = bytesOf(entry);
    if (this.#bytes + bytes > MOST_BYTES) {
      this.#dropped++;
      return;
    }
    if (entry.kind === "frame") this.markDropped();
    this.#bytes += bytes;
    void this.#send(entry).then(() => (this.#bytes -= bytes));
  }

  markDropped(): void {
    if (this.#dropped > 0)
      void this.#send({ kind: "gap", gap: { cause: GapCause.DISK_TOO_SLOW, frames: this.#dropped } });
    this.#dropped = 0;
  }

  /** Levels that do not fit become unknown, or the last that did would pass for them. */
  #offerDmx(entry: Extract<Entry, { kind: "dmx" }>): void {
    const data = this.#dmxBytes + entry.data.length > MOST_DMX_BYTES ? silence() : entry.data;
    this.#dmxBytes += data.length;
    void this.#send({ ...entry, data }).then(() => (this.#dmxBytes -= data.length));
  }
}

/** What is small and rare counts as nothing, and so is never dropped. */
function bytesOf(entry: Entry): number {
  if (entry.kind === "frame") return FRAME_BYTES + entry.frame.ids.length * DRONE_BYTES;
  return entry.kind === "aircraft" || entry.kind === "aircraftChanges" ? entry.bytes : 0;
}
