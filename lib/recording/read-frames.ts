import { open } from "node:fs/promises";
import { framesIn, parseFrame, unpackChunk } from "./chunk.ts";
import { type RecordingIndex, timeSOf } from "./format.ts";
import { FrameDecoder, type Swarm } from "./frame-codec.ts";
import { unreadable } from "./open-recording.ts";
import { type FileIndex, indexAt } from "./read-index.ts";
import { readChunk } from "./recording-file.ts";

/** Its arrays are good until the next frame is read. */
export interface PlacedFrame extends Pick<Swarm, "ids" | "positionsCm"> {
  timeS: number;
  /** Drones jumped here rather than flew. */
  isCut: boolean;
  /** Frames are missing before this one. */
  followsGap: boolean;
}

/** Throws a `RequestFailure` that names the file, as `readFrames` does. */
export function indexOfRecording(path: string): Promise<FileIndex> {
  return indexAt(path).catch((error: unknown) => {
    throw unreadable(path, error);
  });
}

/** Where the drones are in every frame, from first to last. */
export async function* readFrames(path: string, index: RecordingIndex): AsyncGenerator<PlacedFrame> {
  const decoder = new FrameDecoder();
  const file = await open(path, "r");
  let timeS = 0;
  try {
    for (const chunk of index.chunks) {
      const records = await unpackChunk(await readChunk(file, chunk));
      for (const [place, { logTime, data }] of framesIn(records).entries()) {
        const coded = parseFrame(data, place);
        decoder.decode(coded);
        timeS = timeSOf(index, logTime);
        yield { ...decoder.positions(), timeS, isCut: coded.isCut, followsGap: coded.gap !== undefined };
      }
    }
  } catch (error) {
    throw unreadable(path, error, ` at ${timeS.toFixed(1)} s`);
  } finally {
    await file.close();
  }
}
