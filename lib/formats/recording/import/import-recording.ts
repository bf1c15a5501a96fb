import { ImportError } from "#contract/limits/import-error.ts";
import type { Bundle } from "#formats/files/bundle.ts";
import { soleEntry } from "#formats/import/detect-format.ts";
import { importMcap } from "./import-mcap.ts";
import type { ImportTask } from "./import-task.ts";
import { importTlog } from "./import-tlog.ts";

const IMPORTERS = { tlog: importTlog, mcap: importMcap };
export type RecordingFileKind = keyof typeof IMPORTERS;

/** Writes the bundle's log or recording to `outPath`, as a finished recording. */
export async function importRecording(
  bundle: Bundle,
  kind: RecordingFileKind,
  task: Omit<ImportTask, "entry">,
): Promise<void> {
  const entry = soleEntry(bundle);
  if (!entry) throw new ImportError({ entry: bundle.name }, "It holds several files. Give one recording at a time.");
  await IMPORTERS[kind]({ ...task, entry });
}
