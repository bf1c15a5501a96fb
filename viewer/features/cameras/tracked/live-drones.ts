import type { Scene } from "#scene/scene.ts";
import { MARK } from "#session/swarm/shown-swarm.ts";
import { flightsOf } from "./flights.ts";
import { type DroneSource, ledFromBytes } from "./tracker.ts";

/** The live swarm as a `DroneSource`. */
export function liveDrones(scene: Scene): DroneSource {
  const { swarm } = scene;
  const flights = flightsOf(scene);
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
