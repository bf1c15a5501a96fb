import { recordingFileMessages } from "#contract/messages/recording-files.ts";
import type { FileSet } from "#formats/files/file-set.ts";
import { ImportError } from "#formats/files/import-error.ts";
import { soleEntry } from "#formats/import/detect-format.ts";
import { importMcap } from "./import-mcap.ts";
import type { ImportTask } from "./import-task.ts";
import { importTlog } from "./import-tlog.ts";

const IMPORTERS = { tlog: importTlog, mcap: importMcap };
export type RecordingFileKind = keyof typeof IMPORTERS;

/** Writes the file set's log or recording to `outPath`, as a finished recording. */
export async function importRecording(
  fileSet: FileSet,
  kind: RecordingFileKind,
  task: Omit<ImportTask, "entry">,
): Promise<void> {
  const entry = soleEntry(fileSet);
  if (!entry) throw new ImportError({ entry: fileSet.name }, recordingFileMessages.recordingAmongFiles());
  await IMPORTERS[kind]({ ...task, entry });
}
