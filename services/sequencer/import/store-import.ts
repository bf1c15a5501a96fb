// Turns a file set into the files of a show's folder. It blocks, so it runs in a thread of its own.

import { dirname } from "node:path";
import type { ImportOptions } from "#contract/api/import-schemas.ts";
import { libraryMessages } from "#contract/messages/library.ts";
import { mainEntry } from "#formats/files/entry-names.ts";
import { utf8Stream } from "#formats/files/entry-text.ts";
import { type FileSet, labelOf } from "#formats/files/file-set.ts";
import { readInto } from "#formats/import/read-show.ts";
import { createShowBuilder } from "#formats/import/show-builder/show-builder.ts";
import type { ShowFormat } from "#formats/import/show-builder/show-format.ts";
import { readShowDocument } from "#formats/show-document/show-document.ts";
import { PackBuilder } from "#model/curves/pack-builder.ts";
import { renumber } from "#model/curves/renumber.ts";
import type { Section, Track } from "#model/curves/section-pack.ts";
import { showFacts } from "#model/curves/show-facts.ts";
import { UNPLACED } from "#model/shows/placement.ts";
import { shiftSlots } from "#model/shows/show-settings.ts";
import { shiftStaging } from "#model/staging/staging.ts";
import { readAudio, shiftNames, writeAudio, writeNames } from "../curve-store/folder-files.ts";
import { extendLog, type LogExtent } from "../curve-store/key-log.ts";
import { plainCues } from "../curve-store/manifest.ts";
import { type WrittenShow, writeShow } from "../curve-store/show-folder.ts";
import { writeParts } from "../curve-store/staging-files.ts";

const NO_KEYS = new PackBuilder().build();

interface Storing {
  logPath: string;
  options: ImportOptions;
  onProgress: (share: number) => void;
}

/** Appends each pack to the key log as it fills, so that memory stays bounded. */
export async function storeForeignShow(format: ShowFormat, fileSet: FileSet, storing: Storing): Promise<WrittenShow> {
  const { logPath, options, onProgress } = storing;
  let extent: LogExtent = { bytes: 0, changes: 0 };
  let written: Track[] = [];
  let durationS = 0;
  const { endsWithFlight } = format;
  async function onSections(fresh: Section[]): Promise<void> {
    const trackOf = (sections: Section[]): Track[] => [{ name: format.name, sections }];
    const earlier = written[0]?.sections ?? [];
    const facts = showFacts({ name: "", cues: [], tracks: trackOf(fresh), endsWithFlight });
    durationS = Math.max(durationS, facts.durationS);
    extent = await extendLog(logPath, extent, written, trackOf(earlier.concat(fresh)));
    written = trackOf(earlier.concat(fresh.map((section) => ({ ...section, pack: NO_KEYS }))));
  }

  const { builder, finish } = createShowBuilder({ options, entryName: labelOf(fileSet), onSections, onProgress });
  const { header, name } = await readInto(builder, format, fileSet);
  const audio = header.audio && (await readAudio([header.audio.bytes], header.audio));
  if (header.audio && !audio) builder.warn(libraryMessages.audioOfUnknownKindLeftOut());
  const { ids, names, warnings, omissions, pyro } = await finish();

  const [firstId] = ids;
  const named = names.flatMap((name, index) => (name === undefined ? [] : [{ id: ids[index], name }]));
  await writeNames(dirname(logPath), named);
  if (audio) await writeAudio(dirname(logPath), audio);
  const { bearingDeg, location, limits, fences } = header;
  const placement = bearingDeg ? { ...UNPLACED, bearingDeg } : undefined;
  return {
    description: { name, cues: plainCues(header.cues ?? []), droneCount: names.length, durationS, firstId },
    extent,
    warnings,
    staging: await writeParts(dirname(logPath), { ...header.staging, pyro }),
    extras: { location, limits, fences, omissions, endsWithFlight, audio: audio?.info, placement },
  };
}

export async function storeOwnShow(fileSet: FileSet, { logPath, options, onProgress }: Storing): Promise<WrittenShow> {
  const document = await readShowDocument(utf8Stream(mainEntry(fileSet), onProgress));
  const write = async (show: typeof document): Promise<WrittenShow> => {
    const written = await writeShow(logPath, show);
    return { ...written, hasOwnIds: true, warnings: [...(written.warnings ?? []), ...fileSet.warnings] };
  };
  if (options.firstId === undefined) return write(document);
  const { show, shift } = renumber(document, options.firstId);
  const slots = document.slots && shiftSlots(document.slots, shift);
  const staging = shiftStaging(document.staging ?? {}, shift);
  return write({ ...show, slots, staging, names: shiftNames(document.names ?? [], shift) });
}
