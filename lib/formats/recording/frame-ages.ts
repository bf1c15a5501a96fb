import { create } from "@bufbuild/protobuf";
import { columnOf, MAX_DRONES } from "#core/drones/columns.ts";
import type { RecordedAges } from "#model/swarm/player.ts";
import { type RecordedFrame, type Roster, RosterSchema } from "#proto";
import { parseRoster } from "./roster-codec.ts";
import { SampleTimeDecoder } from "./sample-times.ts";

/** Of a file that holds no feeds, such as an imported log. Aircraft report at least this often. */
const ASSUMED_INTERVAL_MS = 1000;

/** Works out how old each drone's data is in the frame that a player holds. */
export class FrameAges {
  readonly #rowOf = new Int32Array(MAX_DRONES).fill(-1);
  readonly #isThere: Uint8Array;
  readonly #placedAtMs: Int32Array;
  readonly #heardAtMs: Int32Array;
  readonly #sampleTimes: SampleTimeDecoder;
  readonly #startNs: bigint;
  #known: { encoded: Uint8Array | undefined; roster: Roster; aircraft: RecordedAges["aircraft"] } = {
    encoded: undefined,
    roster: create(RosterSchema),
    aircraft: undefined,
  };
  #latest: { ids: Uint16Array; frame: RecordedFrame; timeMs: number; sampledAtS: Float64Array } | undefined;

  /** `allIds` are the player's, and `startNs` is the log time of its time 0. */
  constructor(allIds: Uint16Array, startNs: bigint) {
    for (const [row, id] of allIds.entries()) this.#rowOf[id] = row;
    this.#isThere = new Uint8Array(allIds.length);
    this.#placedAtMs = new Int32Array(allIds.length);
    this.#heardAtMs = new Int32Array(allIds.length);
    this.#sampleTimes = new SampleTimeDecoder(startNs);
    this.#startNs = startNs;
  }

  /** Takes a keyframe, or the frame after the one it took last. Returns when each position was sampled. */
  decode(ids: Uint16Array, frame: RecordedFrame, logTimeNs: bigint): Float64Array {
    const sampledAtS = this.#sampleTimes.decode(ids, frame.sampleTimes, logTimeNs);
    this.#latest = { ids, frame, sampledAtS, timeMs: Number(logTimeNs - this.#startNs) / 1e6 };
    return sampledAtS;
  }

  /** `encoded` is the roster that was in force. The result is good until the next call. */
  read(encoded: Uint8Array | undefined): RecordedAges | undefined {
    if (!this.#latest) return undefined;
    const { ids, frame, timeMs, sampledAtS } = this.#latest;
    const [rowOf, placedAtMs, heardAtMs] = [this.#rowOf, this.#placedAtMs, this.#heardAtMs];
    this.#isThere.fill(0);
    let newestMs = Number.NEGATIVE_INFINITY;
    for (let place = 0; place < ids.length; place++) {
      const row = rowOf[ids[place]];
      const sampledAtMs = Math.round(sampledAtS[place] * 1000);
      placedAtMs[row] = heardAtMs[row] = sampledAtMs;
      this.#isThere[row] = 1;
      if (sampledAtMs > newestMs) newestMs = sampledAtMs;
    }
    for (const [at, id] of frame.heardIds.entries()) heardAtMs[rowOf[id]] = timeMs - frame.heardAgesMs[at];
    if (encoded !== this.#known.encoded) {
      const roster = parseRoster(encoded ?? new Uint8Array());
      const { aircraftIds, armed, gpsFixes, heightErrorsCm } = roster;
      const aircraft = aircraftIds.length > 0 ? { aircraftIds, armed, gpsFixes, heightErrorsCm } : undefined;
      this.#known = { encoded, roster, aircraft };
    }
    const lost = this.#lostIn(this.#known.roster, frame.clockOffsetMs);
    for (const id of lost.lostIds) newestMs = Math.max(newestMs, heardAtMs[rowOf[id]]);

    const feeds = frame.feeds.map(({ ageMs, intervalMs }) => ({ sampledAtMs: timeMs - ageMs, intervalMs }));
    if (feeds.length === 0) {
      feeds.push({ sampledAtMs: Number.isFinite(newestMs) ? newestMs : timeMs, intervalMs: ASSUMED_INTERVAL_MS });
    }
    const colorlessIds = columnOf(Uint16Array, this.#known.roster.colorlessIds);
    return { placedAtMs, heardAtMs, feeds, colorlessIds, aircraft: this.#known.aircraft, ...lost };
  }

  #lostIn(roster: Roster, clockOffsetMs: number): Pick<RecordedAges, "lostIds" | "lostPositionsCm"> {
    const ids = columnOf(Uint16Array, roster.lostIds);
    const positionsCm = columnOf(Float32Array, roster.lostPositionsCm);
    const heardAtMs = columnOf(Float64Array, roster.lostHeardAtMs);
    const startMs = Number(this.#startNs / 1000n) / 1000;
    // A roster comes a little after its frame, so it may still list a drone that is back.
    const places = [...ids.keys()].filter((place) => this.#isThere[this.#rowOf[ids[place]]] === 0);
    const lostPositionsCm = new Float32Array(places.length * 3).fill(Number.NaN);
    for (const [at, place] of places.entries()) {
      const row = this.#rowOf[ids[place]];
      this.#placedAtMs[row] = this.#heardAtMs[row] = heardAtMs[place] + clockOffsetMs - startMs;
      lostPositionsCm.set(positionsCm.subarray(place * 3, place * 3 + 3), at * 3);
    }
    return { lostIds: Uint16Array.from(places, (place) => ids[place]), lostPositionsCm };
  }
}
