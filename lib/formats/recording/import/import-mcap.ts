import { writeFile } from "node:fs/promises";
import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { recordingFileMessages } from "#contract/messages/recording-files.ts";
import { isSystemError } from "#core/errors/caught.ts";
import type { Entry } from "#formats/files/file-set.ts";
import { ImportError } from "#formats/files/import-error.ts";
import { writeAtomically } from "#runtime/storage/atomic-file.ts";
import { durationSOf, type RecordingIndex, timeSOf, UnreadableRecording, unreadableReason } from "../format.ts";
import { readSettings } from "../recording-settings.ts";
import { recoverRecording } from "../recover.ts";
import { FlightFile } from "../review/flight-file.ts";
import { FlightReader } from "../review/flight-reader.ts";
import { eventBlocks } from "../review/read-events.ts";
import { readFlightSetup } from "../setup/read-setup.ts";
import { type ImportTask, piecesOf } from "./import-task.ts";

const COPY_SHARE = 0.2;

/** Copies one of our own recordings, gives it an ending if it has none, and checks all that it holds. */
export async function importMcap(task: ImportTask): Promise<void> {
  // Creates the folder too.
  await writeAtomically(task.outPath, "");
  await writeFile(task.outPath, piecesOf(task, 0, COPY_SHARE), { flush: true });
  try {
    const index = await recoverRecording(task.outPath);
    const [lowestId] = index.contents.ids;
    if (index.chunks.length === 0) throw new ImportError(task.entry.name, recordingFileMessages.mcapHasNoFrames());
    if (task.firstId !== undefined && task.firstId !== lowestId) {
      throw new ImportError(task.entry.name, recordingFileMessages.mcapKeepsIds({ id: lowestId }));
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
  return new ImportError(name, recordingFileMessages.mcapNotImportable({ reason: unreadableReason(error) }));
}

async function checkFrames({ outPath, progress }: ImportTask, index: RecordingIndex): Promise<void> {
  if (durationSOf(index) > SHOW_LIMITS.durationS + 1)
    throw new UnreadableRecording(recordingFileMessages.mcapTooLong());
  const file = await FlightFile.open(outPath);
  try {
    const reader = new FlightReader(file);
    for (const [done, chunk] of index.chunks.entries()) {
      await reader.at(timeSOf(index, chunk.messageEndTime));
      progress(COPY_SHARE + ((1 - COPY_SHARE) * (done + 1)) / index.chunks.length);
    }
    for await (const _ of eventBlocks(file));
  } finally {
    await file.close();
  }
}
