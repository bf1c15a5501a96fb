import { open } from "node:fs/promises";
import { fromBinary } from "@bufbuild/protobuf";
import { RecordedFrameSchema } from "../../proto/index.ts";
import { framesIn, unpackChunk } from "./chunk.ts";
import { type RecordingIndex, timeSOf, UnreadableRecording } from "./format.ts";
import { FrameDecoder, type Swarm } from "./frame-codec.ts";
import { unreadable } from "./open-recording.ts";
import { type FileIndex, readIndex } from "./read-index.ts";
import { readAt } from "./recording-file.ts";

/** Its arrays are good until the next frame is read. */
export interface PlacedFrame extends Pick<Swarm, "ids" | "positionsCm"> {
  timeS: number;
  /** Drones jumped here rather than flew. */
  isCut: boolean;
  /** Frames are missing before this one. */
  followsGap: boolean;
}

/** Throws a `RequestFailure` that names the file, as `readFrames` does. */
export async function indexOfRecording(path: string): Promise<FileIndex> {
  try {
    const file = await open(path, "r");
    return await readIndex(file).finally(() => file.close());
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** Where the drones are in every frame, from first to last. */
export async function* readFrames(path: string, index: RecordingIndex): AsyncGenerator<PlacedFrame> {
  const decoder = new FrameDecoder();
  const file = await open(path, "r");
  let timeS = 0;
  try {
    for (const { chunkStartOffset, chunkLength } of index.chunks) {
      const record = await readAt(file, Number(chunkStartOffset), Number(chunkLength));
      for (const [place, { logTime, data }] of framesIn(await unpackChunk(record)).entries()) {
        const coded = fromBinary(RecordedFrameSchema, data);
        if (place === 0 && !coded.isKeyframe) throw new UnreadableRecording("a chunk does not open with a keyframe");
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
