import { open } from "node:fs/promises";
import { recordingFileMessages } from "#contract/messages/recording-files.ts";
import { isSystemError } from "#core/errors/caught.ts";
import { withOmission } from "./contents.ts";
import { CUT_SHORT } from "./format.ts";
import { type FileIndex, indexAt } from "./read-index.ts";
import { endFile } from "./recording-writer.ts";

/**
 * Reads a file that nobody is writing, and gives it an ending if it has none. The warning is part of that ending, so a
 * recovery that is itself interrupted simply happens again. On a full or read-only disk the file plays without one.
 */
export async function recoverRecording(path: string): Promise<FileIndex> {
  const index = await indexAt(path);
  if (!index.unfinished) return index;

  const { contents } = index.unfinished;
  const warnings = [...contents.warnings, recordingFileMessages.recordingWasRecovered()];
  const body = { ...index.unfinished, contents: withOmission({ ...contents, warnings }, CUT_SHORT) };
  try {
    const writing = await open(path, "r+");
    const fileBytes = await endFile(writing, body).finally(() => writing.close());
    return { contents: body.contents, chunks: body.chunks, attachments: body.attachments, fileBytes };
  } catch (error) {
    if (!isSystemError(error)) throw error;
    return { ...index, contents: body.contents };
  }
}
