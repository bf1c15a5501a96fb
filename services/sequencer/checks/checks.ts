import type { CheckResult } from "#contract/api/check-schemas.ts";
import type { DropZone } from "#contract/api/drop-zone-schemas.ts";
import { FINDING_CAPS, type Limits } from "#contract/limits/safety-limits.ts";
import { libraryMessages } from "#contract/messages/library.ts";
import { recorderMessages } from "#contract/messages/recorder.ts";
import type { Omission } from "#contract/unchecked/omissions.ts";
import { summaryFromWire } from "#contract/wire/shows-from-wire.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";
import type { ShowSummary } from "#proto";
import { runInThread } from "#runtime/threads/thread-task.ts";
import { toTransferable } from "../curve-store/transferable-show.ts";
import { CachedJobs } from "../jobs/cached-jobs.ts";
import type { Jobs } from "../jobs/jobs.ts";
import { refuseWhileRecording } from "../library/refusals.ts";
import type { ShowLimits, Stores } from "../limits/show-limits.ts";
import type { CheckOrder, checkTask } from "./check-thread.ts";
import { NO_TERRAIN, type TerrainReading } from "./site-terrain.ts";

const THREAD = new URL("./check-thread.js", import.meta.url);
/** Each takes a core and a copy of its keys. With two, a small show need not wait for a large one. */
const CHECKS_AT_ONCE = 2;
const LARGEST_CACHED_BYTES = 4 * 2 ** 20;
const BREAKS_OWN_LIMITS: Omission = { code: "versionBreaksOwnLimits", params: {} };
const VERDICT_ONLY = { dropZone: undefined, lacksDropZone: false, maxFindings: 1 };

export type CheckParts = Stores & { limits: ShowLimits; jobs: Jobs };

interface Subject extends Pick<CheckOrder, "about" | "flight"> {
  /** The curves that are checked. */
  keys?: { show: CurveShow; revision: number };
}

export interface CheckTerms {
  limits: Limits;
  /** Found against the same fences. */
  dropZone: DropZone | undefined;
  /** It has a drop zone, which could not be found because the terrain is unknown. */
  lacksDropZone: boolean;
  maxFindings?: number | undefined;
}

/** Checks shows of any kind in threads, and keeps the latest results. */
export class Checks {
  readonly #parts: CheckParts;
  readonly #jobs: CachedJobs<Uint8Array>;

  constructor(parts: CheckParts) {
    this.#parts = parts;
    this.#jobs = new CachedJobs(parts.jobs, "check", CHECKS_AT_ONCE);
  }

  /** Resolves to the JSON of a `CheckResult`. A version does not pass if it breaks the limits of its own file. */
  async run(id: string, terms: CheckTerms, site: TerrainReading, signal: AbortSignal): Promise<Uint8Array> {
    const result = await this.#run(id, terms, site, signal);
    const limits = await this.#parts.limits.proposedFor(id, terms.limits);
    if (!limits || resultOf(result).verdict !== "passed") return result;
    if (resultOf(await this.#run(id, { limits, ...VERDICT_ONLY }, site, signal)).verdict === "passed") return result;
    return this.#run(id, terms, site, signal, BREAKS_OWN_LIMITS);
  }

  /** An export lacks the limits of the version's own file, so it is given the outcome of checking against them. */
  async omissionsForExport(id: string, site: TerrainReading, signal: AbortSignal): Promise<Omission[]> {
    const { curves, limits } = this.#parts;
    if (Object.keys(curves.manifestOf(id)?.version.proposed ?? {}).length === 0) return [];
    const result = await this.run(id, { limits: await limits.of(id), ...VERDICT_ONLY }, site, signal);
    return resultOf(result).unchecked.some(({ code }) => code === BREAKS_OWN_LIMITS.code) ? [BREAKS_OWN_LIMITS] : [];
  }

  async #run(
    id: string,
    terms: CheckTerms,
    site: TerrainReading,
    signal: AbortSignal,
    ...omissions: Omission[]
  ): Promise<Uint8Array> {
    const { library, recordings } = this.#parts;
    const { store, summary } = library.find(id);
    // A recording has its own terrain.
    const ground = store === recordings ? NO_TERRAIN : site;
    const terrain = await ground.placement();
    const { keys, ...subject } = await (store === recordings ? this.#recording(summary) : this.#curves(id, omissions));
    const order: CheckOrder = { ...subject, ...terms, maxFindings: terms.maxFindings ?? FINDING_CAPS.usual };
    const inputs = { id, revision: keys?.revision, order, terrain };
    return this.#jobs.run({ name: summary.name, inputs, signal }, async (onProgress) => {
      // It may have been deleted while this waited.
      library.find(id);
      const field = await ground.field();
      const transferable = keys && (await toTransferable(keys.show, signal));
      const transferList = transferable?.tracks.flat();
      const options = { onProgress, signal, transferList, tooLarge: libraryMessages.checkOutOfMemory() };
      const result = await runInThread<typeof checkTask>(THREAD, { ...order, transferable, field }, options);
      return { result, isCacheable: result.length <= LARGEST_CACHED_BYTES && field !== undefined };
    });
  }

  async #curves(id: string, omissions: Omission[]): Promise<Subject> {
    const { curves, library } = this.#parts;
    const { motion, ...keys } = await curves.placedRevisionOf(id);
    const flight = { motion, omissions: [...curves.omissionsOf(id), ...omissions] };
    return { about: aboutOf(library.find(id).summary), flight, keys };
  }

  async #recording(summary: ShowSummary): Promise<Subject> {
    refuseWhileRecording(summary, recorderMessages.stopThenCheck());
    return { about: aboutOf(summary), flight: await this.#parts.recordings.fileOf(summary.id) };
  }
}

export function resultOf(json: Uint8Array): CheckResult {
  return JSON.parse(new TextDecoder().decode(json));
}

function aboutOf(summary: ShowSummary): CheckOrder["about"] {
  const { name, kind, droneCount, durationS, revision } = summaryFromWire(summary);
  return { name, kind, droneCount, durationS, revision };
}
