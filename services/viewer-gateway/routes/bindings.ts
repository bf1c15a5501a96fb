import { z } from "zod";
import { backend, binding, bindRequest } from "../../../lib/api/binding-schemas.ts";
import { backendFromWire, bindingFromWire } from "../../../lib/api/shows-from-wire.ts";
import type { Bus } from "../../../lib/bus/bus.ts";
import { BindingService } from "../../../proto/index.ts";
import type { App } from "../http/app.ts";

const { bind, unbind, getOwnership } = BindingService.method;
const tags = ["Ownership"];
/** State takes these one at a time, and each may wait a second for its backend. */
const IN_TURN = { timeoutMs: 10_000 };

export function addBindingRoutes(api: App, bus: Bus): void {
  const backends = z.object({ backends: z.array(backend) });
  api.get(
    "/backends",
    { schema: { tags, summary: "The registered backends", response: { 200: backends } } },
    async () => ({
      backends: (await bus.request(getOwnership, {})).backends.map(backendFromWire),
    }),
  );

  const bindings = z.object({ bindings: z.array(binding) });
  api.get(
    "/bindings",
    { schema: { tags, summary: "Who drives which drones", response: { 200: bindings } } },
    async () => ({
      bindings: (await bus.request(getOwnership, {})).bindings.map(bindingFromWire),
    }),
  );

  api.post(
    "/bindings",
    {
      schema: { tags, summary: "Give drones to a backend, all or none", body: bindRequest, response: { 201: binding } },
    },
    async ({ body: { options, ...request } }, reply) => {
      const optionsJson = options && Object.keys(options).length > 0 ? JSON.stringify(options) : "";
      return reply.code(201).send(bindingFromWire(await bus.request(bind, { ...request, optionsJson }, IN_TURN)));
    },
  );

  api.delete(
    "/bindings/:id",
    { schema: { tags, summary: "Give them back", params: z.object({ id: z.string() }), response: { 200: binding } } },
    async ({ params }) => bindingFromWire(await bus.request(unbind, params, IN_TURN)),
  );
}
