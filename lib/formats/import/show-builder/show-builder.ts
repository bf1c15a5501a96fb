import { setImmediate } from "node:timers/promises";
import { fittedName } from "#contract/api/fitted-name.ts";
import type { ImportOptions } from "#contract/api/import-schemas.ts";
import type { StoredPyro } from "#contract/api/pyro-schemas.ts";
import { quote } from "#contract/api/validation-issues.ts";
import { importMessages } from "#contract/messages/show-import.ts";
import type { StoredOmission } from "#contract/unchecked/omissions.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { ImportError } from "#formats/files/import-error.ts";
import { CURVE_LIMITS } from "#model/curves/limits.ts";
import type { Section } from "#model/curves/section-pack.ts";
import { PACK_KEYS, SectionPacker } from "#model/curves/section-packer.ts";
import { CheckedKeys } from "./checked-keys.ts";
import { FileEffects } from "./file-effects.ts";
import type { ShowBuilder } from "./show-format.ts";

const MAX_WARNINGS = 50;
const WARNINGS_CUT = importMessages.importWarningsCut();
/** Readers block. Yielding to the event loop this often lets a pack be written. */
const DRONES_PER_YIELD = 4;

interface ShowBuilderSetup {
  options: ImportOptions;
  /** The file's name in messages. */
  entryName: string;
  /** Given the sections of each pack as it fills, by ascending id. The reader works one pack ahead of it. */
  onSections: (sections: Section[]) => Promise<void> | void;
  onProgress?: ((share: number) => void) | undefined;
}

export interface BuiltDrones {
  /** Ascending. */
  ids: number[];
  /** In the same order. */
  names: Array<string | undefined>;
  warnings: CodedMessage[];
  omissions: StoredOmission[];
  pyro?: StoredPyro | undefined;
}

/** Checks and packs the drones that a format's reader adds. `finish` flushes the last pack, and throws if there was no drone. */
export function createShowBuilder({ options, entryName, onSections, onProgress }: ShowBuilderSetup) {
  const firstId = options.firstId ?? 0;
  const ids: number[] = [];
  const names: BuiltDrones["names"] = [];
  const warnings = new Map<string, CodedMessage>();
  const omissions = new Map<string, StoredOmission>();
  const packer = new SectionPacker();
  const effects = new FileEffects((warning) => builder.warn(warning));
  let flushing: Promise<void> = Promise.resolve();
  let flushedKeys = 0;

  async function flush(): Promise<void> {
    flushedKeys += packer.keyCount;
    const sections = packer.finish();
    await flushing;
    if (sections.length > 0) flushing = Promise.resolve(onSections(sections));
    // The next flush rethrows a failure. Until then it must not count as unhandled.
    flushing.catch(() => {});
  }

  const builder: ShowBuilder = {
    options,
    async addDrone(givenName, addKeys, ownId = 0) {
      const nextId = ids.length === 0 ? firstId : ids[ids.length - 1] + 1;
      const droneId = options.firstId === undefined ? Math.max(ownId, nextId) : nextId;
      if (droneId >= MAX_DRONES) throw tooManyDrones(entryName, firstId);
      const name = fittedName(givenName, builder.warn);
      const source = { entry: entryName, drone: name === undefined ? droneId : quote(name) };
      const keys = new CheckedKeys(packer.beginSection(droneId), CURVE_LIMITS.keys - flushedKeys, source);
      addKeys(keys);
      keys.end();
      ids.push(droneId);
      names.push(name);
      if (packer.keyCount >= PACK_KEYS) await flush();
      else if (names.length % DRONES_PER_YIELD === 0) await setImmediate();
    },
    addEffects: (given) => effects.add(ids[ids.length - 1], given),
    warn(warning) {
      const kept = warnings.size < MAX_WARNINGS || warnings.has(warning.detail) ? warning : WARNINGS_CUT;
      warnings.set(kept.detail, kept);
    },
    omit(omission) {
      if (omissions.size < MAX_WARNINGS) omissions.set(JSON.stringify(omission), omission);
    },
    progress: (share) => onProgress?.(Math.min(Math.max(share, 0), 1)),
  };

  async function finish(): Promise<BuiltDrones> {
    if (names.length === 0) throw new ImportError(entryName, importMessages.fileHasNoDrones());
    await flush();
    await flushing;
    return { ids, names, warnings: [...warnings.values()], omissions: [...omissions.values()], pyro: effects.finish() };
  }

  return { builder, finish };
}

export function tooManyDrones(entry: string, firstId: number): ImportError {
  const message = firstId > 0 ? importMessages.tooFewIdsAfterFirst : importMessages.fileHasTooManyDrones;
  const ids = { count: MAX_DRONES - firstId, first: firstId, last: MAX_DRONES - 1 };
  return new ImportError(entry, message(ids), 413);
}
