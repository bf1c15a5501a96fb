import { CurvePlayer } from "#model/curves/curve-player.ts";
import type { Section } from "#model/curves/section-pack.ts";
import { countOf, distance, type Path, pointAt } from "./path.ts";
import { type Piece, startTimesOf, stepsWithin } from "./piece.ts";
import { Polyline } from "./polyline.ts";

const PRECISION_M = 0.01;
/** A flight that would need more samples than this is sampled more coarsely. */
const MOST_SAMPLES = 400_000;

export interface PlayedPath extends Path {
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
