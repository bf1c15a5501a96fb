import { type Rehearsal, rehearsal, rehearsalRequest } from "#contract/api/simulator-schemas.ts";
import { conditionsCodec } from "#contract/wire/codecs.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { LibraryService, RehearsalService, type RehearsalState } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { AccessControl } from "../access/access-control.ts";
import { actorOf } from "../access/actor.ts";
import { checkDroneRange } from "../access/drone-range.ts";
import { aircraftOf, rehearsalBinding } from "../access/show-drones.ts";
import type { App } from "../http/app.ts";
import { checkRelease, ENDING_REHEARSAL } from "./bindings.ts";

const { getRehearsal, startRehearsal, endRehearsal } = RehearsalService.method;
const tags = ["Simulator"];
const response = { 200: rehearsal };
const NO_REHEARSAL: Rehearsal = { showId: null, bindingId: null, recordingId: null };
/** It loads the show from disk. */
const STARTING = { timeoutMs: 120_000 };

export function addRehearsalRoutes(api: App, bus: Bus, access: AccessControl): void {
  // State is asked first: without a binding there is no rehearsal, whether or not the sequencer runs.
  api.get("/rehearsal", { schema: { tags, summary: "The rehearsal under way", response } }, async () =>
    (await rehearsalBinding(bus)) ? rehearsalFromWire(await bus.request(getRehearsal, {})) : NO_REHEARSAL,
  );

  api.post(
    "/rehearsal",
    { schema: { tags, summary: "Fly a show in the simulator", body: rehearsalRequest, response } },
    async (request) => {
      const { conditions, ...input } = request.body;
      const actor = actorOf(request);
      const { name } = await bus.request(LibraryService.method.getShow, { id: input.showId });
      const droneIds = await aircraftOf(bus, input.showId);
      if (droneIds.length === 0) throw new RequestFailure(409, `"${name}" has no drones to rehearse. Add some first.`);
      checkDroneRange(actor, droneIds, ` of "${name}"`);
      const terms = {
        conditions: conditions && conditionsCodec.toWire(conditions),
        maker: { id: actor.id, name: actor.name },
      };
      return rehearsalFromWire(await bus.request(startRehearsal, { ...input, ...terms, droneIds }, STARTING));
    },
  );

  api.delete("/rehearsal", { schema: { tags, summary: "End it", response } }, async (request) => {
    const standing = await rehearsalBinding(bus);
    if (!standing) return NO_REHEARSAL;
    checkRelease(actorOf(request), standing, access);
    // Asked first, so that a sequencer that is down is named at once.
    await bus.request(getRehearsal, {});
    return rehearsalFromWire(await bus.request(endRehearsal, { id: standing.id }, ENDING_REHEARSAL));
  });
}

function rehearsalFromWire({ showId, bindingId, recordingId }: RehearsalState): Rehearsal {
  return { showId: showId || null, bindingId: bindingId || null, recordingId: recordingId || null };
}
