import { setImmediate } from "node:timers/promises";
import { quote } from "#contract/api/describe-issue.ts";
import { fittedName } from "#contract/api/fitted-name.ts";
import type { ImportOptions, ShowExtras } from "#contract/api/import-schemas.ts";
import { ImportError } from "#contract/limits/import-error.ts";
import type { StoredOmission } from "#contract/unchecked/omissions.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { CURVE_LIMITS } from "#model/curves/limits.ts";
import type { CurveShow, Section } from "#model/curves/section-pack.ts";
import { PACK_KEYS, SectionPacker } from "#model/curves/section-packer.ts";
import { omissionsOfFile } from "#model/limits/file-limits.ts";
import type { Bundle } from "../files/bundle.ts";
import { CheckedKeys } from "./reader/checked-keys.ts";
import type { Reading, ShowFormat, ShowHeader } from "./reader/show-format.ts";

const MAX_WARNINGS = 50;
/** Readers block, so the event loop gets a turn this often, in which a pack is written or a cancellation arrives. */
const DRONES_A_TURN = 4;

export interface ReadingSetup {
  options: ImportOptions;
  /** What messages call the file. */
  entryName: string;
  /** Given the sections of each pack as it fills, by ascending id. The reader works one pack ahead of it. */
  onSections: (sections: Section[]) => Promise<void> | void;
  onProgress?: ((share: number) => void) | undefined;
  signal?: AbortSignal | undefined;
}

export interface ReadingResult {
  /** Ascending. */
  ids: number[];
  /** In the same order. */
  names: Array<string | undefined>;
  warnings: string[];
  omissions: StoredOmission[];
}

/** `finish` hands over the last pack. It throws if there was no drone. */
export function createReading({ options, entryName, onSections, onProgress, signal }: ReadingSetup): {
  reading: Reading;
  finish(): Promise<ReadingResult>;
} {
  const where = { entry: entryName };
  const firstId = options.firstId ?? 0;
  const ids: number[] = [];
  const names: ReadingResult["names"] = [];
  const warnings = new Set<string>();
  const omissions = new Map<string, StoredOmission>();
  const packer = new SectionPacker();
  let handing: Promise<void> = Promise.resolve();
  let handedKeys = 0;

  async function handOver(): Promise<void> {
    handedKeys += packer.keyCount;
    const sections = packer.finish();
    await handing;
    if (sections.length > 0) handing = Promise.resolve(onSections(sections));
    // A failure is met at the next hand-over.
    handing.catch(() => {});
  }

  const reading: Reading = {
    options,
    async addDrone(givenName, addKeys, ownId = 0) {
      signal?.throwIfAborted();
      const nextId = ids.length === 0 ? firstId : ids[ids.length - 1] + 1;
      const droneId = options.firstId === undefined ? Math.max(ownId, nextId) : nextId;
      if (droneId >= MAX_DRONES) throw tooManyDrones(entryName, firstId);
      const name = fittedName(givenName);
      const keys = new CheckedKeys(packer.beginSection(droneId), CURVE_LIMITS.keys - handedKeys, (cause, status) => {
        return new ImportError(where, `Drone ${name === undefined ? droneId : quote(name)} ${cause}`, status);
      });
      addKeys(keys);
      keys.end();
      ids.push(droneId);
      names.push(name);
      if (packer.keyCount >= PACK_KEYS) await handOver();
      else if (names.length % DRONES_A_TURN === 0) await setImmediate();
    },
    warn(text) {
      warnings.add(warnings.size < MAX_WARNINGS || warnings.has(text) ? text : "Further warnings were left out.");
    },
    omit(omission) {
      if (omissions.size < MAX_WARNINGS) omissions.set(JSON.stringify(omission), omission);
    },
    progress(share) {
      signal?.throwIfAborted();
      onProgress?.(Math.min(Math.max(share, 0), 1));
    },
  };

  async function finish(): Promise<ReadingResult> {
    signal?.throwIfAborted();
    if (names.length === 0) throw new ImportError(where, "It has no drones. Export the show again, with its drones.");
    await handOver();
    await handing;
    return { ids, names, warnings: [...warnings], omissions: [...omissions.values()] };
  }

  return { reading, finish };
}

export interface ImportedShow extends ReadingResult {
  show: CurveShow & ShowExtras;
  header: ShowHeader;
}

/** Reads a bundle of a known format into memory, as one track. */
export async function readAs(
  format: ShowFormat,
  bundle: Bundle,
  options: ImportOptions = {},
  watch: Pick<ReadingSetup, "onProgress" | "signal"> = {},
): Promise<ImportedShow> {
  const packs: Section[][] = [];
  const onSections = (sections: Section[]): void => void packs.push(sections);
  const { reading, finish } = createReading({ ...watch, options, entryName: labelOf(bundle), onSections });
  const header = await format.read(bundle, reading);
  for (const warning of bundle.warnings) reading.warn(warning);
  const result = await finish();
  const show = {
    name: fittedName(header.name) ?? fittedName(bundle.name) ?? format.name,
    cues: header.cues ?? [],
    tracks: [{ name: format.name, sections: packs.flat() }],
    endsWithFlight: format.endsWithFlight,
    ...(header.fences && { fences: header.fences }),
  };
  return { show, header, ...result, omissions: omissionsOfFile({ ...result, limits: header.limits }) };
}

/** What messages call a bundle as a whole. */
export function labelOf({ name, entries }: Bundle): string {
  return entries.length === 1 ? entries[0].name : name;
}

export function tooManyDrones(entry: string, firstId: number): ImportError {
  const remedy = firstId > 0 ? "Give a lower firstId." : "Split the show.";
  const cause = `It has more drones than the ${MAX_DRONES - firstId} ids from ${firstId} to ${MAX_DRONES - 1}.`;
  return new ImportError({ entry }, `${cause} ${remedy}`, 413);
}
