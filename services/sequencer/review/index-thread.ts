// Builds and reads the review index of one recording. Answers are JSON, so that the show clock's thread only passes them on.
import type { SeriesQuery } from "#contract/api/review-schemas.ts";
import { nowMs } from "#core/time/clock.ts";
import { incidentReportOf } from "#engines/review/incident/incident-report.ts";
import { lowerPriority } from "#runtime/service/priority.ts";
import { limitGarbage } from "#runtime/threads/garbage-limit.ts";
import { exposeCalls } from "#runtime/threads/thread.ts";
import { gatherIncident, type IncidentOrder } from "./gather-incident.ts";
import { RecordingReview, type ReviewOrder } from "./recording-review.ts";

const PROGRESS_EVERY_MS = 500;

const review = new RecordingReview();

function jsonOf(answer: unknown): Uint8Array {
  // Once the answer is on its way.
  setImmediate(limitGarbage);
  return new TextEncoder().encode(JSON.stringify(answer));
}

lowerPriority("longTask");
export const indexCalls = exposeCalls({
  /** `onProgress` hears only of work that takes a while. */
  watch(onProgress: (share: number) => void): void {
    let [toldAtMs, lastShare] = [0, 1];
    review.onProgress = (share) => {
      if (share < lastShare) toldAtMs = nowMs();
      lastShare = share;
      if (nowMs() - toldAtMs < PROGRESS_EVERY_MS) return;
      toldAtMs = nowMs();
      onProgress(share);
    };
  },
  update: (order: ReviewOrder) => review.update(order),
  series: async (order: ReviewOrder, id: number, span: SeriesQuery) => jsonOf(await review.series(order, id, span)),
  unusual: async (order: ReviewOrder, limit: number) => jsonOf(await review.unusual(order, limit)),
  incidentReport: async (order: ReviewOrder, request: IncidentOrder) =>
    new TextEncoder().encode(incidentReportOf(await gatherIncident(review, order, request))),
  flights: async (order: ReviewOrder) => jsonOf(await review.flights(order)),
});
