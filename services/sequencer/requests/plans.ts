import { buffer, json } from "node:stream/consumers";
import { type RecordingPlan, recordingPlan } from "#contract/api/check-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { nearestRequest, SLOT_TABLE_LIMIT_BYTES, slotFileOptions, slotsChange } from "#contract/api/safety-schemas.ts";
import { recorderMessages } from "#contract/messages/recorder.ts";
import { slotTableMessages } from "#contract/messages/slot-table.ts";
import { warningFields } from "#contract/messages/warnings.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { FlownPlan } from "#formats/recording/setup/plan-marks.ts";
import { checkSlotRows } from "#model/shows/slot-rows.ts";
import { slotWarnings } from "#model/shows/slotted-player.ts";
import type { Player } from "#model/swarm/player.ts";
import { ShowKind, type ShowSummary } from "#proto";
import type { FileRequest } from "#runtime/service/file-port.ts";
import { limitedBody } from "#runtime/service/limited-body.ts";
import { refuseWhileRecording } from "../library/refusals.ts";
import { type MadeSlots, nearestSlots, slotsThread } from "../slots/nearest-slots.ts";
import { idIn, type Parts } from "./parts.ts";

/** Answers the requests for a show's slot table. */
export function serveSlots({ bus, library, plans, transport, files }: Parts): void {
  /** `make` gives the new table, or nothing to leave it as it is. */
  const handle = (name: string, make?: (request: FileRequest, player: Player) => Promise<MadeSlots>): void =>
    files.handle(name, async (request) => {
      const id = idIn(request.query);
      const player = await library.openPlayer(id);
      try {
        const made = await make?.(request, player);
        const slots = await (made ? plans.setSlots(id, made.slots) : plans.slotsOf(id));
        if (made) await transport.settled();
        const warnings = [...(made?.warnings ?? []), ...slotWarnings(player.ids, slots)];
        return { json: { slots, ...warningFields(warnings) } };
      } finally {
        await player.close();
      }
    });

  handle("get-slots");
  handle("set-slots", async ({ body }, { ids }) => {
    const { slots } = parseRequest(slotsChange, await json(body));
    checkSlotRows(slots, ids);
    return { slots, warnings: [] };
  });
  handle("nearest-slots", async ({ body, signal }, player) =>
    nearestSlots(bus, player, parseRequest(nearestRequest, await json(body)).maxDistanceM, signal),
  );
  handle("import-slots", async ({ query, body, signal }, { ids }) => {
    const refusal = slotTableMessages.slotTableTooLarge();
    const { encoding } = parseRequest(slotFileOptions, Object.fromEntries(query));
    const bytes = await buffer(limitedBody(body, SLOT_TABLE_LIMIT_BYTES, refusal));
    return slotsThread(signal).callOnce("readSlotCsv", bytes, ids, encoding);
  });
}

/** Answers the requests for a recording's plan. */
export function serveRecordingPlans({ library, plans, transport, files }: Parts): void {
  const recordingOf = ({ query }: FileRequest): ShowSummary => {
    const { summary } = library.find(idIn(query));
    if (summary.kind === ShowKind.RECORDING) return summary;
    throw new RequestFailure(409, recorderMessages.planNeedsRecording({ name: summary.name }));
  };

  files.handle("get-plan", async (request) => ({ json: summaryOf(await plans.planOf(recordingOf(request).id)) }));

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
