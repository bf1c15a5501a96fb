import { dmxInput } from "#contract/api/dmx-schemas.ts";
import type { statusEndpoints } from "#contract/endpoints/status.ts";
import { gatewayMessages } from "#contract/messages/gateway.ts";
import { runtimeMessages } from "#contract/messages/runtime.ts";
import { problemFromWire, sourceFromWire, statsFromWire } from "#contract/wire/status-from-wire.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { DmxService, type Heartbeat, ProblemService, StateService } from "#proto";
import type { ServiceContext } from "#runtime/service/service.ts";
import { handOver } from "./hand-over.ts";
import type { Handlers } from "./handler.ts";
import { listServices } from "./list-services.ts";

const { getStatus, listSources, retireService } = StateService.method;

export function statusHandlers({ bus, peers, problems, epoch }: ServiceContext): Handlers<typeof statusEndpoints> {
  /** Resolves to whether the problem still stood at that service. */
  const acknowledgeAt = async (peer: Heartbeat, code: string): Promise<boolean> => {
    try {
      await bus.request(ProblemService.method.acknowledge, { code }, { instance: peer.epoch });
      return true;
    } catch (error) {
      if (error instanceof RequestFailure && error.status === 404) return false;
      throw new RequestFailure(503, runtimeMessages.serviceNotAnswering({ service: peer.name }));
    }
  };

  return {
    getStats: () => bus.request(getStatus, {}).then(statsFromWire),
    getSources: async () => ({ sources: (await bus.request(listSources, {})).sources.map(sourceFromWire) }),
    async getDmx() {
      const ingests = peers.list().filter(({ name, refused }) => name === "ingest" && !refused);
      if (ingests.length === 0) throw new RequestFailure(503, gatewayMessages.noIngestAnswers());
      const inputs = ingests.map(async ({ instance }) =>
        dmxInput.parse({ ...(await bus.request(DmxService.method.getDmx, {}, { instance })), ingest: instance }),
      );
      return { inputs: await Promise.all(inputs) };
    },
    getServices: () => ({ services: listServices(peers) }),
    async handOver({ params: { name } }) {
      const { instance, machine } = await handOver({ bus, peers }, name);
      return { name, instance, machine };
    },
    async retireService({ params: { name } }) {
      await bus.request(retireService, { name });
      return { name };
    },
    getProblems: async () => ({ problems: (await bus.request(getStatus, {})).problems.map(problemFromWire) }),
    async acknowledgeProblem({ params: { code } }) {
      // The gateway's own are not asked for over the bus, whose outage is one of them.
      const stoodHere = problems.acknowledge(code);
      const others = peers
        .withStandbys()
        .filter((peer) => peer.epoch !== epoch && peer.problems.some((one) => one.code === code));
      const stoodThere = await Promise.all(others.map((peer) => acknowledgeAt(peer, code)));
      if (stoodHere || stoodThere.includes(true)) return { code, acknowledged: true as const };
      throw new RequestFailure(404, runtimeMessages.noProblemToAcknowledge({ code: JSON.stringify(code) }));
    },
    getOpenApi: ({ request, reply }) => reply.send(request.server.swagger()),
    // An upgrade never gets here: `serveStream` takes it.
    openStream() {
      throw new RequestFailure(426, gatewayMessages.streamNeedsUpgrade());
    },
  };
}
