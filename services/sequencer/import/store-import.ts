// Turns a bundle into the files of a show's folder. It blocks, so it runs in a thread of its own.
import { dirname } from "node:path";
import { fittedName } from "#contract/api/fitted-name.ts";
import type { ImportOptions } from "#contract/api/import-schemas.ts";
import type { Bundle } from "#formats/files/bundle.ts";
import { utf8Stream } from "#formats/files/entry-text.ts";
import { soleEntry } from "#formats/import/detect-format.ts";
import type { ShowFormat } from "#formats/import/reader/show-format.ts";
import { createReading, labelOf } from "#formats/import/reading.ts";
import { PackBuilder } from "#model/curves/pack-builder.ts";
import { renumber } from "#model/curves/renumber.ts";
import type { Section, Track } from "#model/curves/section-pack.ts";
import { showFacts } from "#model/curves/show-facts.ts";
import { shiftSlots } from "#model/shows/notes.ts";
import { UNPLACED } from "#model/shows/placement.ts";
import { readShowDocument } from "#model/shows/show-document.ts";
import { AUDIO_KINDS } from "../curve-shelf/audio-type.ts";
import { extendLog, type LogExtent } from "../curve-shelf/key-log.ts";
import { plainCues } from "../curve-shelf/manifest.ts";
import { type WrittenShow, writeShow } from "../curve-shelf/show-folder.ts";
import { readAudio, shiftNames, writeAudio, writeNames } from "../curve-shelf/side-files.ts";

const NO_KEYS = new PackBuilder().build();

export interface Storing {
  logPath: string;
  options: ImportOptions;
  onProgress: (share: number) => void;
}

/** Each pack becomes a change in the log as it fills, and is then forgotten. */
export async function storeForeignShow(format: ShowFormat, bundle: Bundle, storing: Storing): Promise<WrittenShow> {
  const { logPath, options, onProgress } = storing;
  let extent: LogExtent = { bytes: 0, changes: 0 };
  let written: Track[] = [];
  let durationS = 0;
  const { endsWithFlight } = format;
  async function onSections(fresh: Section[]): Promise<void> {
    const trackOf = (sections: Section[]): Track[] => [{ name: format.name, sections }];
    const earlier = written[0]?.sections ?? [];
    durationS = Math.max(
      durationS,
      showFacts({ name: "", cues: [], tracks: trackOf(fresh), endsWithFlight }).durationS,
    );
    extent = await extendLog(logPath, extent, written, trackOf(earlier.concat(fresh)));
    written = trackOf(earlier.concat(fresh.map((section) => ({ ...section, pack: NO_KEYS }))));
  }

  const { reading, finish } = createReading({ options, entryName: labelOf(bundle), onSections, onProgress });
  const header = await format.read(bundle, reading);
  const audio = header.audio && (await readAudio([header.audio.bytes], header.audio));
  if (header.audio && !audio) reading.warn(`Its audio is not ${AUDIO_KINDS}, and was left out.`);
  for (const warning of bundle.warnings) reading.warn(warning);
  const { ids, names, warnings, omissions } = await finish();

  const [firstId] = ids;
  const named = names.flatMap((name, index) => (name === undefined ? [] : [{ id: ids[index], name }]));
  await writeNames(dirname(logPath), named);
  if (audio) await writeAudio(dirname(logPath), audio);
  const name = fittedName(header.name) ?? fittedName(bundle.name) ?? format.name;
  const { bearingDeg, location, limits, fences } = header;
  return {
    description: { name, cues: plainCues(header.cues ?? []), droneCount: names.length, durationS, firstId },
    extent,
    warnings,
    extras: {
      location,
      limits,
      fences,
      omissions,
      endsWithFlight,
      audio: audio?.facts,
      placement: bearingDeg ? { ...UNPLACED, bearingDeg } : undefined,
    },
  };
}

export async function storeOwnShow(bundle: Bundle, { logPath, options, onProgress }: Storing): Promise<WrittenShow> {
  const entry = soleEntry(bundle) ?? bundle.entries[0];
  const document = await readShowDocument(utf8Stream(entry), {
    onProgress: (bytes) => onProgress(Math.min(bytes / entry.sizeBytes, 1)),
  });
  const write = async (show: typeof document): Promise<WrittenShow> => {
    const written = await writeShow(logPath, show);
    return { ...written, warnings: [...(written.warnings ?? []), ...bundle.warnings] };
  };
  if (options.firstId === undefined) return write(document);
  const { show, shift } = renumber(document, options.firstId);
  const slots = document.slots && shiftSlots(document.slots, shift);
  return write({ ...show, slots, names: shiftNames(document.names ?? [], shift) });
}
