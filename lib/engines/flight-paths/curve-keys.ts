import { CURVE_LIMITS } from "#model/curves/limits.ts";
import { PackBuilder } from "#model/curves/pack-builder.ts";
import type { Section } from "#model/curves/section-pack.ts";
import { FIRST_ANGLE, inRange, SMOOTH } from "#model/curves/segment.ts";
import type { AttitudeKey } from "./attitude.ts";
import { FlightPathError } from "./flight-path-error.ts";
import { type Piece, startTimesOf } from "./piece.ts";
import { REACH_M } from "./stage-path.ts";

/** Further digits would only lengthen the document. */
const rounded = (value: number, steps = 1e3): number => Math.round(value * steps) / steps + 0;

/** The section of drone 0. */
export function sectionOf(pieces: Piece[], attitudes: AttitudeKey[]): Section {
  const timesS = startTimesOf(pieces);
  const builder = new PackBuilder();
  const index = builder.beginSection();
  for (let axis = 0; axis < 3; axis++) {
    for (let key = 0; key <= pieces.length; key++) {
      const [before, after]: Array<Piece | undefined> = [key > 0 ? pieces[key - 1] : undefined, pieces.at(key)];
      const valueCm = (after?.fromM[axis] ?? pieces[key - 1].toM[axis]) * 100;
      const inSlope = rounded((before?.endMps[axis] ?? 0) * 100);
      const outSlope = rounded((after?.startMps[axis] ?? 0) * 100);
      if (!(Math.abs(valueCm) <= CURVE_LIMITS.positionCm)) {
        throw new FlightPathError(
          `The route swings beyond the ${REACH_M / 1000} km that a show reaches. Split the track.`,
        );
      }
      if (!(Math.max(Math.abs(inSlope), Math.abs(outSlope)) <= CURVE_LIMITS.slope)) {
        throw new FlightPathError(`The track jumps at ${timesS[key].toFixed(1)} s. Check its times, or give speedMps.`);
      }
      builder.addKey(axis, timesS[key], rounded(valueCm), SMOOTH, inSlope, outSlope);
    }
  }
  for (let axis = 0; axis < 3; axis++) {
    const curve = FIRST_ANGLE + axis;
    for (const { timeS, anglesDeg } of attitudes) {
      builder.addKey(curve, timeS, rounded(inRange(curve, anglesDeg[axis]), 100) % 360);
    }
  }
  return { droneId: 0, isRecording: false, pack: builder.build(), index };
}
