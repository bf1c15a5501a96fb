import { fittedName } from "#contract/api/fitted-name.ts";
import type { Cue } from "#contract/api/show-schemas.ts";
import type { Vector } from "./path.ts";
import type { PlayedPath } from "./played-path.ts";
import { Polyline } from "./polyline.ts";
import type { Waypoint } from "./stage-path.ts";

/** A pass within this distance of the closest one counts as equally close. */
const SAME_PASS_M = 1;

/** A cue at each waypoint's closest approach. Of several it takes the first after the previous waypoint's. */
export function waypointCues(waypoints: Waypoint[], { pointsM, timesS }: PlayedPath): Cue[] {
  if (waypoints.length === 0) return [];
  const inSpace = new Polyline(pointsM);
  const onMap = new Polyline(pointsM.map((metres, at) => (at % 3 === 2 ? 0 : metres)));
  let previous = 0;
  const cues = waypoints.map(({ name, pointM, hasHeight }, index) => {
    const line = hasHeight ? inSpace : onMap;
    const placeM: Vector = hasHeight ? pointM : [pointM[0], pointM[1], 0];
    const radiusM = line.distanceTo(placeM) + SAME_PASS_M;
    const pass = line.firstPass(placeM, radiusM, previous) ?? line.firstPass(placeM, radiusM, 0) ?? 0;
    previous = Math.min(Math.floor(pass), timesS.length - 2);
    const timeS = timesS[previous] + (timesS[previous + 1] - timesS[previous]) * (pass - previous);
    return { timeS: Math.floor(timeS * 1000) / 1000, name: fittedName(name) ?? `Waypoint ${index + 1}` };
  });
  return cues.sort((a, b) => a.timeS - b.timeS);
}
