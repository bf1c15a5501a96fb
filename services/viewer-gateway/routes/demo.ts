import type { demoEndpoints } from "#contract/endpoints/demo.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import { forwarder, type Handlers } from "./handler.ts";

export function demoHandlers(bus: Bus): Handlers<typeof demoEndpoints> {
  return {
    addDemoShow: forwarder(bus, "sequencer")("add-demo-show"),
    addDemoRig: forwarder(bus, "control")("add-demo-rig"),
  };
}
