import { bytesOf } from "#core/drones/columns.ts";
import type { FleetPoses } from "#engines/simulation/fleet.ts";
import type { BackendLink } from "#runtime/backend/backend-link.ts";
import type { Flight } from "./flight.ts";

/** One frame for all flights, since state measures the feed's rate by its frames. */
export function frameOf(flights: Flight[]): Parameters<BackendLink["publish"]>[0] {
  const parts = flights.flatMap((flight) => [flight.poses(), offStage(Uint16Array.from(flight.waitingIds))]);
  const column = (name: keyof FleetPoses): Uint8Array => Buffer.concat(parts.map((part) => bytesOf(part[name])));
  const cut = flights.some(({ isCut }) => isCut);
  for (const flight of flights) flight.isCut = false;
  return {
    cut,
    ids: column("ids"),
    positionsCm: column("positionsCm"),
    colors: column("colors"),
    attitudesDeg: column("attitudesDeg"),
  };
}

function offStage(ids: Uint16Array): FleetPoses {
  const positionsCm = new Float32Array(ids.length * 3).fill(Number.NaN);
  return { ids, positionsCm, attitudesDeg: new Float32Array(ids.length * 3), colors: new Uint8Array(ids.length * 4) };
}
