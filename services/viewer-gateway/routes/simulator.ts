import type { MessageInitShape } from "@bufbuild/protobuf";
import type { Rehearsal, Simulator } from "#contract/api/simulator-schemas.ts";
import type { simulatorEndpoints } from "#contract/endpoints/simulator.ts";
import { gatewayMessages } from "#contract/messages/gateway.ts";
import { conditionsCodec, failureCodec, simulatorCodec } from "#contract/wire/codecs.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import {
  LibraryService,
  RehearsalService,
  type RehearsalState,
  type SimulatorCommandSchema,
  SimulatorService,
} from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { AccessControl } from "../access/access-control.ts";
import { aircraftOf, checkDroneRange, rehearsalBinding } from "../access/show-drones.ts";
import { checkRelease, ENDING_REHEARSAL } from "./bindings.ts";
import type { Handlers } from "./handler.ts";

const { getRehearsal, startRehearsal, endRehearsal } = RehearsalService.method;
const NO_REHEARSAL: Rehearsal = { showId: null, bindingId: null, recordingId: null };
/** It loads the show from disk. */
const STARTING = { timeoutMs: 120_000 };

export function simulatorHandlers(bus: Bus, access: AccessControl): Handlers<typeof simulatorEndpoints> {
  const command = async (action?: MessageInitShape<typeof SimulatorCommandSchema>["action"]): Promise<Simulator> =>
    simulatorCodec.fromWire(await bus.request(SimulatorService.method.commandSimulator, { action }));

  return {
    getSimulator: () => command(),
    patchSimulator: ({ body }) => command({ case: "conditions", value: conditionsCodec.toWire(body) }),
    addFailure({ body, actor }) {
      checkDroneRange(actor, body.droneIds);
      return command({ case: "failure", value: failureCodec.toWire(body) });
    },
    async deleteFailure({ params, actor }) {
      const listed = (await command()).failures.find(({ id }) => id === params.id);
      checkDroneRange(actor, listed?.droneIds ?? []);
      return command({ case: "deleteFailureId", value: params.id });
    },

    // State is asked first: without a binding there is no rehearsal, whether or not the sequencer runs.
    getRehearsal: async () =>
      (await rehearsalBinding(bus)) ? rehearsalFromWire(await bus.request(getRehearsal, {})) : NO_REHEARSAL,
    async startRehearsal({ body: { conditions, ...input }, actor }) {
      const { name } = await bus.request(LibraryService.method.getShow, { id: input.showId });
      const droneIds = await aircraftOf(bus, input.showId);
      if (droneIds.length === 0) throw new RequestFailure(409, gatewayMessages.nothingToRehearse({ show: name }));
      checkDroneRange(actor, droneIds, name);
      const maker = { id: actor.id, name: actor.name };
      const request = { ...input, conditions: conditions && conditionsCodec.toWire(conditions), maker, droneIds };
      return rehearsalFromWire(await bus.request(startRehearsal, request, STARTING));
    },
    async endRehearsal({ actor }) {
      const binding = await rehearsalBinding(bus);
      if (!binding) return NO_REHEARSAL;
      checkRelease(actor, binding, access);
      // Asked first, so that a sequencer that is down is reported at once.
      await bus.request(getRehearsal, {});
      return rehearsalFromWire(await bus.request(endRehearsal, { id: binding.id }, ENDING_REHEARSAL));
    },
  };
}

function rehearsalFromWire({ showId, bindingId, recordingId }: RehearsalState): Rehearsal {
  return { showId: showId || null, bindingId: bindingId || null, recordingId: recordingId || null };
}
