import { Vector3 } from "three";
import type { ShowSummary } from "#client/index.ts";
import { type Cinema, cinemaOf } from "../cinema/cinema.ts";
import { locateTarget } from "../cinema/target.ts";
import { sampleWaypoints, type Waypoint } from "../cinema/waypoints.ts";
import { droneRadiusM } from "../settings/settings.ts";
import type { Station } from "../station.ts";
import { venueOf } from "../venue/venue-state.ts";
import type { Script } from "./take.ts";

/** The station's director as it is set up at the call. Undefined if it is off. */
export async function scriptFor(
  station: Station,
  show: ShowSummary,
  aspect: number,
  signal: AbortSignal,
): Promise<Script | undefined> {
  const cinema = cinemaOf(station);
  const { director } = cinema;
  if (!director) return undefined;
  const venue = venueOf(station);
  const waypoints: Waypoint[] = [];
  const script: Script = {
    rules: director.rules,
    // Nobody is there to accept a suggestion.
    shot: director.mode === "automatic" ? undefined : director.shot,
    target: targetOf(station, cinema),
    subjectIds: cinema.subject.ids.peek(),
    droneRadiusM: droneRadiusM(station.settings.current.peek()),
    cues: show.cues,
    waypoints,
    setting: {
      aspect,
      obstacles: venue.obstacles,
      pointsOfInterest: venue.points.peek(),
      reducedMotion: cinema.prefersReducedMotion.peek(),
      seatM: cinema.seatM,
    },
  };
  if (show.droneCount === 1) await sampleWaypoints(station.link, show.id, show.cues, waypoints, signal);
  return script;
}

/** Only a person's. One that the director chose depends on where the live show is. */
function targetOf(station: Station, cinema: Cinema): Script["target"] {
  const target = cinema.isLockedByHand ? cinema.target.peek() : undefined;
  if (!target || "id" in target) return target?.id;
  const positionM = new Vector3();
  locateTarget(station, target, 0, positionM);
  return { name: "", positionM };
}
