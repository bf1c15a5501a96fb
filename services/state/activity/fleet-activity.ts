import { MAX_DRONES } from "#core/drones/columns.ts";
import { CM_PER_M } from "#core/geo/units.ts";
import { DroneStatus, type FlightActivity } from "#proto";
import type { LiveSwarm } from "../swarm/live-swarm.ts";
import { saysAirborne } from "../swarm/taken-off.ts";
import { AircraftActivity, type Observation } from "./aircraft-activity.ts";

export type Activity = Omit<FlightActivity, "$typeName" | "$unknown" | "epoch">;

/** Counts the real aircraft that fly, whether or not a backend hides them. It knows no bus and no clock. */
export class FleetActivity {
  readonly #swarm: LiveSwarm;
  readonly #inDoubtMs: number;
  readonly #activities = new Array<AircraftActivity | undefined>(MAX_DRONES).fill(undefined);
  readonly #generations = new Uint32Array(MAX_DRONES);
  #departures = 0;
  #cuts = 0;

  constructor(swarm: LiveSwarm, inDoubtMs: number) {
    this.#swarm = swarm;
    this.#inDoubtMs = inDoubtMs;
  }

  review(nowMs: number): Activity {
    const { fleet, drones, settings, cuts } = this.#swarm;
    const { ids } = fleet.aircraft;
    const isCut = cuts !== this.#cuts;
    this.#cuts = cuts;
    let flying = 0;
    for (const id of ids) {
      const activity = this.#activityOf(id);
      if (activity.observe(this.#observe(id, isCut), nowMs)) flying++;
      if (activity.hasDeparted) this.#departures++;
    }
    return {
      ...{ isRecorderOn: settings.flightRecorder, aircraft: ids.length, flying, departures: this.#departures },
      drones: ids.length === 0 ? 0 : Math.max(ids.length, drones.membership.connected.length),
    };
  }

  #activityOf(id: number): AircraftActivity {
    const generation = this.#swarm.fleet.aircraft.generations[id];
    if (generation !== this.#generations[id]) this.#activities[id] = undefined;
    this.#generations[id] = generation;
    this.#activities[id] ??= new AircraftActivity(this.#inDoubtMs);
    return this.#activities[id];
  }

  #observe(id: number, isCut: boolean): Observation {
    const { drones, fleet } = this.#swarm;
    const { aircraft } = fleet;
    const aboveTakeOffM = aircraft.gps[id * 4 + 2] - (aircraft.heights[id]?.takeOffAltitudeM ?? Number.NaN);
    const isFromGps = !Number.isNaN(aboveTakeOffM);
    return {
      isArmed: aircraft.isArmed(id),
      saysAirborne: saysAirborne(aircraft, id),
      isLost: drones.statuses[id] === DroneStatus.LOST,
      heardAtMs: aircraft.heardAtMs[id],
      northM: drones.positionCm(id, 0) / CM_PER_M,
      eastM: drones.positionCm(id, 1) / CM_PER_M,
      upM: isFromGps ? aboveTakeOffM : drones.positionCm(id, 2) / CM_PER_M,
      isCut: isCut && !isFromGps,
    };
  }
}
