import type { pyroEndpoints } from "#contract/endpoints/pyro.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import { forwarder, type Handlers } from "./handler.ts";

export function pyroHandlers(bus: Bus): Handlers<typeof pyroEndpoints> {
  const sequencer = forwarder(bus, "sequencer");
  return {
    getPyro: sequencer("list-effects"),
    addEffects: sequencer("add-effects"),
    patchEffect: sequencer("change-effect"),
    deleteEffect: sequencer("remove-effect"),
    editPyro: sequencer("edit-effects"),
  };
}
