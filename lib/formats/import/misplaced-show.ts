import { importMessages } from "#contract/messages/show-import.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { ImportError } from "../files/import-error.ts";
import { memoryFileSet } from "../files/open-file-set.ts";
import { csv } from "./csv/csv.ts";
import { isRecordingFormat, RECORDING_FORMATS, recognise } from "./detect-format.ts";
import { dssPath } from "./dss-path/path.ts";
import { vimdrones } from "./vimdrones/vimdrones.ts";

/** Formats without a signature, which a broken file of another kind may resemble. */
const BARE_NUMBERS: unknown[] = [csv, vimdrones, dssPath];
/** The refusals of a reader that made nothing of a file. */
const NOT_RECOGNISED = [
  ...["gpsLogUnknownFormat", "gpsLogBinary", "gpsLogZipAmbiguous"],
  ...["fenceFileUnknownFormat", "fenceZipAmbiguous", "slotCsvNoColumns"],
];

/**
 * Runs the reader of a GPS track, of fences or of slots. If it refuses what is really a show or a recording, the refusal
 * says so, and how to import it.
 */
export async function namingMisplacedShow<Result>(
  bytes: Uint8Array,
  filename: string | undefined,
  read: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof RequestFailure)) throw error;
    const entry = filename?.split(/[/\\]/).at(-1);
    const format = await memoryFileSet({ file: bytes })
      .then(recognise)
      .catch(() => undefined);
    if (!format || (BARE_NUMBERS.includes(format) && !NOT_RECOGNISED.includes(error.reason.code))) throw error;
    const reason = isRecordingFormat(format)
      ? importMessages.fileIsRecording({ format: RECORDING_FORMATS[format] })
      : importMessages.fileIsShow({ format: format === "json" ? "Swarmstage JSON" : format.name });
    throw entry ? new ImportError(entry, reason) : new RequestFailure(400, reason);
  }
}
