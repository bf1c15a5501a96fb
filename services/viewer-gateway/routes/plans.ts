import type { planEndpoints } from "#contract/endpoints/plans.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import { forwarder, type Handlers } from "./handler.ts";

export function planHandlers(bus: Bus): Handlers<typeof planEndpoints> {
  const sequencer = forwarder(bus, "sequencer");
  return {
    getSlots: sequencer("get-slots"),
    setSlots: sequencer("set-slots"),
    fillSlotsByPosition: sequencer("nearest-slots"),
    fitToFleet: sequencer("fit"),
    previewFleetFit: sequencer("preview-fit"),
    importSlots: sequencer("import-slots"),
    getRecordingPlan: sequencer("get-plan"),
    setRecordingPlan: sequencer("set-plan"),
  };
}
