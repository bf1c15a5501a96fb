import { fittedName } from "#contract/api/fitted-name.ts";
import type { ImportOptions, ShowExtras } from "#contract/api/import-schemas.ts";
import { importMessages } from "#contract/messages/show-import.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { idRangeOf, renumber } from "#model/curves/renumber.ts";
import type { CurveShow, Section } from "#model/curves/section-pack.ts";
import { omissionsOfFile } from "#model/limits/file-limits.ts";
import { mainEntry } from "../files/entry-names.ts";
import { utf8Stream } from "../files/entry-text.ts";
import { type FileSet, labelOf } from "../files/file-set.ts";
import { ImportError } from "../files/import-error.ts";
import { readShowDocument } from "../show-document/show-document.ts";
import { recognise } from "./detect-format.ts";
import { type BuiltDrones, createShowBuilder, tooManyDrones } from "./show-builder/show-builder.ts";
import type { ShowBuilder, ShowFormat, ShowHeader } from "./show-builder/show-format.ts";

/** Reads a show of any format into memory. A recording is refused. */
export async function readShow(
  fileSet: FileSet,
  options: ImportOptions = {},
  onProgress?: (share: number) => void,
): Promise<ImportedShow> {
  const format = await recognise(fileSet);
  if (typeof format !== "string") return readAs(format, fileSet, options, onProgress);
  if (format !== "json") throw new ImportError(labelOf(fileSet), importMessages.recordingFileHasNoCurves());
  const entry = mainEntry(fileSet);
  const document = await readShowDocument(utf8Stream(entry, onProgress));
  const show = options.firstId === undefined ? document : renumbered(document, options.firstId, entry.name);
  const { name, cues, limits, location } = document;
  return {
    show,
    header: { name, cues, limits, location },
    ids: [],
    names: [],
    warnings: [...fileSet.warnings],
    omissions: omissionsOfFile(document),
  };
}

function renumbered(show: CurveShow, firstId: number, entryName: string): CurveShow {
  const range = idRangeOf(show);
  if (firstId + range.lastId - range.firstId >= MAX_DRONES) throw tooManyDrones(entryName, firstId);
  return renumber(show, firstId).show;
}

export interface ImportedShow extends BuiltDrones {
  show: CurveShow & ShowExtras;
  header: ShowHeader;
}

/** Reads a file set of a known format into memory, as one track. */
export async function readAs(
  format: ShowFormat,
  fileSet: FileSet,
  options: ImportOptions = {},
  onProgress?: (share: number) => void,
): Promise<ImportedShow> {
  const packs: Section[][] = [];
  const onSections = (sections: Section[]): void => void packs.push(sections);
  const { builder, finish } = createShowBuilder({ options, entryName: labelOf(fileSet), onSections, onProgress });
  const { header, name } = await readInto(builder, format, fileSet);
  const result = await finish();
  const show = {
    name,
    cues: header.cues ?? [],
    tracks: [{ name: format.name, sections: packs.flat() }],
    endsWithFlight: format.endsWithFlight,
    ...(header.fences && { fences: header.fences }),
  };
  return { show, header, ...result, omissions: omissionsOfFile({ ...result, limits: header.limits }) };
}

/** Gives a file set's drones and warnings to `builder`. Resolves to its header and the show's name. */
export async function readInto(builder: ShowBuilder, format: ShowFormat, fileSet: FileSet) {
  const header = await format.read(fileSet, builder);
  for (const warning of fileSet.warnings) builder.warn(warning);
  const name = fittedName(header.name, builder.warn) ?? fittedName(fileSet.name, builder.warn) ?? format.name;
  return { header, name };
}
