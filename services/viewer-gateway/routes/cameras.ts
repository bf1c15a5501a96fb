import type { cameraEndpoints } from "#contract/endpoints/cameras.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import { forwarder, type Handlers } from "./handler.ts";

export function cameraHandlers(bus: Bus): Handlers<typeof cameraEndpoints> {
  const sequencer = forwarder(bus, "sequencer");
  return {
    getCameras: sequencer("read-cameras"),
    setCameras: sequencer("set-cameras"),
    getDirector: sequencer("read-director"),
    setDirector: sequencer("set-director"),
    getPins: sequencer("read-pins"),
    setPins: sequencer("set-pins"),
  };
}
