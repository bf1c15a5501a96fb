import { setImmediate } from "node:timers/promises";
import { quote } from "#contract/api/describe-issue.ts";
import { fittedName } from "#contract/api/fitted-name.ts";
import type { ImportOptions } from "#contract/api/import-schemas.ts";
import type { StoredOmission } from "#contract/unchecked/omissions.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { ImportError } from "#formats/files/import-error.ts";
import { CURVE_LIMITS } from "#model/curves/limits.ts";
import type { Section } from "#model/curves/section-pack.ts";
import { PACK_KEYS, SectionPacker } from "#model/curves/section-packer.ts";
import { CheckedKeys } from "./checked-keys.ts";
import type { ShowBuilder } from "./show-format.ts";

const MAX_WARNINGS = 50;
/** Readers block, so the event loop gets a turn this often, in which a pack is written or a cancellation arrives. */
const DRONES_A_TURN = 4;

export interface ShowBuilderSetup {
  options: ImportOptions;
  /** What messages call the file. */
  entryName: string;
  /** Given the sections of each pack as it fills, by ascending id. The reader works one pack ahead of it. */
  onSections: (sections: Section[]) => Promise<void> | void;
  onProgress?: ((share: number) => void) | undefined;
  signal?: AbortSignal | undefined;
}

export interface BuiltDrones {
  /** Ascending. */
  ids: number[];
  /** In the same order. */
  names: Array<string | undefined>;
  warnings: string[];
  omissions: StoredOmission[];
}

/** `finish` hands over the last pack. It throws if there was no drone. */
export function createShowBuilder({ options, entryName, onSections, onProgress, signal }: ShowBuilderSetup): {
  builder: ShowBuilder;
  finish(): Promise<BuiltDrones>;
} {
  const where = { entry: entryName };
  const firstId = options.firstId ?? 0;
  const ids: number[] = [];
  const names: BuiltDrones["names"] = [];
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

  const builder: ShowBuilder = {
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

  async function finish(): Promise<BuiltDrones> {
    signal?.throwIfAborted();
    if (names.length === 0) throw new ImportError(where, "It has no drones. Export the show again, with its drones.");
    await handOver();
    await handing;
    return { ids, names, warnings: [...warnings], omissions: [...omissions.values()] };
  }

  return { builder, finish };
}

export function tooManyDrones(entry: string, firstId: number): ImportError {
  const remedy = firstId > 0 ? "Give a lower firstId." : "Split the show.";
  const cause = `It has more drones than the ${MAX_DRONES - firstId} ids from ${firstId} to ${MAX_DRONES - 1}.`;
  return new ImportError({ entry }, `${cause} ${remedy}`, 413);
}
