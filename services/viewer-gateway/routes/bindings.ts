import { z } from "zod";
import { backend, binding, bindRequest } from "#contract/api/binding-schemas.ts";
import { backendFromWire, bindingFromWire } from "#contract/api/shows-from-wire.ts";
import { rehearsedShowOf } from "#contract/api/simulator-options.ts";
import { toStruct } from "#contract/wire/codec.ts";
import { columnOf } from "#core/drones/columns.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { type Binding, BindingService, BindingStatus, RehearsalService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { AccessControl } from "../access/access-control.ts";
import { type Actor, actorOf, hasRole } from "../access/actor.ts";
import { checkDroneRange } from "../access/drone-range.ts";
import type { App } from "../http/app.ts";

const { bind, unbind, getOwnership } = BindingService.method;
const tags = ["Ownership"];
/** State takes these one at a time, and each may wait a second for its backend. */
const IN_TURN = { timeoutMs: 10_000 };
/** It finishes the recording's file. */
export const ENDING_REHEARSAL = { timeoutMs: 60_000 };

export function addBindingRoutes(api: App, bus: Bus, access: AccessControl): void {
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
    async (request, reply) => {
      const { options, ...input } = request.body;
      const actor = actorOf(request);
      checkDroneRange(actor, input.droneIds);
      const maker = { id: actor.id, name: actor.name };
      const struct = options && Object.keys(options).length > 0 ? toStruct(options) : undefined;
      if (rehearsedShowOf({ backend: input.backend, options })) {
        throw new RequestFailure(400, "Only a rehearsal makes such a binding. Start one with POST /rehearsal.");
      }
      return reply
        .code(201)
        .send(bindingFromWire(await bus.request(bind, { ...input, options: struct, maker }, IN_TURN)));
    },
  );

  api.delete(
    "/bindings/:id",
    { schema: { tags, summary: "Give them back", params: z.object({ id: z.string() }), response: { 200: binding } } },
    async (request) => {
      const standing = (await bus.request(getOwnership, {})).bindings.find(({ id }) => id === request.params.id);
      if (standing) checkRelease(actorOf(request), standing, access);
      if (standing && rehearsedShowOf(standing) && (await endsRehearsal(bus, standing.id))) {
        return bindingFromWire({ ...standing, status: BindingStatus.UNBOUND });
      }
      return bindingFromWire(await bus.request(unbind, request.params, IN_TURN));
    },
  );
}

/** By the sequencer, so that the recording stops before the live drones are back. False if that does not answer. */
async function endsRehearsal(bus: Bus, id: string): Promise<boolean> {
  const { getRehearsal, endRehearsal } = RehearsalService.method;
  if (!(await bus.request(getRehearsal, {}).catch(() => undefined))) return false;
  await bus.request(endRehearsal, { id }, ENDING_REHEARSAL);
  return true;
}

export function checkRelease(actor: Actor, standing: Binding, access: AccessControl): void {
  const { backend, maker, ids } = standing;
  // The transport's own binding has no maker, and releasing it stops the show.
  if ((backend === "sequencer" && !maker) || rehearsedShowOf(standing)) access.checkHold(actor);
  if (!maker) checkDroneRange(actor, columnOf(Uint16Array, ids));
  else if (maker.id !== actor.id && !hasRole(actor, "admin")) {
    throw new RequestFailure(403, `${maker.name} made this binding. Ask them or an admin to release it.`);
  }
}
