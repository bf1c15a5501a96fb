import { MCAP_MAGIC } from "@mcap/core";
import { showDocument } from "#contract/api/editing-schemas.ts";
import { ImportError } from "#contract/limits/import-error.ts";
import type { Bundle, Entry } from "../files/bundle.ts";
import { withoutPapers } from "../files/entry-names.ts";
import { foreignFiles } from "../files/foreign-files.ts";
import { leadingMembers } from "../files/json-head.ts";
import { looksLikeTrack, TRACK_HEAD_BYTES } from "../gps-logs/looks-like-track.ts";
import { looksLikeTlog } from "../mavlink/tlog.ts";
import { csv } from "./csv/csv.ts";
import { drotek } from "./drotek/drotek.ts";
import { dssPath, dssPath3 } from "./dss-path/dss-path.ts";
import type { ShowFormat } from "./reader/show-format.ts";
import { labelOf } from "./reading.ts";
import { skyc } from "./skyc/skyc.ts";
import { vimdrones } from "./vimdrones/vimdrones.ts";
import { vviz } from "./vviz/vviz.ts";

/** The surest signs come first. Vimdrones text would pass for a CSV without a header. */
const SHOW_FORMATS = [skyc, vviz, drotek, dssPath3, vimdrones, dssPath, csv];
const TLOG_HEAD_BYTES = 1 << 16;

/** By content alone. For "json" (our own document), "tlog" and "mcap", the file is `soleEntry(bundle)`. */
export async function recognise(bundle: Bundle): Promise<ShowFormat | "json" | "tlog" | "mcap"> {
  const entry = soleEntry(bundle);
  if (entry) {
    if (Buffer.from(MCAP_MAGIC).equals(await entry.head(MCAP_MAGIC.length))) return "mcap";
    if (isOurDocument(await leadingMembers(entry))) return "json";
    if (looksLikeTlog(await entry.head(TLOG_HEAD_BYTES))) return "tlog";
  }
  const isTrack = entry && looksLikeTrack(await entry.head(TRACK_HEAD_BYTES), entry.decoding?.encoding);
  for (const format of SHOW_FORMATS) {
    // A flight log would pass for a show's CSV that lacks columns.
    if (!(isTrack && format === csv) && (await format.recognises(bundle))) return format;
  }
  if (isTrack) {
    const remedy = 'Make a show of it with "swarmstage route", POST /routes, or "GPS track…" in the console\'s Shows.';
    throw new ImportError({ entry: labelOf(bundle) }, `It is a GPS track. ${remedy}`);
  }
  const foreign = await foreignFiles(entry ? [entry] : bundle.entries);
  if (foreign) throw new ImportError({ entry: labelOf(bundle) }, foreign);
  const known = `${SHOW_FORMATS.map(({ name }) => name).join(", ")}, Swarmstage JSON, MAVLink .tlog or MCAP`;
  throw new ImportError({ entry: labelOf(bundle) }, `It is in no format that can be read. Give one show as ${known}.`);
}

/** The one file of a bundle, apart from notes and the like. */
export function soleEntry({ entries }: Bundle): Entry | undefined {
  const files = withoutPapers(entries);
  return files.length === 1 ? files[0] : undefined;
}

/** A long list of cues may hide what follows it. */
function isOurDocument(members: string[]): boolean {
  if (members.includes("tracks")) return true;
  // Long lists of names, fences or slots may hide the tracks.
  return members.length > 0 && members.every((member) => Object.hasOwn(showDocument.shape, member));
}
