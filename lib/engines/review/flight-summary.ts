import type { AircraftFlights, Flight } from "#contract/api/review-schemas.ts";
import type { DroneRecord, FlightFacts } from "./drone-record.ts";
import { knownOrNull, toDigits } from "./steps.ts";

/** `startedAtMs` is the recording's time 0 in UTC. */
export function flightsOf({ flights, last }: DroneRecord, startedAtMs = Number.NaN): Flight[] {
  const utcOf = (timeS: number): string | null =>
    Number.isNaN(startedAtMs + timeS) ? null : new Date(startedAtMs + timeS * 1000).toISOString();
  return flights.map((flight) => {
    const { takeOffS, isTakeOffSeen, landingS, untilS } = flight;
    const isLost = Number.isNaN(landingS) && last?.silentS !== undefined;
    return {
      ...{ takeOffS: toDigits(takeOffS, 2), isTakeOffSeen, landingS: knownOrNull(landingS, 2) },
      ...{ takeOffAt: utcOf(takeOffS), landingAt: utcOf(landingS), flightTimeS: toDigits(untilS - takeOffS, 2) },
      batteryAtStart: { voltageV: knownOrNull(flight.startV), percent: knownOrNull(flight.startPercent) },
      batteryAtEnd: { voltageV: knownOrNull(flight.endV), percent: knownOrNull(flight.endPercent) },
      worstDeviationM: knownOrNull(flight.worstDeviationM, 2),
      meanDeviationM: knownOrNull(flight.deviationSumM / flight.deviations, 2),
      dropouts: flight.dropouts + Number(isLost),
      faultCodes: Object.keys(flight.reasons),
    };
  });
}

/** The real aircraft, by id, whether or not they flew. */
export function aircraftFlightsOf(
  { drones, hasSampleTimes }: FlightFacts,
  startedAtMs: number | undefined,
): AircraftFlights[] {
  return drones
    .filter(({ isAircraft }) => isAircraft)
    .sort((a, b) => a.id - b.id)
    .map((drone) => {
      const { id, name = null, isSimulated = false } = drone;
      const own = drone.flights.filter(({ aircraftSteps }) => aircraftSteps > 0);
      return {
        ...{ id, name, isSimulated, knowsDropouts: hasSampleTimes },
        knowsFaults: Boolean(drone.hasHealth || (drone.hasBattery && hasSampleTimes)),
        flights: flightsOf({ ...drone, flights: own }, startedAtMs),
      };
    });
}
