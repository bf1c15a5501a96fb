import { open } from "node:fs/promises";
import { isSystemError } from "#core/errors/caught.ts";
import { withOmission, withWarning } from "./contents.ts";
import { type Body, CUT_SHORT } from "./format.ts";
import { type FileIndex, indexAt } from "./read-index.ts";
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

function recovered(body: Body): Body {
  return { ...body, contents: withOmission(withWarning(body.contents, RECOVERED), CUT_SHORT) };
}
