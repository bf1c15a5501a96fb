import { join } from "node:path";
import type { Staged, StagingPart } from "#contract/api/staging-schemas.ts";
import { stagingMessages } from "#contract/messages/staging.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { renamePatiently } from "#runtime/storage/rename.ts";
import type { Library } from "../library/library.ts";
import type { CurveStore } from "./curve-store.ts";
import { dmxTakeFileOf } from "./staging-files.ts";

export interface RevisedPart<Part extends StagingPart> {
  /** The part's own. It is 0 until the show has one, and leaves the show's revision, check and approval alone. */
  revision: number;
  value: Staged<Part> | undefined;
}

/** Reads and changes the parts of shows' staging. Every method throws a 404 if there is no such show. */
export class StagingStore {
  readonly #library: Library;
  readonly #curves: CurveStore;

  constructor(library: Library, curves: CurveStore) {
    this.#library = library;
    this.#curves = curves;
  }

  /** A recording has none. */
  async read<Part extends StagingPart>(id: string, part: Part): Promise<RevisedPart<Part>> {
    if (!this.#isOfCurves(id)) return { revision: 0, value: undefined };
    return this.#curves.withLock(id, undefined, async ({ staging }) => ({
      revision: staging.revisionOf(part),
      value: await staging.read(part),
    }));
  }

  /** Durable when it resolves, to the new revision. Throws a 412 if `ifRevision` is stale. `change` may throw. */
  async change<Part extends StagingPart>(
    id: string,
    part: Part,
    ifRevision: number | undefined,
    change: (was: Staged<Part> | undefined, droneIds: ReadonlySet<number>) => Staged<Part>,
  ): Promise<number> {
    const { name } = this.#library.find(id).summary;
    if (!this.#isOfCurves(id)) throw new RequestFailure(409, stagingMessages.recordingHasNoStaging({ name }));
    return this.#curves.editFolder(id, undefined, async (folder, { tracks }) => {
      const { staging } = folder;
      if (ifRevision !== undefined && ifRevision !== staging.revisionOf(part)) {
        throw new RequestFailure(412, stagingMessages.stagingChanged({ name }));
      }
      const droneIds = new Set(tracks.flatMap(({ sections }) => sections.map(({ droneId }) => droneId)));
      const written = await staging.write({ [part]: change(await staging.read(part), droneIds) });
      await folder.revise(async () => written);
      return staging.revisionOf(part);
    });
  }

  /** Moves the file at `path` into the show's folder. It reads nothing of the old take, so it replaces a damaged one. */
  setDmxTake(id: string, dmxTake: Staged<"dmxTake">, path?: string): Promise<void> {
    return this.#curves.editFolder(id, undefined, async (folder) => {
      const { staging = {} } = await folder.staging.write({ dmxTake });
      await folder.revise(async () => {
        if (path) await renamePatiently(path, join(folder.path, dmxTakeFileOf(staging.dmxTake)));
        return { staging };
      });
    });
  }

  #isOfCurves(id: string): boolean {
    return this.#library.find(id).store === this.#curves;
  }
}
