import { open } from "node:fs/promises";
import { isSystemError } from "../errors/caught.ts";
import { withOmission, withWarning } from "./contents.ts";
import { type Body, CUT_SHORT } from "./format.ts";
import { endingOf } from "./framing.ts";
import { type FileIndex, indexAt, readIndex } from "./read-index.ts";
import { endFile } from "./recording-writer.ts";

const RECOVERED = "It was recovered after an interruption, and may lack its last 2 s.";

/**
 * Reads a file that nobody is writing, and gives it an ending if it has none. The warning is part of that ending, so a
 * recovery that is itself interrupted simply happens again. On a full or read-only disk the file plays without one.
 */
export async function recoverRecording(path: string): Promise<FileIndex> {
  const index = await indexAt(path);
  if (!index.unfinished) return index;

  const body = recovered(index.unfinished);
  try {
    const writing = await open(path, "r+");
    const fileBytes = await endFile(writing, body).finally(() => writing.close());
    return { contents: body.contents, chunks: body.chunks, attachments: body.attachments, fileBytes };
  } catch (error) {
    if (!isSystemError(error)) throw error;
    return { ...index, contents: body.contents };
  }
}

/** A recording as a valid MCAP file. One that has no ending gives its whole chunks, and an ending with these warnings. */
export async function* wholeFile(path: string, warnings: string[]): AsyncGenerator<Uint8Array> {
  const file = await open(path, "r");
  try {
    const { unfinished, contents, fileBytes } = await readIndex(file);
    yield* file.createReadStream({ start: 0, end: (unfinished?.sizeBytes ?? fileBytes) - 1, autoClose: false });
    if (unfinished) yield endingOf({ ...unfinished, contents: { ...contents, warnings } });
  } finally {
    await file.close();
  }
}

function recovered(body: Body): Body {
  return { ...body, contents: withOmission(withWarning(body.contents, RECOVERED), CUT_SHORT) };
}
