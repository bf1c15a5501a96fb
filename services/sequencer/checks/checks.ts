import type { DropZone } from "#contract/api/drop-zone-schemas.ts";
import { summaryFromWire } from "#contract/api/shows-from-wire.ts";
import { FINDING_CAPS, type Limits } from "#contract/limits/safety-limits.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";
import type { ShowSummary } from "#proto";
import { runInThread } from "#runtime/threads/thread-task.ts";
import type { CurveStore } from "../curve-store/curve-store.ts";
import { toTransferable } from "../curve-store/transferable-show.ts";
import { KeptResults, keyOf } from "../jobs/cached-jobs.ts";
import type { Jobs } from "../jobs/jobs.ts";
import { Semaphore } from "../jobs/semaphore.ts";
import type { Library } from "../library/library.ts";
import type { RecordingStore } from "../recordings/recording-store.ts";
import type { CheckOrder, checkTask } from "./check-thread.ts";
import { NO_TERRAIN, type TerrainReading } from "./site-terrain.ts";

const THREAD = new URL("./check-thread.js", import.meta.url);
/** Each takes a core and a copy of its keys. With two, a small show need not wait for a large one. */
const CHECKS_AT_ONCE = 2;
const LARGEST_KEPT_BYTES = 4 * 2 ** 20;
const TOO_LARGE = "Checking the show takes more memory than there is. Ask for fewer findings, or split the show.";

export interface CheckParts {
  library: Library;
  curves: CurveStore;
  recordings: RecordingStore;
  jobs: Jobs;
}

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
  readonly #semaphore = new Semaphore(CHECKS_AT_ONCE);
  readonly #results = new KeptResults<Uint8Array>();

  constructor(parts: CheckParts) {
    this.#parts = parts;
  }

  /** Resolves to the JSON of a `CheckResult`. */
  async run(id: string, terms: CheckTerms, site: TerrainReading, signal: AbortSignal): Promise<Uint8Array> {
    const { library, jobs, recordings } = this.#parts;
    const { store, summary } = library.find(id);
    // A recording has its own terrain.
    const ground = store === recordings ? NO_TERRAIN : site;
    const terrain = await ground.placement();
    const { keys, ...subject } = await (store === recordings ? this.#recording(summary) : this.#curves(id));
    const order: CheckOrder = { ...subject, ...terms, maxFindings: terms.maxFindings ?? FINDING_CAPS.usual };
    const key = keyOf(id, keys?.revision, order, { terrain });
    const check = async (onProgress: (share: number) => void): Promise<Uint8Array> => {
      // It may have been deleted while this waited.
      library.find(id);
      const field = await ground.field();
      const transferable = keys && (await toTransferable(keys.show, signal));
      const options = { onProgress, signal, transferList: transferable?.tracks.flat() ?? [], tooLarge: TOO_LARGE };
      const result = await runInThread<typeof checkTask>(THREAD, { ...order, transferable, field }, options);
      if (result.length <= LARGEST_KEPT_BYTES && field !== undefined) this.#results.keep(key, result);
      return result;
    };
    return (
      this.#results.get(key) ??
      jobs.run("check", summary.name, (report) =>
        this.#semaphore.take(signal, async () => this.#results.get(key) ?? check(report)),
      )
    );
  }

  async #curves(id: string): Promise<Subject> {
    const { curves, library } = this.#parts;
    const { motion, ...keys } = await curves.placedRevisionOf(id);
    const flight = { motion, omissions: curves.omissionsOf(id) };
    return { about: aboutOf(library.find(id).summary), flight, keys };
  }

  async #recording(summary: ShowSummary): Promise<Subject> {
    if (summary.isRecording) {
      throw new RequestFailure(409, `"${summary.name}" is still being recorded. Stop it, then check it.`);
    }
    return { about: aboutOf(summary), flight: await this.#parts.recordings.fileOf(summary.id) };
  }
}

function aboutOf(summary: ShowSummary): CheckOrder["about"] {
  const { name, kind, droneCount, durationS, revision } = summaryFromWire(summary);
  return { name, kind, droneCount, durationS, revision };
}
