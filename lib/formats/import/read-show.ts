import type { ImportOptions } from "#contract/api/import-schemas.ts";
import { ImportError } from "#contract/limits/import-error.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { idRangeOf, renumber } from "#model/curves/renumber.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";
import { omissionsOfFile } from "#model/limits/file-limits.ts";
import { readShowDocument } from "#model/shows/show-document.ts";
import type { Bundle } from "../files/bundle.ts";
import { utf8Stream } from "../files/entry-text.ts";
import { recognise, soleEntry } from "./detect-format.ts";
import { type ImportedShow, labelOf, type ReadingSetup, readAs, tooManyDrones } from "./reading.ts";

export { createReading, type ImportedShow } from "./reading.ts";

/** Reads a show of any format into memory. A recording is refused. */
export async function readShow(
  bundle: Bundle,
  options: ImportOptions = {},
  watch: Pick<ReadingSetup, "onProgress" | "signal"> = {},
): Promise<ImportedShow> {
  const format = await recognise(bundle);
  if (typeof format !== "string") return readAs(format, bundle, options, watch);
  const entry = soleEntry(bundle);
  if (format !== "json" || !entry) {
    throw new ImportError({ entry: labelOf(bundle) }, "It is a recording, which has no curves. Import it and play it.");
  }
  const onProgress = (bytes: number): void => watch.onProgress?.(Math.min(bytes / entry.sizeBytes, 1));
  const document = await readShowDocument(utf8Stream(entry), { onProgress, signal: watch.signal });
  const show = options.firstId === undefined ? document : renumbered(document, options.firstId, entry.name);
  const { name, cues, limits, location } = document;
  return {
    show,
    header: { name, cues, ...(limits && { limits }), ...(location && { location }) },
    ids: [],
    names: [],
    warnings: [...bundle.warnings],
    omissions: omissionsOfFile(document),
  };
}

function renumbered(show: CurveShow, firstId: number, entryName: string): CurveShow {
  const range = idRangeOf(show);
  if (firstId + range.lastId - range.firstId >= MAX_DRONES) throw tooManyDrones(entryName, firstId);
  return renumber(show, firstId).show;
}
