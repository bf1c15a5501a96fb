import { rehearsedShowOf } from "#contract/api/simulator-schemas.ts";
import type { bindingEndpoints } from "#contract/endpoints/bindings.ts";
import { hasRole } from "#contract/endpoints/define-endpoints.ts";
import { gatewayMessages, permissionMessages } from "#contract/messages/gateway.ts";
import { toStruct } from "#contract/wire/codec.ts";
import { backendFromWire, bindingFromWire } from "#contract/wire/shows-from-wire.ts";
import { columnOf } from "#core/drones/columns.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { type Binding, BindingService, BindingStatus, RehearsalService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { AccessControl } from "../access/access-control.ts";
import type { Actor } from "../access/actor.ts";
import { checkDroneRange } from "../access/show-drones.ts";
import type { Handlers } from "./handler.ts";

const { bind, unbind, getOwnership } = BindingService.method;
/** State takes these one at a time, and each may wait a second for its backend. */
const QUEUED = { timeoutMs: 10_000 };
/** It finishes the recording's file. */
export const ENDING_REHEARSAL = { timeoutMs: 60_000 };

export function bindingHandlers(bus: Bus, access: AccessControl): Handlers<typeof bindingEndpoints> {
  return {
    getBackends: async () => ({ backends: (await bus.request(getOwnership, {})).backends.map(backendFromWire) }),
    getBindings: async () => ({ bindings: (await bus.request(getOwnership, {})).bindings.map(bindingFromWire) }),
    async bind({ body: { options, ...input }, actor }) {
      checkDroneRange(actor, input.droneIds);
      const maker = { id: actor.id, name: actor.name };
      const struct = options && Object.keys(options).length > 0 ? toStruct(options) : undefined;
      if (rehearsedShowOf({ backend: input.backend, options })) {
        throw new RequestFailure(400, gatewayMessages.bindingOnlyByRehearsal(), { field: "options.rehearsal" });
      }
      return bindingFromWire(await bus.request(bind, { ...input, options: struct, maker }, QUEUED));
    },
    async unbind({ params, actor }) {
      const binding = (await bus.request(getOwnership, {})).bindings.find(({ id }) => id === params.id);
      if (binding) checkRelease(actor, binding, access);
      if (binding && rehearsedShowOf(binding) && (await endsRehearsal(bus, binding.id))) {
        return bindingFromWire({ ...binding, status: BindingStatus.UNBOUND });
      }
      return bindingFromWire(await bus.request(unbind, params, QUEUED));
    },
  };
}

/** The sequencer ends it, so that the recording stops before the live drones are back. False if that does not answer. */
async function endsRehearsal(bus: Bus, id: string): Promise<boolean> {
  const { getRehearsal, endRehearsal } = RehearsalService.method;
  if (!(await bus.request(getRehearsal, {}).catch(() => undefined))) return false;
  await bus.request(endRehearsal, { id }, ENDING_REHEARSAL);
  return true;
}

export function checkRelease(actor: Actor, binding: Binding, access: AccessControl): void {
  const { backend, maker, ids } = binding;
  // The transport's own binding has no maker, and releasing it stops the show.
  if ((backend === "sequencer" && !maker) || rehearsedShowOf(binding)) access.checkHold(actor);
  if (!maker) checkDroneRange(actor, columnOf(Uint16Array, ids));
  else if (maker.id !== actor.id && !hasRole(actor, "admin")) {
    throw new RequestFailure(403, permissionMessages.bindingOfAnother({ name: maker.name }));
  }
}
