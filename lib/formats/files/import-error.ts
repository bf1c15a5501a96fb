import { IMPORT_LIMITS, sizeText } from "#contract/limits/import-limits.ts";
import { located } from "#contract/messages/define-messages.ts";
import { fileMessages } from "#contract/messages/files.ts";
import { generalMessages } from "#contract/messages/general.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";

/** A file that is broken, ambiguous or (with status 413) beyond a limit. The message begins with the file and line. */
export class ImportError extends RequestFailure {
  /** `where` is the file's name, alone or with a line. */
  constructor(where: string | { entry: string; line?: number }, reason: CodedMessage, status = 400) {
    const { entry, line } = typeof where === "string" ? { entry: where } : where;
    super(status, located(line === undefined ? entry : generalMessages.fileLine({ file: entry, line }), reason));
  }
}

/** Throws a 413 if a file is too large to hold in memory. */
export function checkFitsInMemory(entry: string, sizeBytes: number): void {
  if (sizeBytes <= IMPORT_LIMITS.entryBytes) return;
  const sizes = { size: sizeText(sizeBytes), most: sizeText(IMPORT_LIMITS.entryBytes) };
  throw new ImportError(entry, fileMessages.fileTooLargeForMemory(sizes), 413);
}

export function tooManyEntries(entry: string): ImportError {
  return new ImportError(entry, fileMessages.tooManyFiles({ most: IMPORT_LIMITS.entries }), 413);
}
