import type { Frame } from "#contract/stream/frame.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { InterpolatedSwarm } from "../swarm/interpolated-swarm.ts";
import { arraysIn, blankBuffer, type FrameTransfer } from "./frame-transfer.ts";

/** How a station wants its swarm drawn. */
export interface DrawOptions {
  smoothing: number;
  hideAfterMs: number;
  showLost: boolean;
  /** The time at which sync was stopped, on the gateway's clock. */
  stoppedAtMs: number | undefined;
}

interface Surroundings {
  pageMs(): number;
  gatewayMs(): number;
  deliver(transfer: FrameTransfer): void;
}

export const REVIEW_EVERY_MS = 250;
/** At most this many transfers are in flight, so a blocked page builds no backlog. */
const MOST_BUFFERS = 4;
/** A page that keeps every buffer for longer has hung, and is not just rendering one slow frame. */
const HUNG_AFTER_MS = 4000;

/**
 * The worker's end: updates a swarm and sends it to a `FrameReceiver`, once for each request. Frames hold absolute
 * values, so of those that arrive between two renders only the last is applied.
 */
export class FrameSender {
  drawOptions: DrawOptions = { smoothing: 0, hideAfterMs: Infinity, showLost: false, stoppedAtMs: undefined };
  /** While set, frames are taken but the page is sent nothing, and so keeps what it has. */
  isWithholding = false;
  /** For the programme: stale and lost drones are not drawn, framed or filmed. */
  hidesStale = false;
  readonly #swarm = new InterpolatedSwarm();
  readonly #surroundings: Surroundings;
  readonly #spares = Array.from({ length: MOST_BUFFERS }, blankBuffer);
  #frame: Frame | undefined;
  /** Accumulated over the frames since the last applied one, and since the last transfer. */
  readonly #unapplied = { count: 0, cut: false, idsChanged: false };
  readonly #unsent = { count: 0, cut: false, idsChanged: false };
  #isAsked = true;
  #sentAtMs = 0;

  constructor(surroundings: Surroundings) {
    this.#surroundings = surroundings;
  }

  get isPageHung(): boolean {
    return this.#spares.length === 0 && this.#surroundings.pageMs() - this.#sentAtMs > HUNG_AFTER_MS;
  }

  take(frame: Frame): void {
    this.#frame = frame;
    for (const sum of [this.#unapplied, this.#unsent]) {
      sum.count++;
      sum.cut ||= frame.cut;
      sum.idsChanged ||= frame.idsChanged;
    }
    if (this.#isAsked) this.#send();
  }

  /** The page requests the next update, and returns these buffers. */
  ask(buffers: ArrayBuffer[]): void {
    this.#spares.push(...buffers);
    this.#isAsked = true;
    this.#send();
  }

  setLost(lostIds: Uint16Array, positionsCm: Float32Array, heardAtMs: Float64Array): void {
    this.#apply();
    this.#swarm.setLost(lostIds, positionsCm, heardAtMs);
  }

  /**
   * Marks drones by their ages. It also sends without a request, so that a page busy with a slow frame finds fresh
   * data.
   */
  review(): void {
    this.#apply();
    this.#mark();
    this.#send();
  }

  #apply(): void {
    const { count, cut, idsChanged } = this.#unapplied;
    if (!this.#frame || count === 0) return;
    Object.assign(this.#unapplied, { count: 0, cut: false, idsChanged: false });
    this.#swarm.apply({ ...this.#frame, cut, idsChanged }, this.#surroundings.pageMs(), this.drawOptions.smoothing);
    if (cut || idsChanged) this.#mark();
  }

  #mark(): void {
    const { stoppedAtMs, hideAfterMs, showLost } = this.drawOptions;
    this.#swarm.review(stoppedAtMs ?? this.#surroundings.gatewayMs(), hideAfterMs, showLost, this.hidesStale);
  }

  #send(): void {
    if (this.isWithholding) return;
    const swarm = this.#swarm;
    const { count: frameCount, cut, idsChanged } = this.#unsent;
    const buffer = frameCount > 0 || Object.values(swarm.changed).includes(true) ? this.#spares.pop() : undefined;
    if (!buffer) return;
    this.#apply();
    this.#fill(buffer);
    this.#isAsked = false;
    this.#sentAtMs = this.#surroundings.pageMs();
    Object.assign(this.#unsent, { count: 0, cut: false, idsChanged: false });
    const latest = this.#frame;
    const frame = latest && { count: latest.count, feeds: latest.feeds, timeMs: latest.timeMs, cut, idsChanged };
    this.#surroundings.deliver({ buffer, swarm: swarm.takeFacts(), frame, frameCount });
  }

  #fill(buffer: ArrayBuffer): void {
    const into = arraysIn(buffer);
    const { arrays, count, idLimit } = this.#swarm;
    for (const name of ["tweens", "colors", "marks", "ids"] as const) copyRows(arrays[name], into.swarm[name], count);
    for (const name of ["placeOfId", "placedAtMsOfId", "intervalMsOfId"] as const) {
      copyRows(arrays[name], into.swarm[name], idLimit);
    }
    if (!this.#frame) return;
    for (const name of ["ids", "positionsCm", "colors", "placedAtMs", "heardAtMs"] as const) {
      copyRows(this.#frame[name], into.frame[name], this.#frame.count);
    }
  }
}

type Column = Uint8Array | Uint16Array | Int32Array | Float32Array | Float64Array;

function copyRows(from: Column, to: Column, rows: number): void {
  to.set(from.subarray(0, (rows * to.length) / MAX_DRONES));
}
