import { z } from "zod";
import { problemFromWire, sourceFromWire, statsFromWire } from "#contract/api/status-from-wire.ts";
import { problem, service, source, stats } from "#contract/api/status-schemas.ts";
import { StateService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { Peers } from "#runtime/service/peers.ts";
import type { App } from "../http/app.ts";

const { getStatus, listSources, retireService } = StateService.method;
const tags = ["Status"];

export function addStatusRoutes(api: App, bus: Bus, peers: Peers): void {
  api.get(
    "/stats",
    { schema: { tags, summary: "Counts, rates, loss and latency", response: { 200: stats } } },
    async () => statsFromWire(await bus.request(getStatus, {})),
  );

  const sources = z.object({ sources: z.array(source) });
  api.get("/sources", { schema: { tags, summary: "Each sender", response: { 200: sources } } }, async () => ({
    sources: (await bus.request(listSources, {})).sources.map(sourceFromWire),
  }));

  const services = z.object({ services: z.array(service) });
  api.get("/services", { schema: { tags, summary: "The services on the bus", response: { 200: services } } }, () => ({
    services: peers.list().map(({ name, instance, version, url, ready }) => ({ name, instance, version, url, ready })),
  }));

  const named = z.object({ name: z.string() });
  api.delete(
    "/services/:name",
    {
      schema: {
        tags,
        summary: "Stop missing a service that is gone for good",
        params: named,
        response: { 200: named },
      },
    },
    async ({ params: { name } }) => {
      await bus.request(retireService, { name });
      return { name };
    },
  );

  const problems = z.object({ problems: z.array(problem) });
  api.get(
    "/problems",
    { schema: { tags, summary: "What needs attention", response: { 200: problems } } },
    async () => ({
      problems: (await bus.request(getStatus, {})).problems.map(problemFromWire),
    }),
  );
}
