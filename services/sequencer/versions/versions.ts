import type { CheckResult } from "#contract/api/check-schemas.ts";
import type { ChangedShow, ShowVersions, VersionChanges } from "#contract/api/version-schemas.ts";
import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { someOf } from "#contract/messages/general.ts";
import { versionMessages } from "#contract/messages/versions.ts";
import { warningFields } from "#contract/messages/warnings.ts";
import { summaryFromWire } from "#contract/wire/shows-from-wire.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { playingSections } from "#model/curves/curve-player.ts";
import { idRangeOf } from "#model/curves/renumber.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";
import { omissionsOfFile } from "#model/limits/file-limits.ts";
import type { ShowSettings } from "#model/shows/show-settings.ts";
import { slotWarnings } from "#model/shows/slotted-player.ts";
import { shiftStaging } from "#model/staging/staging.ts";
import type { CurveStore } from "../curve-store/curve-store.ts";
import { shiftNames } from "../curve-store/folder-files.ts";
import { versionsOf } from "../curve-store/manifest.ts";
import type { ShowFolder } from "../curve-store/show-folder.ts";
import type { ShowLimits } from "../limits/show-limits.ts";
import { approvalOf, newApproval } from "./approval.ts";
import { compareFlights, type FlightChanges } from "./compare-flights.ts";
import { idShiftFor, type NewFile, notTakenOver, proposedBy, warningsOfProposed } from "./new-file.ts";
import {
  findOtherVersion,
  flightOf,
  loadVersion,
  type NextVersion,
  readChanges,
  readVersion,
  writeChanges,
} from "./version-files.ts";

const MOST_VERSIONS = 100;

export interface Target {
  id: string;
  ifRevision: number | undefined;
  signal: AbortSignal;
}

interface Parts {
  curves: CurveStore;
  limits: ShowLimits;
  /** Unset if it cannot be checked. */
  check(id: string, signal: AbortSignal): Promise<CheckResult | undefined>;
  /** Throws if the show's flight must stay as it is for now. */
  refuseInUse(id: string): void;
}

type Prepare = (folder: ShowFolder) => Promise<NextVersion & { notes?: CodedMessage[] }>;

/** The versions of each show's flight. All else that a show has is common to its versions. */
export class Versions {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  list(id: string): Promise<ShowVersions> {
    const { curves } = this.#parts;
    return curves.withLock(id, undefined, async ({ path, manifest }) => {
      const revisions = versionsOf(manifest).map(async ({ version, droneCount, durationS, log }) => ({
        ...{ version: version.number, filename: version.filename ?? null, addedBy: version.addedBy ?? null },
        addedAt: new Date(version.addedAtMs ?? manifest.createdAtMs).toISOString(),
        ...{ isLoaded: version.number === manifest.version.number, isEdited: version.edits > 0 },
        ...{ droneCount, durationS, sizeBytes: log.bytes, changes: await readChanges(path, version.number) },
      }));
      const newestFirst = (await Promise.all(revisions)).sort((a, b) => b.version - a.version);
      return { revisions: newestFirst, approval: await approvalOf(curves, id) };
    });
  }

  async add(target: Target, file: NewFile, addedBy: string): Promise<ChangedShow> {
    const { curves, limits } = this.#parts;
    const inForce = await limits.unplacedOf(target.id);
    const ownFences = (await curves.settingsOf(target.id)).limits?.fences;
    const changed = await this.#load(target, async (folder) => {
      const { manifest, idShift } = folder;
      if (versionsOf(manifest).length >= MOST_VERSIONS) {
        throw new RequestFailure(409, versionMessages.versionsFull({ most: MOST_VERSIONS }));
      }
      const { extras = {}, warnings = [], options } = file;
      const { endsWithFlight } = extras;
      const shift = idShiftFor(file, manifest);
      const show = flightOf(manifest, file.tracks, endsWithFlight, shift);
      const { firstId } = idRangeOf(show);
      const proposed = proposedBy(file, manifest, inForce, ownFences);
      const lasting = warningsOfProposed(proposed);
      const version = {
        ...{ number: (manifest.lastVersion ?? 1) + 1, edits: 0, baseId: firstId - idShift, proposed },
        ...{ filename: options.filename?.slice(0, SHOW_LIMITS.nameLength), addedBy, addedAtMs: Date.now() },
      };
      const omissions = omissionsOfFile(extras);
      return {
        stored: { version, omissions, endsWithFlight, ...warningFields([...warnings, ...lasting]) },
        show,
        brought: shiftStaging(file.brought, shift),
        // The folder adds the show's own shift when it reads them.
        names: shiftNames(file.names, shift).map(({ id, name }) => ({ id: id - idShift, name })),
        notes: [
          ...lasting,
          ...notTakenOver(file, manifest, inForce, await folder.settings()),
          ...(shift === 0 ? [] : [versionMessages.versionRenumbered({ firstId })]),
        ],
      };
    });
    // The version is stored already. Without this, its list only lacks the new verdict.
    await curves
      .withLock(target.id, undefined, ({ path }) => writeChanges(path, changed.version, changed.changes))
      .catch(() => {});
    return changed;
  }

  restore(target: Target, number: number): Promise<ChangedShow> {
    return this.#load(target, (folder) => readVersion(folder, number));
  }

  remove({ id, ifRevision }: Target, number: number): Promise<void> {
    return this.#parts.curves.editManifest(id, ifRevision, (manifest) => {
      const removed = findOtherVersion(manifest, number);
      if (manifest.approval?.version === number) {
        throw new RequestFailure(409, versionMessages.versionIsApproved({ version: number }));
      }
      return { otherVersions: manifest.otherVersions?.filter((other) => other !== removed) };
    });
  }

  async approve({ id, ifRevision }: Target, number: number, name: string): Promise<void> {
    const { curves } = this.#parts;
    const site = await curves.placer.site();
    await curves.editManifest(id, ifRevision, (show) => ({ approval: newApproval(show, number, name, site) }));
  }

  withdrawApproval({ id, ifRevision }: Target): Promise<void> {
    return this.#parts.curves.editManifest(id, ifRevision, () => ({ approval: undefined }));
  }

  /** Checks run outside the show's lock, so a verdict counts only if it is of the revision in question. */
  async #load({ id, ifRevision, signal }: Target, prepare: Prepare): Promise<ChangedShow> {
    const { curves, check, refuseInUse } = this.#parts;
    const checkedBefore = await check(id, signal);
    const changed = await curves.editFolder(id, ifRevision, async (folder, before) => {
      const { notes = [], ...next } = await prepare(folder);
      const flight = await compareFlights(before, next.show);
      const changes: VersionChanges = {
        fromVersion: folder.manifest.version.number,
        ...flight,
        verdict: { before: verdictAt(folder.summary.revision, checkedBefore), after: null },
        ...warningFields([...notes, ...misfitsOf(next.show, flight, await folder.settings())]),
      };
      signal.throwIfAborted();
      refuseInUse(id);
      await loadVersion(folder, next, changes);
      return { ...summaryFromWire(folder.summary), version: next.stored.version.number, changes };
    });
    changed.changes.verdict.after = verdictAt(changed.revision, await check(id, signal));
    return changed;
  }
}

function verdictAt(revision: number, result: CheckResult | undefined): CheckResult["verdict"] | null {
  return result?.show.revision === revision ? result.verdict : null;
}

/** The slots and cues that were kept, and no longer suit the flight. */
function misfitsOf(show: CurveShow, changes: FlightChanges, { slots = [] }: ShowSettings): CodedMessage[] {
  const ids = Uint16Array.from(playingSections(show), ({ droneId }) => droneId);
  const assigned = new Set(slots.map(({ slot }) => slot));
  const moved = changes.takeOffMovedIds.filter((id) => assigned.has(id));
  const late = show.cues.filter(({ timeS }) => timeS > changes.durationS.after).map(({ name }) => name);
  return [
    ...slotWarnings(ids, slots),
    ...(moved.length > 0 ? [versionMessages.versionSlotsMoved({ slots: someOf(moved) })] : []),
    ...(late.length > 0 ? [versionMessages.versionCuesPastEnd({ names: someOf(late) })] : []),
  ];
}
