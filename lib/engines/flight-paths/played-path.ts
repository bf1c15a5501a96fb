import { fittedName } from "#contract/api/fitted-name.ts";
import type { Cue } from "#contract/api/show-schemas.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { CurvePlayer } from "#model/curves/curve-player.ts";
import type { Section } from "#model/curves/section-pack.ts";
import { countOf, distance, type Path, pointAt, type Vector } from "./path.ts";
import { type Piece, startTimesOf, stepsWithin } from "./piece.ts";
import { Polyline } from "./polyline.ts";
import type { Waypoint } from "./stage-path.ts";

const PRECISION_M = 0.01;
/** A flight that would need more samples than this is sampled more coarsely. */
const MOST_SAMPLES = 400_000;

interface PlayedPath extends Path {
  timesS: Float64Array;
}

/** Where the show's own player puts the drone, closely enough that straight lines may join the samples. */
export function playedPath(section: Section, pieces: Piece[]): PlayedPath {
  const player = new CurvePlayer({ name: "", cues: [], tracks: [{ name: "", sections: [section] }] });
  const startsS = startTimesOf(pieces);
  const wanted = pieces.map((piece) => Math.max(stepsWithin(piece, PRECISION_M), 2));
  const thinning = Math.min(1, MOST_SAMPLES / wanted.reduce((sum, steps) => sum + steps, 0));
  const moments = [0];
  for (const [index, { durationS }] of pieces.entries()) {
    const steps = Math.ceil(wanted[index] * thinning);
    for (let step = 1; step <= steps; step++) moments.push(startsS[index] + (durationS * step) / steps);
  }
  const pointsM = new Float64Array(moments.length * 3);
  for (const [index, timeS] of moments.entries()) {
    const { positionsCm } = player.sample(timeS);
    for (let axis = 0; axis < 3; axis++) pointsM[index * 3 + axis] = positionsCm[axis] / 100;
  }
  return { pointsM, timesS: Float64Array.from(moments) };
}

export function pathLengthM(path: Path): number {
  let lengthM = 0;
  for (let index = 1; index < countOf(path); index++) {
    lengthM += distance(pointAt(path.pointsM, index - 1), pointAt(path.pointsM, index));
  }
  return lengthM;
}

/** The Hausdorff distance, so both a cut corner and an overshoot between fixes count. */
export function departureM(original: Path, played: Path): number {
  const missedM = new Polyline(played.pointsM).farthestOf(original.pointsM);
  return new Polyline(original.pointsM).farthestOf(played.pointsM, missedM);
}

/** A pass within this distance of the closest one counts as equally close. */
const SAME_PASS_M = 1;

/** A cue at each waypoint's closest approach. Of several it takes the first after the previous waypoint's. */
export function waypointCues(
  waypoints: Waypoint[],
  { pointsM, timesS }: PlayedPath,
  warn: (warning: CodedMessage) => void,
): Cue[] {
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
    return { timeS: Math.floor(timeS * 1000) / 1000, name: fittedName(name, warn) ?? `Waypoint ${index + 1}` };
  });
  return cues.sort((a, b) => a.timeS - b.timeS);
}
