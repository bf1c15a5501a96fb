import { open } from "node:fs/promises";
import { SHOW_LIMITS } from "#contract/limits/enums.ts";
import { isSystemError, messageOf } from "#core/errors/caught.ts";
import type { Entry } from "#formats/files/file-set.ts";
import { ImportError } from "#formats/files/import-error.ts";
import { writeAtomically } from "#runtime/storage/atomic-file.ts";
import { framesIn, parseFrame, unpackChunk } from "../chunk.ts";
import { durationSOf, type RecordingIndex, UnreadableRecording } from "../format.ts";
import { FrameDecoder } from "../frame-codec.ts";
import { readChunk } from "../recording-file.ts";
import { readSettings } from "../recording-settings.ts";
import { recoverRecording } from "../recover.ts";
import { readFlightSetup } from "../setup/read-setup.ts";
import { type ImportTask, piecesOf } from "./import-task.ts";

const COPY_SHARE = 0.2;

/** Copies one of our own recordings, gives it an ending if it has none, and checks every frame of it and its context. */
export async function importMcap(task: ImportTask): Promise<void> {
  const where = { entry: task.entry.name };
  await copy(task);
  try {
    const index = await recoverRecording(task.outPath);
    const [lowestId] = index.contents.ids;
    if (index.chunks.length === 0) throw new ImportError(where, "It holds no frames. Import another recording.");
    if (task.firstId !== undefined && task.firstId !== lowestId) {
      throw new ImportError(where, `A recording keeps its drones' ids, here from ${lowestId}. Leave the first id out.`);
    }
    await checkFrames(task, index);
    await readSettings(task.outPath, index);
    await readFlightSetup(task.outPath, index).catch(({ cause }: Error) => Promise.reject(cause));
  } catch (error) {
    if (error instanceof ImportError || isSystemError(error)) throw error;
    throw unusableMcap(task.entry, error);
  }
}

export function unusableMcap({ name }: Entry, error: unknown): ImportError {
  const remedy = "Give an MCAP file that Swarmstage recorded, as it was exported.";
  return new ImportError({ entry: name }, `It cannot be read (${messageOf(error)}). ${remedy}`);
}

async function copy(task: ImportTask): Promise<void> {
  // For its folder, which may not exist yet.
  await writeAtomically(task.outPath, "");
  const file = await open(task.outPath, "w");
  try {
    for await (const piece of piecesOf(task, 0, COPY_SHARE)) await file.writeFile(piece);
    await file.sync();
  } finally {
    await file.close();
  }
}

async function checkFrames({ outPath, progress }: ImportTask, index: RecordingIndex): Promise<void> {
  if (durationSOf(index) > SHOW_LIMITS.durationS + 1) throw new UnreadableRecording("it is longer than a show can be");
  const decoder = new FrameDecoder();
  const file = await open(outPath, "r");
  try {
    for (const [done, chunk] of index.chunks.entries()) {
      const records = await unpackChunk(await readChunk(file, chunk));
      for (const [place, { data }] of framesIn(records).entries()) decoder.decode(parseFrame(data, place));
      progress(COPY_SHARE + ((1 - COPY_SHARE) * (done + 1)) / index.chunks.length);
    }
  } finally {
    await file.close();
  }
}
