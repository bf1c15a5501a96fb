import { MCAP_MAGIC } from "@mcap/core";
import { showDocument } from "#contract/api/editing-schemas.ts";
import { withoutPapers } from "../files/entry-names.ts";
import type { Entry, FileSet } from "../files/file-set.ts";
import { labelOf } from "../files/file-set.ts";
import { foreignFiles } from "../files/foreign-files.ts";
import { ImportError } from "../files/import-error.ts";
import { leadingMembers } from "../files/json-head.ts";
import { GPS_LOG_HEAD_BYTES, looksLikeGpsLog } from "../gps-logs/looks-like-gps-log.ts";
import { looksLikeTlog } from "../mavlink/tlog.ts";
import { csv } from "./csv/csv.ts";
import { drotek } from "./drotek/drotek.ts";
import { dssPath, dssPath3 } from "./dss-path/dss-path.ts";
import type { ShowFormat } from "./show-builder/show-format.ts";
import { skyc } from "./skyc/skyc.ts";
import { vimdrones } from "./vimdrones/vimdrones.ts";
import { vviz } from "./vviz/vviz.ts";

/** The surest signs come first. Vimdrones text would pass for a CSV without a header. */
const SHOW_FORMATS = [skyc, vviz, drotek, dssPath3, vimdrones, dssPath, csv];
const TLOG_HEAD_BYTES = 1 << 16;

/** By content alone. For "json" (our own document), "tlog" and "mcap", the file is `soleEntry(file set)`. */
export async function recognise(fileSet: FileSet): Promise<ShowFormat | "json" | "tlog" | "mcap"> {
  const entry = soleEntry(fileSet);
  if (entry) {
    if (Buffer.from(MCAP_MAGIC).equals(await entry.head(MCAP_MAGIC.length))) return "mcap";
    if (isOurDocument(await leadingMembers(entry))) return "json";
    if (looksLikeTlog(await entry.head(TLOG_HEAD_BYTES))) return "tlog";
  }
  const isTrack = entry && looksLikeGpsLog(await entry.head(GPS_LOG_HEAD_BYTES), entry.decoding?.encoding);
  for (const format of SHOW_FORMATS) {
    // A flight log would pass for a show's CSV that lacks columns.
    if (!(isTrack && format === csv) && (await format.recognises(fileSet))) return format;
  }
  if (isTrack) {
    const remedy = 'Make a show of it with "swarmstage route", POST /routes, or "GPS track…" in the console\'s Shows.';
    throw new ImportError({ entry: labelOf(fileSet) }, `It is a GPS track. ${remedy}`);
  }
  const foreign = await foreignFiles(entry ? [entry] : fileSet.entries);
  if (foreign) throw new ImportError({ entry: labelOf(fileSet) }, foreign);
  const known = `${SHOW_FORMATS.map(({ name }) => name).join(", ")}, Swarmstage JSON, MAVLink .tlog or MCAP`;
  throw new ImportError({ entry: labelOf(fileSet) }, `It is in no format that can be read. Give one show as ${known}.`);
}

/** The one file of a file set, apart from notes and the like. */
export function soleEntry({ entries }: FileSet): Entry | undefined {
  const files = withoutPapers(entries);
  return files.length === 1 ? files[0] : undefined;
}

/** A long list of cues may hide what follows it. */
function isOurDocument(members: string[]): boolean {
  if (members.includes("tracks")) return true;
  // Long lists of names, fences or slots may hide the tracks.
  return members.length > 0 && members.every((member) => Object.hasOwn(showDocument.shape, member));
}
