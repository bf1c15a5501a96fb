import type { Station } from "../station.ts";
import { MARK } from "../swarm/shown-swarm.ts";
import { flightsOf } from "./flights.ts";
import { type DroneSource, ledFromBytes } from "./tracker.ts";

/** The drones as this station's stage shows them. */
export function liveDrones(station: Station): DroneSource {
  const { swarm } = station;
  const flights = flightsOf(station);
  return {
    get cuts() {
      return swarm.cuts;
    },
    flightOf(id, nowMs) {
      const flight = flights.at(id, nowMs);
      return swarm.marks[swarm.slotOf(id)] === MARK.none ? flight : undefined;
    },
    readLed: (id, led) => ledFromBytes(swarm.colors, swarm.slotOf(id), led),
  };
}
