import { json } from "node:stream/consumers";
import { fitRequest } from "#contract/api/fit-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { showChange } from "#contract/api/show-schemas.ts";
import { recorderMessages } from "#contract/messages/recorder.ts";
import { placementFromWire } from "#contract/wire/shows-from-wire.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { CurvePlayer, hasYaw, playingSections } from "#model/curves/curve-player.ts";
import { FleetSurveyService, ShowKind } from "#proto";
import { NO_DEADLINE } from "#runtime/bus/deadline.ts";
import type { FileRequest } from "#runtime/service/file-port.ts";
import { checkRevision } from "../library/refusals.ts";
import { FitJournal } from "../slots/fit-journal.ts";
import { fitToFleet } from "../slots/fit-to-fleet.ts";
import { standingFleetOf } from "../slots/standing-fleet.ts";
import { etagHeader, idIn, numberIn, type Parts } from "./parts.ts";

/** Answers the requests to fit a show to the fleet, and to say what that would do. */
export async function serveFleetFit({ bus, data, library, curves, plans, transport, files }: Parts): Promise<void> {
  const journal = await FitJournal.open(data, {
    placementOf: (id) => (library.has(id) ? placementFromWire(library.find(id).summary.placement) : undefined),
    place: async (id, { placement, revision }) =>
      (await curves.update(id, { placement }, revision, NO_DEADLINE)).revision,
    slotsOf: (id) => plans.slotsOf(id),
    setSlots: (id, slots) => plans.setSlots(id, slots),
  });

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
    const givesHeadings = playingSections(show).every(hasYaw);
    const placed = {
      player: new CurvePlayer(show),
      placement: placementFromWire(summary.placement),
      motion,
      givesHeadings,
    };
    const { answer, slots } = await fitToFleet(placed, fleet, choice, signal);
    // A fleet far from the anchor may need an offset past the limit.
    parseRequest(showChange.pick({ placement: true }), { placement: answer.placement });
    return { answer, slots, summary };
  };

  files.handle("preview-fit", async (request) => {
    const { answer } = await find(request, { choice: request.query.get("choice") ?? undefined });
    return { json: answer };
  });

  files.handle("fit", async (request) => {
    const { answer, slots, summary } = await find(request, await json(request.body));
    // The revision refuses a fit to a show that was changed while it was being found.
    const before = { placement: placementFromWire(summary.placement), revision: summary.revision };
    const revision = await journal.apply(summary.id, before, answer.placement, slots);
    await transport.settled();
    return { headers: etagHeader(revision), json: answer };
  });
}
