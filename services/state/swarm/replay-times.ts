import { rowOf } from "#contract/stream/attitudes.ts";
import { isStale, POSITION_STALE_MS } from "#contract/stream/frame.ts";
import { columnOf, MAX_DRONES } from "#core/drones/columns.ts";
import type { Replay } from "#proto";
import type { FeedState } from "./feeds.ts";

/**
 * In slow motion, the age of a fresh position is capped at this, so that it does not turn stale before the next frame.
 */
const FRESH_MS = POSITION_STALE_MS - 500;

/** One frame of a replay, on our clock. */
export interface ReplayedFrame {
  feeds: FeedState["timing"][];
  /** Unset unless the drone was lost. */
  lostAtCm(id: number): Float32Array | undefined;
  isColorless(id: number): boolean;
  placedAtMs(id: number, row: number): number;
  heardAtMs(id: number, row: number): number;
}

/**
 * Puts a recording's times on our clock. While it plays, a sample keeps the time that it was given, so it grows old as
 * a live one does, and safety sees no update. While it is paused, each keeps the age that it had.
 */
export class ReplayTimes {
  /** By id: the show time of its position, and our time for that. */
  readonly #showMs = new Float64Array(MAX_DRONES).fill(Number.NaN);
  readonly #ownMs = new Float64Array(MAX_DRONES);
  #rate = 0;

  forget(id: number): void {
    this.#showMs[id] = Number.NaN;
  }

  /** Throws, and changes nothing, if its columns disagree. */
  of(replay: Replay, { rows, isCut, atMs }: { rows: number; isCut: boolean; atMs: number }): ReplayedFrame {
    const { timeMs, rate } = replay;
    const placed = columnOf(Int32Array, replay.placedAtMs, rows);
    const heard = columnOf(Int32Array, replay.heardAtMs, rows);
    const lostIds = columnOf(Uint16Array, replay.lostIds);
    const lostCm = columnOf(Float32Array, replay.lostPositionsCm, lostIds.length * 3);
    const lostPlaces = new Map(Array.from(lostIds, (id, place) => [id, place]));
    const colorlessIds = columnOf(Uint16Array, replay.colorlessIds);
    const [showMs, ownMs] = [this.#showMs, this.#ownMs];
    const isAfresh = isCut || rate === 0 || rate !== this.#rate;
    this.#rate = rate;

    const placedAtMs = (id: number, row: number): number => {
      const ageMs = Math.max(0, timeMs - placed[row]);
      const isFresh = ageMs <= POSITION_STALE_MS;
      if (isAfresh || placed[row] !== showMs[id]) {
        // Safety derives speeds from these times, so a fresh sample's age is scaled by the playback rate.
        ownMs[id] = atMs - (isFresh && rate > 0 ? Math.min(ageMs / rate, Math.max(ageMs, FRESH_MS)) : ageMs);
        showMs[id] = placed[row];
      } else if (rate < 1 && isFresh) ownMs[id] = Math.max(ownMs[id], atMs - Math.max(ageMs, FRESH_MS));
      return ownMs[id];
    };
    return {
      placedAtMs,
      heardAtMs: (id, row) =>
        heard[row] === placed[row] ? placedAtMs(id, row) : atMs - Math.max(0, timeMs - heard[row]),
      isColorless: (id) => rowOf(id, colorlessIds) >= 0,
      lostAtCm(id) {
        const place = lostPlaces.size > 0 ? lostPlaces.get(id) : undefined;
        return place === undefined ? undefined : lostCm.subarray(place * 3, place * 3 + 3);
      },
      feeds: replay.feeds.map(({ sampledAtMs, intervalMs }) => {
        const ageMs = Math.max(0, timeMs - sampledAtMs);
        // A station ages a feed in real time, so in slow motion a fresh feed would wrongly turn stale.
        const isKeptFresh = rate < 1 && !isStale({ mode: "playback", sampledAtMs, intervalMs }, timeMs);
        return { sampledAtMs: atMs - (isKeptFresh ? Math.min(ageMs, intervalMs) : ageMs), intervalMs };
      }),
    };
  }
}
