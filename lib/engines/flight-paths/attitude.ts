import { DEGREES_PER_RADIAN, GRAVITY_MPS2 } from "#core/geo/units.ts";
import { shortTurn } from "#model/curves/segment.ts";
import { levelSizeOf, mix, pointAt, turnRad, type Vector } from "./path.ts";
import { type Piece, positionAt, startTimesOf, velocityAt } from "./piece.ts";
import { HOVER_MPS } from "./rate-limits.ts";
import { simplify } from "./simplify.ts";

const STEP_S = 0.1;
const MOST_STEPS = 40_000;
/** Half the window for finite differences. It smooths out jitter that no airframe would follow. */
const REACH_S = 0.4;
/** From a hover up to this speed, bank and pitch fade in. */
const FLYING_MPS = 2;
const STILL_MPS = 0.05;
/** A drone that stays this near for this long, before and after, is hovering, however fast its fixes jitter. */
const LINGER = { withinM: 1.2, forS: 1.5 };
/** The exception: one that covers this distance in this time, both ways, is moving slowly and has a course. */
const CREEP = { beyondM: 1.2, inS: 8 };
const TOLERANCE_DEG = 0.2;
/** Keys turn the short way round, so two of them must be well under half a turn apart. */
const WIDEST_YAW_STEP_DEG = 90;

export interface AttitudeKey {
  timeS: number;
  /** Roll, positive with the right side down; pitch, positive with the nose up; and yaw. */
  anglesDeg: Vector;
}

/** Nose along the path and banked for a coordinated turn. In a hover it is level, and turns only towards its next course. */
export function attitudeKeys(pieces: Piece[], steadyCurvatures: Float64Array, turnDegPerS: number): AttitudeKey[] {
  const startsS = startTimesOf(pieces);
  const durationS = startsS[pieces.length];
  const steps = Math.min(Math.max(Math.ceil(durationS / STEP_S), 2), MOST_STEPS);
  const stepS = durationS / steps;
  const timesS = Float64Array.from({ length: steps + 1 }, (_, step) => Math.min(step * stepS, durationS));
  const pointsM = new Float64Array(timesS.length * 3);
  const steadyMps2 = new Float64Array(timesS.length);
  for (let step = 0, index = 0; step <= steps; step++) {
    while (index + 1 < pieces.length && startsS[index + 1] <= timesS[step]) index++;
    const piece = pieces[index];
    const u = (timesS[step] - startsS[index]) / piece.durationS;
    pointsM.set(positionAt(piece, u), step * 3);
    steadyMps2[step] = levelSizeOf(velocityAt(piece, u)) ** 2 * steadyCurvatures[piece.leg];
  }

  const reach = Math.max(1, Math.min(Math.round(REACH_S / stepS), steps >> 1));
  const reachS = reach * stepS;
  const anglesDeg = new Float64Array(timesS.length * 3);
  for (let step = 0; step <= steps; step++) {
    const middle = Math.min(Math.max(step, reach), steps - reach);
    const [beforeM, afterM] = [pointAt(pointsM, middle - reach), pointAt(pointsM, middle + reach)];
    const velocity = mix(afterM, 0.5 / reachS, beforeM, -0.5 / reachS);
    const levelMps = levelSizeOf(velocity);
    if (levelMps < HOVER_MPS || lingers(pointsM, step, stepS)) {
      anglesDeg[step * 3 + 2] = levelMps > STILL_MPS ? creepingCourseDeg(pointsM, step, stepS) : Number.NaN;
      continue;
    }
    const [north, east] = mix(mix(beforeM, 1, afterM, 1), reachS ** -2, pointAt(pointsM, middle), -2 * reachS ** -2);
    const ownMps2 = (velocity[0] * east - velocity[1] * north) / levelMps;
    const rightMps2 = Number.isNaN(steadyMps2[step]) ? ownMps2 : steadyMps2[step];
    const fade = Math.min((levelMps - HOVER_MPS) / (FLYING_MPS - HOVER_MPS), 1);
    anglesDeg[step * 3] = Math.atan(rightMps2 / GRAVITY_MPS2) * DEGREES_PER_RADIAN * fade;
    anglesDeg[step * 3 + 1] = Math.atan2(velocity[2], levelMps) * DEGREES_PER_RADIAN * fade;
    anglesDeg[step * 3 + 2] = Math.atan2(velocity[1], velocity[0]) * DEGREES_PER_RADIAN;
  }
  joinHeadings(anglesDeg, stepS, turnDegPerS);

  const keys: AttitudeKey[] = [];
  const add = (from: number, to: number): void => {
    const isWide = Math.abs(anglesDeg[to * 3 + 2] - anglesDeg[from * 3 + 2]) > WIDEST_YAW_STEP_DEG && to - from > 1;
    if (!isWide) return void keys.push({ timeS: timesS[to], anglesDeg: pointAt(anglesDeg, to) });
    add(from, (from + to) >> 1);
    add((from + to) >> 1, to);
  };
  const kept = simplify({ pointsM: anglesDeg, timesS }, TOLERANCE_DEG);
  for (const [index, step] of kept.entries()) add(kept[index - 1] ?? step, step);
  return keys;
}

/** From the sample at `step` to the one `offsetS` later, or to the flight's end. */
function shiftM(pointsM: Float64Array, step: number, offsetS: number, stepS: number): Vector {
  const steps = Math.sign(offsetS) * Math.ceil(Math.abs(offsetS) / stepS);
  const other = Math.min(Math.max(step + steps, 0), pointsM.length / 3 - 1);
  return mix(pointAt(pointsM, other), 1, pointAt(pointsM, step), -1);
}

function lingers(pointsM: Float64Array, step: number, stepS: number): boolean {
  const isNear = (offsetS: number): boolean => levelSizeOf(shiftM(pointsM, step, offsetS, stepS)) < LINGER.withinM;
  return isNear(LINGER.forS) && isNear(-LINGER.forS);
}

/** The course of slow, steady motion, or NaN in a hover. */
function creepingCourseDeg(pointsM: Float64Array, step: number, stepS: number): number {
  const [backM, aheadM] = [shiftM(pointsM, step, -CREEP.inS, stepS), shiftM(pointsM, step, CREEP.inS, stepS)];
  if (Math.min(levelSizeOf(backM), levelSizeOf(aheadM)) < CREEP.beyondM) return Number.NaN;
  const [north, east] = mix(aheadM, 1, backM, -1);
  // A short hover between two legs covers that distance too, but faster.
  const isSlow = Math.max(levelSizeOf(backM), levelSizeOf(aheadM)) < (CREEP.inS * FLYING_MPS) / 2;
  return isSlow ? Math.atan2(east, north) * DEGREES_PER_RADIAN : Number.NaN;
}

/** How fast a hovering drone turns to its next course, unless a limit is lower. */
const PIVOT_DEG_PER_S = 90;

/** Unwraps the yaws, fills in those of hovers, which are NaN, and keeps them to the limit. */
function joinHeadings(anglesDeg: Float64Array, stepS: number, turnDegPerS: number): void {
  const pivotDeg = Math.min(turnDegPerS, PIVOT_DEG_PER_S) * stepS;
  let headingDeg = anglesDeg.find((degrees, at) => at % 3 === 2 && !Number.isNaN(degrees)) ?? 0;
  let known = -1;
  for (let at = 2; at < anglesDeg.length; at += 3) {
    const wantedDeg = anglesDeg[at];
    anglesDeg[at] = headingDeg;
    if (Number.isNaN(wantedDeg)) continue;
    const steps = (at - known) / 3;
    const mostDeg = turnDegPerS * stepS * steps;
    const turnDeg = Math.min(Math.max(shortTurn(wantedDeg - headingDeg), -mostDeg), mostDeg);
    const turningSteps = Math.min(steps, Math.ceil(Math.abs(turnDeg) / pivotDeg));
    headingDeg += turnDeg;
    for (let back = 0; back < turningSteps; back++)
      anglesDeg[at - back * 3] = headingDeg - (turnDeg * back) / turningSteps;
    known = at;
  }
}

const GENTLE_RAD = 0.7;
/** How far the curvatures at a leg's two ends may differ, as a share of their mean. */
const AGREEMENT = 0.3;

/**
 * For each leg, the curvature (1/m, positive to the right) of the steady turn that it is part of, or else NaN.
 * A spline through unevenly spaced points of a circle ripples by centimetres, and a bank that followed it would rock.
 */
export function steadyCurvatures(pointsM: Float64Array, kept: readonly number[]): Float64Array {
  const atPoints = Float64Array.from(kept, (_, index) => {
    // Curvature needs three points, so an end takes that of the second point from it.
    const middle = index === 0 ? 2 : index === kept.length - 1 ? index - 2 : index;
    if (middle < 1 || middle > kept.length - 2) return Number.NaN;
    const before = pointAt(pointsM, kept[middle - 1]);
    const here = pointAt(pointsM, kept[middle]);
    const after = pointAt(pointsM, kept[middle + 1]);
    const bendRad = turnRad(mix(here, 1, before, -1), mix(after, 1, here, -1));
    if (Math.abs(bendRad) > GENTLE_RAD) return Number.NaN;
    return (2 * Math.sin(bendRad)) / levelSizeOf(mix(after, 1, before, -1));
  });
  return atPoints.subarray(1).map((end, leg) => {
    const mean = (atPoints[leg] + end) / 2;
    return Math.abs(atPoints[leg] - end) <= AGREEMENT * Math.abs(mean) ? mean : Number.NaN;
  });
}
