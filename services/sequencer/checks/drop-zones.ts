import type { DropZone, FoundDropZone, StoredDropZone } from "#contract/api/drop-zone-schemas.ts";
import type { Fence } from "#contract/limits/safety-limits.ts";
import type { Conditions } from "#contract/limits/simulation-conditions.ts";
import { libraryMessages } from "#contract/messages/library.ts";
import { recorderMessages } from "#contract/messages/recorder.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";
import { runInThread } from "#runtime/threads/thread-task.ts";
import { toTransferable } from "../curve-store/transferable-show.ts";
import { CachedJobs } from "../jobs/cached-jobs.ts";
import { refuseWhileRecording } from "../library/refusals.ts";
import type { CheckParts, CheckTerms } from "./checks.ts";
import type { DropZoneOrder, dropZoneTask } from "./drop-zone-thread.ts";
import { NO_TERRAIN, type TerrainReading } from "./site-terrain.ts";

const THREAD = new URL("./drop-zone-thread.js", import.meta.url);

/** Computes drop zones in a thread, and saves each show's latest in its settings. */
export class DropZones {
  readonly #parts: CheckParts;
  readonly #jobs: CachedJobs<DropZone | undefined>;

  constructor(parts: CheckParts) {
    this.#parts = parts;
    this.#jobs = new CachedJobs(parts.jobs, "dropZone", 1);
  }

  async findAndSave(id: string, conditions: Conditions, site: TerrainReading, signal: AbortSignal): Promise<DropZone> {
    const { fences } = await this.#parts.limits.of(id);
    const found = await this.#find(id, { conditions, fences }, site, signal);
    if (!found) throw new RequestFailure(503, libraryMessages.dropZoneTerrainUnknown());
    await this.#parts.settings.change(id, "dropZone", () => ({ conditions, found }));
    return found.zone;
  }

  /** The saved zone, even if the show has changed since. */
  async stored(id: string): Promise<StoredDropZone> {
    return { found: (await this.#parts.settings.read(id, "dropZone"))?.found ?? null };
  }

  async forget(id: string): Promise<void> {
    await this.#parts.settings.change(id, "dropZone", () => ({ conditions: null }));
  }

  /** Recomputes the zone for the current show, under the saved conditions. */
  async forCheck(
    id: string,
    fences: Fence[],
    site: TerrainReading,
    signal: AbortSignal,
  ): Promise<Pick<CheckTerms, "dropZone" | "lacksDropZone">> {
    const conditions = (await this.#parts.settings.read(id, "dropZone"))?.conditions;
    const found = conditions ? await this.#find(id, { conditions, fences }, site, signal) : null;
    return { dropZone: found?.zone, lacksDropZone: found === undefined };
  }

  /** Unset if the terrain is unknown: assuming flat ground could miss a fence breach. */
  async #find(
    id: string,
    terms: Omit<DropZoneOrder, "flight">,
    site: TerrainReading,
    signal: AbortSignal,
  ): Promise<FoundDropZone | undefined> {
    const { name, revision: listedRevision } = this.#parts.library.find(id).summary;
    const { flight, show, revision } = await this.#flightOf(id);
    const order: DropZoneOrder = { ...terms, flight };
    const ground = "path" in flight && flight.hasOwnTerrain ? NO_TERRAIN : site;
    const inputs = { id, revision, order, terrain: await ground.placement() };
    const zone = await this.#jobs.run({ name, inputs, signal }, async (onProgress) => {
      const field = await ground.field();
      if (field === undefined) return { result: undefined, isCacheable: false };
      const transferable = show && (await toTransferable(show, signal));
      const options = { onProgress, signal, transferList: transferable?.tracks.flat() ?? [] };
      const result = await runInThread<typeof dropZoneTask>(THREAD, { ...order, transferable, field }, options);
      return { result, isCacheable: true };
    });
    const placed = "motion" in flight && { shiftCm: flight.motion.shiftCm };
    return zone && { zone, revision: listedRevision, fences: terms.fences, ...placed };
  }

  async #flightOf(id: string): Promise<{ flight: DropZoneOrder["flight"]; show?: CurveShow; revision?: number }> {
    const { library, curves, recordings } = this.#parts;
    const { store, summary } = library.find(id);
    refuseWhileRecording(summary, recorderMessages.stopThenFindDropZone());
    if (store === recordings) {
      const { path } = await recordings.fileOf(id);
      const { periods } = await recordings.setupOf(id);
      return { flight: { path, hasOwnTerrain: periods.some(({ limits }) => limits) } };
    }
    const { motion, ...keys } = await curves.placedRevisionOf(id);
    return { flight: { motion }, ...keys };
  }
}
