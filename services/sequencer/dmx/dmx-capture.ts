import { appendFile } from "node:fs/promises";
import { promisify } from "node:util";
import { deflate } from "node:zlib";
import { DMX_TAKE_LIMITS } from "#contract/limits/dmx-take-limits.ts";
import { nowMs } from "#core/time/clock.ts";
import { Mutex } from "#core/time/mutex.ts";
import { type DmxBlock, framed } from "#formats/dmx/dmx-block.ts";
import { DEFLATE } from "#formats/dmx/dmx-reader.ts";
import { type Pass, passesToShow } from "#formats/dmx-take/passes.ts";
import { TAKE_SIGNATURE } from "#formats/dmx-take/take-file.ts";
import { type LightingEntry, markOf } from "#formats/recording/lighting.ts";
import type { ClockMark } from "#model/shows/clock-marks.ts";
import type { LightingMonitor } from "../recorder/lighting-monitor.ts";

/** It ends at this share of a take's limits, since the take is packed anew. */
const FULL_SHARE = 0.95;
/** Of blocks that wait for a slow disk. */
const MOST_WAITING_BYTES = 64 * 2 ** 20;

/** Writes what the desks send while one show plays, on its own clock, and notes where the show's clock was. */
export class DmxCapture {
  readonly showId: string;
  readonly path: string;
  sizeBytes = 0;
  readonly #monitor: LightingMonitor;
  readonly #onCannotGoOn: () => void;
  readonly #startMs = nowMs();
  readonly #marks: ClockMark[] = [];
  readonly #writes = new Mutex();
  readonly #unfollow: () => void;
  /** The last block of a time when the show did not play. It holds the levels with which the next pass begins. */
  #standing: DmxBlock | undefined;
  #hasPlayed = false;
  #unpackedBytes = 0;
  #waitingBytes = 0;
  #endS: number | undefined;
  /** Where a write failed. The file is whole up to `sizeBytes`. */
  #lostFromS = Infinity;

  /** `path` is a new file. `onCannotGoOn` is called when the capture is full, or the disk fails or falls behind. */
  constructor(showId: string, path: string, monitor: LightingMonitor, onCannotGoOn: () => void) {
    this.showId = showId;
    this.path = path;
    this.#monitor = monitor;
    this.#onCannotGoOn = onCannotGoOn;
    this.#append(0, async () => TAKE_SIGNATURE);
    this.#unfollow = monitor.follow(
      (localMs) => localMs,
      (entry) => this.#take(entry),
    );
  }

  /** Stops listening, and resolves once all is written. It may be called again. */
  async end(): Promise<Pass[]> {
    if (this.#endS === undefined) {
      this.#endS = this.#timeSOf(nowMs());
      this.#monitor.flush();
      this.#unfollow();
    }
    await this.#writes.run(() => {});
    return passesToShow(this.#marks, Math.min(this.#endS, this.#lostFromS));
  }

  #take(entry: LightingEntry): void {
    const atS = this.#timeSOf(entry.atMs);
    if (entry.kind === "showClock") this.#marks.push(markOf(entry.clock, this.showId, atS));
    const isPlaying = (this.#marks.at(-1)?.rate ?? 0) > 0;
    this.#hasPlayed ||= isPlaying;
    if (entry.kind === "dmx") this.#standing = { startS: atS, data: entry.data };
    if (!this.#standing || !this.#hasPlayed) return;
    this.#write(this.#standing);
    this.#standing = undefined;
    // The block that is open now may hold the end of a pass.
    if (entry.kind === "dmx") this.#hasPlayed = isPlaying;
  }

  #write({ startS, data }: DmxBlock): void {
    this.#unpackedBytes += data.length;
    this.#waitingBytes += data.length;
    this.#append(startS, async () => {
      this.#waitingBytes -= data.length;
      return framed({ startS, data: await promisify(deflate)(data, DEFLATE) });
    });
    const share = Math.max(this.sizeBytes / DMX_TAKE_LIMITS.bytes, this.#unpackedBytes / DMX_TAKE_LIMITS.unpackedBytes);
    if (share > FULL_SHARE || this.#waitingBytes > MOST_WAITING_BYTES) queueMicrotask(this.#onCannotGoOn);
  }

  #append(startS: number, bytesOf: () => Promise<Uint8Array>): void {
    void this.#writes.run(async () => {
      if (this.#lostFromS < Infinity) return;
      try {
        const bytes = await bytesOf();
        await appendFile(this.path, bytes);
        this.sizeBytes += bytes.length;
      } catch {
        this.#lostFromS = startS;
        this.#onCannotGoOn();
      }
    });
  }

  #timeSOf(localMs: number): number {
    return (localMs - this.#startMs) / 1000;
  }
}
