import type { logbookEndpoints } from "#contract/endpoints/logbook.ts";
import { groundingsCodec } from "#contract/wire/codecs.ts";
import { GroundingService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import { type Call, forwarder, type Handlers } from "./handler.ts";

/** Control may first have to wait in vain for the aircraft's name. */
const PATIENCE = { timeoutMs: 5000 };
const { listGroundings, changeGrounding } = GroundingService.method;

export function logbookHandlers(bus: Bus): Handlers<typeof logbookEndpoints> {
  const sequencer = forwarder(bus, "sequencer");
  const change = async ({ actor, params }: Call<{ droneId: number }>, name?: string | null, note?: string) => {
    const request = { actor: actor.name, id: params.droneId, ...(name && { name }), ...(note && { note }) };
    return groundingsCodec.fromWire(await bus.request(changeGrounding, request, PATIENCE));
  };
  return {
    getLogbook: sequencer("logbook"),
    getLogbookFlights: sequencer("logbook-flights"),
    getGroundings: async () => groundingsCodec.fromWire(await bus.request(listGroundings, {})),
    groundAircraft: (call) => change(call, call.body.name, call.body.note),
    releaseAircraft: (call) => change(call, call.query.name),
  };
}
