import type { checkEndpoints } from "#contract/endpoints/checks.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import { forwarder, type Handlers } from "./handler.ts";

export function checkHandlers(bus: Bus): Handlers<typeof checkEndpoints> {
  const sequencer = forwarder(bus, "sequencer");
  return {
    checkShow: sequencer("check"),
    getReport: sequencer("report"),
    getShowLimits: sequencer("get-limits"),
    patchShowLimits: sequencer("change-limits"),
    resetShowLimits: sequencer("reset-limits"),
    findDropZone: sequencer("find-drop-zone"),
    getDropZone: sequencer("get-drop-zone"),
    forgetDropZone: sequencer("forget-drop-zone"),
  };
}
