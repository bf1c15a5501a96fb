import { MCAP_MAGIC } from "@mcap/core";
import { showDocument } from "#contract/api/editing-schemas.ts";
import { importMessages } from "#contract/messages/show-import.ts";
import { decodeText } from "#core/text/decode-text.ts";
import { withoutCompanions } from "../files/entry-names.ts";
import { type Entry, type FileSet, labelOf } from "../files/file-set.ts";
import { foreignFiles } from "../files/foreign-files.ts";
import { ImportError } from "../files/import-error.ts";
import { GPS_LOG_HEAD_BYTES, looksLikeGpsLog } from "../gps-logs/looks-like-gps-log.ts";
import { leadingMembers } from "../json/json-entry.ts";
import { looksLikeTlog } from "../mavlink/tlog.ts";
import { areOnboardLogs } from "../onboard-logs/find-onboard-logs.ts";
import { csv } from "./csv/csv.ts";
import { drotek } from "./drotek/drotek.ts";
import { dssPath } from "./dss-path/path.ts";
import { dssPath3 } from "./dss-path/path3.ts";
import type { ShowFormat } from "./show-builder/show-format.ts";
import { skyc } from "./skyc/skyc.ts";
import { vimdrones } from "./vimdrones/vimdrones.ts";
import { vviz } from "./vviz/vviz.ts";

/** Most distinctive first: Vimdrones text would also match a CSV without a header. */
const SHOW_FORMATS = [skyc, vviz, drotek, dssPath3, vimdrones, dssPath, csv];
const TLOG_HEAD_BYTES = 1 << 16;
/** A DJI mission is a KMZ of two files. */
const DJI_WAYLINES = /\.wpml$/i;

/** The files that become recordings, by their names in messages. */
export const RECORDING_FORMATS = { tlog: "MAVLink .tlog", mcap: "MCAP", onboard: "ArduPilot / PX4" };
type RecordingFormat = keyof typeof RECORDING_FORMATS;

export function isRecordingFormat(format: unknown): format is RecordingFormat {
  return typeof format === "string" && format in RECORDING_FORMATS;
}

/** By content alone. For "json" (our own document), "tlog" and "mcap", the file is its `mainEntry`. */
export async function recognise(fileSet: FileSet): Promise<ShowFormat | "json" | RecordingFormat> {
  const files = withoutCompanions(fileSet.entries);
  const entry = files.length === 1 ? files[0] : undefined;
  if (entry) {
    if (Buffer.from(MCAP_MAGIC).equals(await entry.head(MCAP_MAGIC.length))) return "mcap";
    if (isOurDocument(await leadingMembers(entry))) return "json";
    if (looksLikeTlog(await entry.head(TLOG_HEAD_BYTES))) return "tlog";
  }
  if (await areOnboardLogs(fileSet.entries)) return "onboard";
  const isGpsLog = entry ? await isGpsLogFile(entry) : files.some(({ name }) => DJI_WAYLINES.test(name));
  for (const format of SHOW_FORMATS) {
    // A GPS log would be mistaken for a show's CSV that lacks columns.
    if (!(isGpsLog && format === csv) && (await format.recognises(fileSet))) return format;
  }
  if (isGpsLog) throw new ImportError(labelOf(fileSet), importMessages.gpsLogIsNoShow());
  const foreign = await foreignFiles(entry ? [entry] : fileSet.entries);
  const formats = SHOW_FORMATS.map(({ name }) => name);
  throw new ImportError(labelOf(fileSet), foreign ?? importMessages.unknownShowFormat({ formats }));
}

async function isGpsLogFile(entry: Entry): Promise<boolean> {
  const head = await entry.head(GPS_LOG_HEAD_BYTES);
  return looksLikeGpsLog(head, decodeText(head, { encoding: entry.decoding?.encoding }));
}

function isOurDocument(members: string[]): boolean {
  if (members.includes("tracks")) return true;
  // Long lists of cues, names, fences or slots may push `tracks` beyond the bytes that are examined.
  return members.length > 0 && members.every((member) => Object.hasOwn(showDocument.shape, member));
}
