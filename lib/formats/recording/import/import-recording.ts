import { mainEntry } from "#formats/files/entry-names.ts";
import type { FileSet } from "#formats/files/file-set.ts";
import { importMcap } from "./import-mcap.ts";
import { importOnboardLogs } from "./import-onboard-logs.ts";
import type { ImportTask } from "./import-task.ts";
import { importTlog } from "./import-tlog.ts";

const IMPORTERS = { tlog: importTlog, mcap: importMcap };
export type RecordingFileKind = keyof typeof IMPORTERS | "onboard";

/** Writes the file set's logs or recording to `outPath`, as a finished recording. */
export async function importRecording(
  fileSet: FileSet,
  kind: RecordingFileKind,
  task: Omit<ImportTask, "entry">,
): Promise<void> {
  if (kind === "onboard") await importOnboardLogs(fileSet, task);
  else await IMPORTERS[kind]({ ...task, entry: mainEntry(fileSet) });
}
