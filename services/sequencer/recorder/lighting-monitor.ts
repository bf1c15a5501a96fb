import { isDeepStrictEqual } from "node:util";
import type { VenueRig } from "#contract/api/venue-schemas.ts";
import { type DmxLevels, NO_DMX } from "#contract/stream/dmx-levels.ts";
import { nowMs } from "#core/time/clock.ts";
import { BLOCK_LIMITS, DmxBlockEncoder } from "#formats/dmx/dmx-block.ts";
import type { LightingEntry, ShowClockMark } from "#formats/recording/lighting.ts";

/** A new mark is needed when the show's clock drifts this far from the last one's prediction: about one DMX frame. */
const TOLERANCE_S = 0.02;

interface Follower {
  encoder: DmxBlockEncoder;
  update(): void;
}

/** Tracks the desks' levels, the rig and the show's clock, for recordings and for the capture of a DMX take. */
export class LightingMonitor {
  levels = NO_DMX;
  readonly #followers = new Set<Follower>();
  #rig: VenueRig | null | undefined;
  #clock: { mark: ShowClockMark; atMs: number } | undefined;

  setLevels(levels: DmxLevels): void {
    this.levels = levels;
    this.#emit();
  }

  setRig(rig: VenueRig | null): void {
    if (isDeepStrictEqual(rig, this.#rig)) return;
    this.#rig = rig;
    this.#emit();
  }

  /** Call it with every reading. */
  setShowClock(mark: ShowClockMark, atMs: number): void {
    const last = this.#clock;
    if (last?.mark.showId === mark.showId && last.mark.rate === mark.rate) {
      const expectedS = (last.mark.timeS ?? -1) + ((atMs - last.atMs) / 1000) * mark.rate;
      if (Math.abs((mark.timeS ?? -1) - expectedS) <= TOLERANCE_S) return;
    }
    this.#clock = { mark, atMs };
    this.#emit();
  }

  /**
   * Emits what stands, then each change: levels come up to a second late, and the show's clock only once a desk is heard.
   * `logTimeOf` converts from the local clock, and gives 0 while it cannot. Returns the function that unsubscribes.
   */
  follow(logTimeOf: (localMs: number) => number, take: (entry: LightingEntry) => void): () => void {
    const sent: { rig?: VenueRig | null; clock?: object } = {};
    let isHeard = false;
    const encoder = new DmxBlockEncoder(({ startS, data }) =>
      take({ kind: "dmx", atMs: logTimeOf(startS * 1000), data }),
    );
    const update = (): void => {
      const [rig, clock, atMs] = [this.#rig, this.#clock, logTimeOf(nowMs())];
      isHeard ||= this.levels.size > 0;
      encoder.add(nowMs() / 1000, this.levels);
      if (rig !== undefined && rig !== sent.rig) {
        sent.rig = rig;
        take({ kind: "rig", atMs, rig });
      }
      if (isHeard && atMs !== 0 && clock && clock !== sent.clock) {
        sent.clock = clock;
        take({ kind: "showClock", atMs: logTimeOf(clock.atMs), clock: clock.mark });
      }
    };
    const follower = { encoder, update };
    const ticker = setInterval(() => encoder.flush(), BLOCK_LIMITS.spanS * 1000).unref();
    this.#followers.add(follower);
    update();
    return () => {
      clearInterval(ticker);
      this.#followers.delete(follower);
    };
  }

  /** Gives every follower all that has been heard so far. */
  flush(): void {
    this.#emit();
    for (const { encoder } of this.#followers) encoder.flush();
  }

  #emit(): void {
    for (const { update } of this.#followers) update();
  }
}
