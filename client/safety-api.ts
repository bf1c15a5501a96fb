import type { CheckRequest, CheckResult, RecordingPlan } from "#contract/api/check-schemas.ts";
import type { FenceFile, FenceFileOptions } from "#contract/api/fence-file-schemas.ts";
import type { LimitsInput } from "#contract/api/limit-schemas.ts";
import type { Comparison, ComparisonSettings, LiveSafety, Slot, SlotTable } from "#contract/api/safety-schemas.ts";
import type { SlotFileOptions } from "#contract/api/slot-schemas.ts";
import type { Fence, Limits } from "#contract/limits/safety-limits.ts";
import { ApiError, type Cancellable, ifMatch, showPath } from "./http.ts";
import { SwarmApi, textOfIds } from "./swarm-api.ts";

const LIVE_LIMITS_PATH = "/safety/limits";
const MOST_TRIES = 20;

/** With `revision`, a change is refused with 412 if someone else has changed the limits since. */
export interface LimitsOptions {
  revision?: number;
}

/** The part of `Api` that concerns limits, checks, and plan against actual. */
export class SafetyApi extends SwarmApi {
  /** Progress comes with the stream's `shows` event. */
  checkShow(id: string, request: CheckRequest = {}, { signal }: Cancellable = {}): Promise<CheckResult> {
    return this.http.json("POST", `${showPath(id)}/check`, { body: request, signal });
  }

  /** The check against the show's own limits, as one HTML page. */
  async getReport(id: string, { signal, language }: Cancellable & { language?: "en" | "zh" } = {}): Promise<string> {
    return (await this.http.send("GET", `${showPath(id)}/report`, { query: { language }, signal })).text();
  }

  getShowLimits(id: string): Promise<Limits> {
    return this.http.json("GET", limitsPath(id));
  }

  /** `fences` replaces the list. To add or remove one, use `changeFences`. */
  patchShowLimits(id: string, change: LimitsInput, { revision }: LimitsOptions = {}): Promise<Limits> {
    return this.http.json("PATCH", limitsPath(id), { body: change, headers: ifMatch(revision) });
  }

  /** Back to those of its file, or else the outdoor preset. */
  resetShowLimits(id: string, { revision }: LimitsOptions = {}): Promise<Limits> {
    return this.http.json("DELETE", limitsPath(id), { headers: ifMatch(revision) });
  }

  /** A show's limits, or without `showId` the live ones, with the revision that their ETag names. */
  async getRevisedLimits(showId?: string): Promise<{ limits: Limits; revision: number }> {
    const response = await this.http.send("GET", limitsPath(showId));
    const revision = Number(response.headers.get("etag")?.replace(/\D/g, ""));
    return { limits: (await response.json()) as Limits, revision };
  }

  /** Loses nobody's fences: if someone else changes the limits meanwhile, `edit` is called again with their list. */
  async changeFences(edit: (fences: Fence[]) => LimitsInput["fences"], showId?: string): Promise<Limits> {
    for (let tries = 1; ; tries++) {
      const { limits, revision } = await this.getRevisedLimits(showId);
      const call = { body: { fences: edit(limits.fences) }, headers: ifMatch(revision) };
      try {
        return await this.http.json("PATCH", limitsPath(showId), call);
      } catch (error) {
        if (!(error instanceof ApiError && error.status === 412) || tries === MOST_TRIES) throw error;
      }
    }
  }

  /**
   * Reads a map or a ground station's fences into the stage frame, by the anchor. It stores nothing. Where polygons do
   * not give their kind, the refusal's `details.polygons` lists those that `kind` or `kinds` must answer for.
   */
  readFences(file: Blob | Uint8Array, options: FenceFileOptions = {}): Promise<FenceFile> {
    return this.http.json("POST", "/fences/read", { file, query: options });
  }

  getSafety(): Promise<LiveSafety> {
    return this.http.json("GET", "/safety");
  }

  getLiveLimits(): Promise<Limits> {
    return this.http.json("GET", LIVE_LIMITS_PATH);
  }

  /** `fences` replaces the list. To add or remove one, use `changeFences`. */
  patchLiveLimits(change: LimitsInput, { revision }: LimitsOptions = {}): Promise<Limits> {
    return this.http.json("PATCH", LIVE_LIMITS_PATH, { body: change, headers: ifMatch(revision) });
  }

  acknowledgeProblem(code: string): Promise<{ code: string; acknowledged: true }> {
    return this.http.json("POST", `/problems/${encodeURIComponent(code)}/acknowledge`);
  }

  /** `limit` is how many drones are listed: 1,000 unless given. */
  getComparison({ ids, limit }: { ids?: string | readonly number[]; limit?: number } = {}): Promise<Comparison> {
    return this.http.json("GET", "/comparison", { query: { ids: textOfIds(ids), limit } });
  }

  patchComparison(settings: ComparisonSettings): Promise<Comparison> {
    return this.http.json("PATCH", "/comparison", { body: settings });
  }

  getSlots(showId: string): Promise<SlotTable> {
    return this.http.json("GET", `${showPath(showId)}/slots`);
  }

  /** Replaces the table. An empty list clears it. */
  setSlots(showId: string, slots: Slot[]): Promise<SlotTable> {
    return this.http.json("PUT", `${showPath(showId)}/slots`, { body: { slots } });
  }

  /** Gives each slot the live drone that stands nearest to its take-off position. */
  fillSlotsByPosition(showId: string, options: { maxDistanceM?: number } = {}): Promise<SlotTable> {
    return this.http.json("POST", `${showPath(showId)}/slots/nearest`, { body: options });
  }

  importSlots(showId: string, csv: Blob | Uint8Array, query: SlotFileOptions = {}): Promise<SlotTable> {
    return this.http.json("POST", `${showPath(showId)}/slots/import`, { file: csv, query });
  }

  getRecordingPlan(recordingId: string): Promise<RecordingPlan> {
    return this.http.json("GET", `${showPath(recordingId)}/plan`);
  }

  /** A null `showId` takes the plan away. */
  setRecordingPlan(recordingId: string, plan: { showId: string | null; offsetS?: number }): Promise<RecordingPlan> {
    return this.http.json("PUT", `${showPath(recordingId)}/plan`, { body: plan });
  }
}

function limitsPath(showId: string | undefined): string {
  return showId === undefined ? LIVE_LIMITS_PATH : `${showPath(showId)}/limits`;
}
