import { json } from "node:stream/consumers";
import { fitRequest } from "#contract/api/fit-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { showChange } from "#contract/api/show-schemas.ts";
import { recorderMessages } from "#contract/messages/recorder.ts";
import { placementFromWire } from "#contract/wire/shows-from-wire.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { CurvePlayer } from "#model/curves/curve-player.ts";
import { FleetSurveyService, ShowKind } from "#proto";
import { NO_DEADLINE } from "#runtime/bus/deadline.ts";
import type { FileRequest } from "#runtime/service/file-port.ts";
import { checkRevision } from "../library/refusals.ts";
import { fitToFleet } from "../slots/fit-to-fleet.ts";
import { standingFleetOf } from "../slots/standing-fleet.ts";
import { etagHeader, idIn, numberIn, type Parts } from "./parts.ts";

/** Answers the requests to fit a show to the fleet, and to say what that would do. */
export function serveFleetFit({ bus, library, curves, plans, transport, files }: Parts): void {
  const find = async ({ query, signal }: FileRequest, options: unknown) => {
    const { choice } = parseRequest(fitRequest, options);
    const { summary } = library.find(idIn(query));
    if (summary.kind === ShowKind.RECORDING) {
      throw new RequestFailure(409, recorderMessages.recordingCannotBePlaced({ name: summary.name }));
    }
    checkRevision(summary, numberIn(query, "ifRevision"));
    const { show, motion } = await curves.placedRevisionOf(summary.id);
    const survey = await bus.request(FleetSurveyService.method.surveyFleet, {});
    const fleet = standingFleetOf(survey, Math.max(motion.shiftCm[2], 0));
    const placed = { player: new CurvePlayer(show), placement: placementFromWire(summary.placement), motion };
    const { answer, slots } = await fitToFleet(placed, fleet, choice, signal);
    const change = parseRequest(showChange.pick({ placement: true }), { placement: answer.placement });
    return { answer, slots, change, summary };
  };

  files.handle("preview-fit", async (request) => {
    const { answer } = await find(request, { choice: request.query.get("choice") ?? undefined });
    return { json: answer };
  });

  files.handle("fit", async (request) => {
    const { answer, slots, change, summary } = await find(request, await json(request.body));
    const { id, placement } = summary;
    // The revision refuses a fit to a show that was changed while it was being found.
    const { revision } = await curves.update(id, change, summary.revision, NO_DEADLINE);
    try {
      await plans.setSlots(id, slots);
    } catch (error) {
      await curves.update(id, { placement: placementFromWire(placement) }, revision, NO_DEADLINE);
      throw error;
    }
    await transport.settled();
    return { headers: etagHeader(revision), json: answer };
  });
}
