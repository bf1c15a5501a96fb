import type { permitEndpoints } from "#contract/endpoints/permit.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import { forwarder, type Handlers } from "./handler.ts";

export function permitHandlers(bus: Bus): Handlers<typeof permitEndpoints> {
  const sequencer = forwarder(bus, "sequencer");
  return {
    getFootprint: sequencer("get-footprint"),
    setVolumes: sequencer("set-volumes"),
    getVolumes: sequencer("get-volumes"),
    getPermit: sequencer("permit"),
  };
}
