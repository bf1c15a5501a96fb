import { type FileHandle, open } from "node:fs/promises";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { RequestFailure } from "#core/errors/request-failure.ts";
import { countUpTo } from "#core/time/count-up-to.ts";
import type { Player, Poses } from "#model/swarm/player.ts";
import { framesIn, type Message, messagesIn, parseFrame, type Unpack } from "./chunk.ts";
import { unpackChunk } from "./compression.ts";
import { CHANNELS, durationSOf, type RecordingIndex, timeSOf, unreadable } from "./format.ts";
import { FrameAges } from "./frame-ages.ts";
import { FrameDecoder } from "./frame-codec.ts";
import { readIndex } from "./read-index.ts";
import { readChunk } from "./recording-file.ts";

/** Frames lie on whole microseconds. This absorbs the rounding in a time that was worked out from one. */
const SLACK_S = 1e-7;
/** A seek yields to the event loop this often. */
const LONGEST_TURN_MS = 4;

interface LoadedChunk {
  timesS: number[];
  frames: Message[];
  rosters: Message[];
}

/**
 * Plays a recording straight from disk, with two chunks in memory. A thread that must keep time passes an `unpack`
 * that works elsewhere. A file that cannot be read is a `RequestFailure` that names it.
 */
export async function openRecording(path: string, unpack: Unpack = unpackChunk): Promise<Player> {
  let file: FileHandle | undefined;
  try {
    file = await open(path, "r");
    return new RecordingPlayer(path, file, await readIndex(file), unpack);
  } catch (error) {
    await file?.close();
    throw unreadable(path, error);
  }
}

class RecordingPlayer implements Player {
  readonly ids: Uint16Array;
  readonly durationS: number;
  readonly #path: string;
  readonly #file: FileHandle;
  readonly #index: RecordingIndex;
  readonly #unpack: Unpack;
  readonly #startsS: number[];
  readonly #poses: Poses;
  readonly #decoder = new FrameDecoder();
  readonly #ages: FrameAges;
  /** The last roster of an earlier chunk, which holds until the next. */
  #carried: { chunk: number; roster: Message | undefined } | undefined;
  readonly #loaded = new Map<number, Promise<LoadedChunk>>();
  /** The frame that the decoder holds. */
  #decoded = { chunk: -1, frame: -1 };

  constructor(path: string, file: FileHandle, index: RecordingIndex, unpack: Unpack) {
    const { ids, hasAttitudes } = index.contents;
    this.ids = ids;
    this.durationS = durationSOf(index);
    this.#path = path;
    this.#file = file;
    this.#index = index;
    this.#unpack = unpack;
    this.#startsS = index.chunks.map(({ messageStartTime }) => timeSOf(index, messageStartTime));
    this.#ages = new FrameAges(ids, index.chunks.at(0)?.messageStartTime ?? 0n);
    this.#poses = {
      positionsCm: new Float32Array(ids.length * 3).fill(Number.NaN),
      attitudesDeg: new Float32Array(hasAttitudes ? ids.length * 3 : 0),
      colors: new Uint8Array(ids.length * 4),
    };
  }

  /** The last frame at or before this time; before 0, the first. */
  async sample(timeS: number): Promise<Poses> {
    if (this.#startsS.length === 0) return this.#poses;
    const untilS = Math.max(0, timeS) + SLACK_S;
    const chunk = lastAtOrBefore(this.#startsS, untilS);
    try {
      const { timesS, frames, rosters } = await this.#moveTo(chunk);
      const frame = Math.max(0, lastAtOrBefore(timesS, untilS));
      await this.#decodeUpTo(chunk, frames, frame);
      const own = rosters.findLast(({ logTime }) => logTime <= frames[frame].logTime);
      this.#poses.ages = this.#ages.read((own ?? (await this.#rosterBefore(chunk)))?.data);
      if (own) this.#carried = { chunk, roster: rosters.at(-1) };
    } catch (error) {
      throw this.#damaged(chunk, error);
    }
    // Prefetched last, so that a seek does not wait for it. A failure is reported when the chunk is needed.
    if (chunk + 1 < this.#startsS.length) this.#load(chunk + 1).catch(() => {});
    this.#decoder.pose(this.ids, this.#poses);
    return this.#poses;
  }

  async frameBeside(timeS: number, direction: 1 | -1): Promise<number | undefined> {
    const edgeS = timeS + direction * SLACK_S;
    const chunk = lastAtOrBefore(this.#startsS, edgeS);
    if (chunk < 0) return direction === 1 ? this.#startsS.at(0) : undefined;
    const { timesS } = await this.#moveTo(chunk).catch((error: unknown) => {
      throw this.#damaged(chunk, error);
    });
    const frame = lastAtOrBefore(timesS, edgeS);
    return direction === 1 ? (timesS.at(frame + 1) ?? this.#startsS.at(chunk + 1)) : timesS[frame];
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#loaded.values());
    this.#loaded.clear();
    await this.#file.close();
  }

  async #decodeUpTo(chunk: number, frames: Message[], wanted: number): Promise<void> {
    const held = this.#decoded;
    const first = held.chunk === chunk && held.frame <= wanted ? held.frame + 1 : 0;
    this.#decoded = { chunk: -1, frame: -1 };
    let turnEndsMs = performance.now() + LONGEST_TURN_MS;
    for (let frame = first; frame <= wanted; frame++) {
      if (performance.now() > turnEndsMs) {
        await nextTurn();
        turnEndsMs = performance.now() + LONGEST_TURN_MS;
      }
      const coded = parseFrame(frames[frame].data, frame);
      this.#decoder.decode(coded);
      this.#ages.decode(this.#decoder.ids, coded, frames[frame].logTime);
    }
    this.#decoded = { chunk, frame: wanted };
  }

  /** A roster is written only when it changes. If its chunk is damaged, the drones that it lists are merely absent. */
  async #rosterBefore(chunk: number): Promise<Message | undefined> {
    const earlier = this.#index.chunks.findLastIndex(
      ({ messageIndexOffsets }, at) => at < chunk && messageIndexOffsets.has(CHANNELS.roster.id),
    );
    if (earlier < 0) return undefined;
    if (this.#carried?.chunk !== earlier) {
      const loaded = await this.#read(earlier).catch(() => undefined);
      this.#carried = { chunk: earlier, roster: loaded?.rosters.at(-1) };
    }
    return this.#carried.roster;
  }

  /** Loads a chunk, and evicts all others but the next. */
  #moveTo(chunk: number): Promise<LoadedChunk> {
    for (const other of this.#loaded.keys()) if (other !== chunk && other !== chunk + 1) this.#loaded.delete(other);
    return this.#load(chunk);
  }

  #load(chunk: number): Promise<LoadedChunk> {
    const loading = this.#loaded.get(chunk) ?? this.#read(chunk);
    this.#loaded.set(chunk, loading);
    return loading;
  }

  async #read(chunk: number): Promise<LoadedChunk> {
    const record = await readChunk(this.#file, this.#index.chunks[chunk]);
    const records = await this.#unpack(record);
    const frames = framesIn(records);
    return {
      timesS: frames.map(({ logTime }) => timeSOf(this.#index, logTime)),
      frames,
      rosters: messagesIn(records, CHANNELS.roster.id),
    };
  }

  #damaged(chunk: number, error: unknown): RequestFailure {
    // A disk that failed once may not fail again.
    this.#loaded.delete(chunk);
    return unreadable(this.#path, error, this.#startsS[chunk]);
  }
}

/** −1 if all are later. */
function lastAtOrBefore(timesS: number[], timeS: number): number {
  return countUpTo(timesS, timeS, (frameS) => frameS) - 1;
}
