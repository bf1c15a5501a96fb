import type { DropZone, FoundDropZone, StoredDropZone } from "#contract/api/drop-zone-schemas.ts";
import type { Fence } from "#contract/limits/safety-limits.ts";
import type { Conditions } from "#contract/limits/simulation-conditions.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";
import { runInThread } from "#runtime/threads/thread-task.ts";
import { toTransferable } from "../curve-store/transferable-show.ts";
import { KeptResults, keyOf } from "../jobs/cached-jobs.ts";
import { Semaphore } from "../jobs/semaphore.ts";
import type { SettingsStore } from "../library/settings-store.ts";
import type { ShowLimits } from "../limits/show-limits.ts";
import type { CheckParts, CheckTerms } from "./checks.ts";
import type { DropZoneOrder, dropZoneTask } from "./drop-zone-thread.ts";
import { NO_TERRAIN, type TerrainReading } from "./site-terrain.ts";

const THREAD = new URL("./drop-zone-thread.js", import.meta.url);
const UNKNOWN_TERRAIN =
  "The venue's terrain could not be read. Start the control service, then find the drop zone again.";

type Parts = CheckParts & { limits: ShowLimits; settings: SettingsStore };

/** Computes drop zones in a thread, and saves each show's latest in its settings. */
export class DropZones {
  readonly #parts: Parts;
  readonly #settings: SettingsStore;
  readonly #semaphore = new Semaphore(1);
  readonly #results = new KeptResults<DropZone>();

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#settings = parts.settings;
  }

  async findAndSave(id: string, conditions: Conditions, site: TerrainReading, signal: AbortSignal): Promise<DropZone> {
    const { fences } = await this.#parts.limits.of(id);
    const found = await this.#find(id, { conditions, fences }, site, signal);
    if (!found) throw new RequestFailure(503, UNKNOWN_TERRAIN);
    await this.#settings.change(id, "dropZone", () => ({ conditions, found }));
    return found.zone;
  }

  /** The saved zone, even if the show has changed since. */
  async stored(id: string): Promise<StoredDropZone> {
    return { found: (await this.#settings.read(id, "dropZone"))?.found ?? null };
  }

  async forget(id: string): Promise<void> {
    await this.#settings.change(id, "dropZone", () => ({ conditions: null }));
  }

  /** Recomputes the zone for the current show, under the saved conditions. */
  async forCheck(
    id: string,
    fences: Fence[],
    site: TerrainReading,
    signal: AbortSignal,
  ): Promise<Pick<CheckTerms, "dropZone" | "lacksDropZone">> {
    const conditions = (await this.#settings.read(id, "dropZone"))?.conditions;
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
    const { library, jobs } = this.#parts;
    const { name, revision: listedRevision } = library.find(id).summary;
    const { flight, show, revision } = await this.#flightOf(id);
    const order: DropZoneOrder = { ...terms, flight };
    const ground = "path" in flight && flight.hasOwnTerrain ? NO_TERRAIN : site;
    const key = keyOf(id, revision, order, { terrain: await ground.placement() });
    const find = async (onProgress: (share: number) => void): Promise<DropZone | undefined> => {
      const field = await ground.field();
      if (field === undefined) return undefined;
      const transferable = show && (await toTransferable(show, signal));
      const options = { onProgress, signal, transferList: transferable?.tracks.flat() ?? [] };
      const zone = await runInThread<typeof dropZoneTask>(THREAD, { ...order, transferable, field }, options);
      this.#results.keep(key, zone);
      return zone;
    };
    const zone =
      this.#results.get(key) ??
      (await jobs.run("dropZone", name, (report) =>
        this.#semaphore.take(signal, async () => this.#results.get(key) ?? find(report)),
      ));
    return zone && { zone, revision: listedRevision, fences: terms.fences };
  }

  async #flightOf(id: string): Promise<{ flight: DropZoneOrder["flight"]; show?: CurveShow; revision?: number }> {
    const { library, curves, recordings } = this.#parts;
    const { store, summary } = library.find(id);
    if (summary.isRecording) {
      throw new RequestFailure(409, `"${summary.name}" is still being recorded. Stop it, then find its drop zone.`);
    }
    if (store === recordings) {
      const { path } = await recordings.fileOf(id);
      const { periods } = await recordings.contextOf(id);
      return { flight: { path, hasOwnTerrain: periods.some(({ limits }) => limits) } };
    }
    const { motion, ...keys } = await curves.placedRevisionOf(id);
    return { flight: { motion }, ...keys };
  }
}
