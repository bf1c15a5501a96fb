import type { reviewEndpoints } from "#contract/endpoints/review.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import { forwarder, type Handlers } from "./handler.ts";

export function reviewHandlers(bus: Bus): Handlers<typeof reviewEndpoints> {
  const sequencer = forwarder(bus, "sequencer");
  return {
    getDroneSeries: sequencer("drone-series"),
    getUnusual: sequencer("unusual"),
    makeIncidentReport: sequencer("incident-report"),
  };
}
