import type { statusEndpoints } from "#contract/endpoints/status.ts";
import { gatewayMessages } from "#contract/messages/gateway.ts";
import { problemFromWire, sourceFromWire, statsFromWire } from "#contract/wire/status-from-wire.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { StateService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { Peers } from "#runtime/service/peers.ts";
import type { Handlers } from "./handler.ts";

const { getStatus, listSources, retireService } = StateService.method;

export function statusHandlers(bus: Bus, peers: Peers): Handlers<typeof statusEndpoints> {
  return {
    getStats: () => bus.request(getStatus, {}).then(statsFromWire),
    getSources: async () => ({ sources: (await bus.request(listSources, {})).sources.map(sourceFromWire) }),
    getServices: () => ({
      services: peers
        .list()
        .map(({ name, instance, version, url, ready }) => ({ name, instance, version, url, ready })),
    }),
    async retireService({ params: { name } }) {
      await bus.request(retireService, { name });
      return { name };
    },
    getProblems: async () => ({ problems: (await bus.request(getStatus, {})).problems.map(problemFromWire) }),
    getOpenApi: ({ request, reply }) => reply.send(request.server.swagger()),
    // An upgrade never gets here: `serveStream` takes it.
    openStream() {
      throw new RequestFailure(426, gatewayMessages.streamNeedsUpgrade());
    },
  };
}
