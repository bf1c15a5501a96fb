import { json } from "node:stream/consumers";
import { type RecordingPlan, recordingPlan } from "#contract/api/check-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { recorderMessages } from "#contract/messages/recorder.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { FlownPlan } from "#formats/recording/setup/plan-marks.ts";
import { ShowKind, type ShowSummary } from "#proto";
import type { FilePort, FileRequest } from "#runtime/service/file-port.ts";
import { idIn } from "../library/file-requests.ts";
import type { Library } from "../library/library.ts";
import { refuseWhileRecording } from "../library/refusals.ts";
import type { Plans } from "./plans.ts";

interface Parts {
  library: Library;
  plans: Plans;
  transport: { settled(): Promise<void> };
  files: FilePort;
}

/** Answers the requests for a recording's plan. */
export function serveRecordingPlans({ library, plans, transport, files }: Parts): void {
  const recordingOf = ({ query }: FileRequest): ShowSummary => {
    const { summary } = library.find(idIn(query));
    if (summary.kind === ShowKind.RECORDING) return summary;
    throw new RequestFailure(409, recorderMessages.planNeedsRecording({ name: summary.name }));
  };

  files.handle("get-plan", async (request) => ({
    json: summaryOf(await plans.planOf(recordingOf(request).id)),
  }));

  files.handle("set-plan", async (request) => {
    const { showId, offsetS } = parseRequest(recordingPlan, await json(request.body));
    const summary = recordingOf(request);
    const { id } = summary;
    refuseWhileRecording(summary, recorderMessages.stopThenSetPlan());
    if (showId === id) throw new RequestFailure(400, recorderMessages.planIsItself(), { field: "showId" });
    await plans.setPlan(id, showId === null ? null : { showId, marks: [{ recordingS: 0, planS: offsetS, rate: 1 }] });
    await transport.settled();
    return { json: summaryOf(await plans.planOf(id)) };
  });
}

/** If the clock was paused or moved, the offset is that of the last stretch in which it ran. */
function summaryOf(plan: FlownPlan | undefined): RecordingPlan {
  if (!plan) return { showId: null, offsetS: 0 };
  const { recordingS, planS, rate } = plan.marks.findLast((mark) => mark.rate > 0) ?? plan.marks[0];
  return { showId: plan.showId, offsetS: (planS ?? 0) - recordingS * rate };
}
