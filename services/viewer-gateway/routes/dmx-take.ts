import type { dmxTakeEndpoints } from "#contract/endpoints/dmx-take.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import { forwarder, type Handlers } from "./handler.ts";

export function dmxTakeHandlers(bus: Bus): Handlers<typeof dmxTakeEndpoints> {
  const sequencer = forwarder(bus, "sequencer");
  return {
    getDmxTake: sequencer("get-dmx-take"),
    deleteDmxTake: sequencer("delete-dmx-take"),
    downloadDmxTake: sequencer("download-dmx-take"),
    uploadDmxTake: sequencer("upload-dmx-take"),
    copyDmxTake: sequencer("copy-dmx-take"),
    startDmxCapture: sequencer("start-dmx-capture"),
    saveDmxCapture: sequencer("save-dmx-capture"),
    discardDmxCapture: sequencer("discard-dmx-capture"),
    getShowDmx: sequencer("dmx-moment"),
    getDmxBlocks: sequencer("dmx-blocks"),
    getRecordedRigs: sequencer("recorded-rigs"),
    getRecordedRigFile: sequencer("recorded-rig-file"),
  };
}
