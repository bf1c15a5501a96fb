import { open } from "node:fs/promises";
import type { Roster } from "#proto";
import { framesIn, messagesIn, parseFrame } from "./chunk.ts";
import { unpackChunk } from "./compression.ts";
import { CHANNELS, type RecordingIndex, SITE_NAME, timeSOf, unreadable } from "./format.ts";
import { FrameDecoder, type Swarm } from "./frame-codec.ts";
import { type FileIndex, readIndex } from "./read-index.ts";
import { readChunk, withFile } from "./recording-file.ts";
import { parseRoster } from "./roster-codec.ts";
import { SampleTimeDecoder } from "./sample-times.ts";
import { omissionsOfAlarms } from "./statuses.ts";

/** Its arrays are good until the next frame is read. */
interface PlacedFrame extends Pick<Swarm, "ids" | "positionsCm"> {
  timeS: number;
  /**
   * When each position was sampled, rounded down to a millisecond; it may be before 0. It is exactly that of the frame
   * before for a drone with no new sample. In a recording without sample times, it is `timeS`.
   */
  sampledAtS: Float64Array;
  /** The latest at or before the frame: the same object until it changes. */
  roster: Roster | undefined;
  /** Drones jumped here rather than flew. */
  isCut: boolean;
  /** Frames are missing before this one. */
  followsGap: boolean;
}

/** A file's index with all its omissions, which may take reading every chunk. Throws a `RequestFailure` that names the file. */
export function indexOfRecording(path: string): Promise<FileIndex> {
  return withFile(path, async (file) => {
    const index = await readIndex(file);
    if (index.attachments.some(({ name }) => name === SITE_NAME)) return index;
    const omissions = [...index.contents.omissions, ...(await omissionsOfAlarms(file, index))];
    return { ...index, contents: { ...index.contents, omissions } };
  }).catch((error: unknown) => Promise.reject(unreadable(path, error)));
}

/** Where the drones are in every frame, from first to last. */
export async function* readFrames(path: string, index: RecordingIndex): AsyncGenerator<PlacedFrame> {
  const decoder = new FrameDecoder();
  const sampleTimes = new SampleTimeDecoder(index.chunks.at(0)?.messageStartTime ?? 0n);
  const file = await open(path, "r");
  let timeS = 0;
  let roster: Roster | undefined;
  try {
    for (const chunk of index.chunks) {
      const records = await unpackChunk(await readChunk(file, chunk));
      const rosters = messagesIn(records, CHANNELS.roster.id);
      let nextRoster = 0;
      for (const [place, { logTime, data }] of framesIn(records).entries()) {
        const coded = parseFrame(data, place);
        decoder.decode(coded);
        timeS = timeSOf(index, logTime);
        while (nextRoster < rosters.length && rosters[nextRoster].logTime <= logTime) {
          // A copy, or the roster would keep its whole chunk in memory.
          roster = parseRoster(new Uint8Array(rosters[nextRoster++].data));
        }
        const { ids, positionsCm } = decoder.positions();
        const sampledAtS = sampleTimes.decode(ids, coded.sampleTimes, logTime);
        yield { ids, positionsCm, timeS, sampledAtS, roster, isCut: coded.isCut, followsGap: coded.gap !== undefined };
      }
    }
  } catch (error) {
    throw unreadable(path, error, timeS);
  } finally {
    await file.close();
  }
}
