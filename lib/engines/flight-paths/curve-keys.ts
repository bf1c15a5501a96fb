import { flightPathMessages } from "#contract/messages/flight-paths.ts";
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

/** The flight as curve keys, in a section for drone 0. */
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
        throw new FlightPathError(flightPathMessages.flightPathOutOfReach({ mostKm: REACH_M / 1000 }));
      }
      if (!(Math.max(Math.abs(inSlope), Math.abs(outSlope)) <= CURVE_LIMITS.slope)) {
        throw new FlightPathError(flightPathMessages.flightPathJumps({ timeS: timesS[key].toFixed(1) }));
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
