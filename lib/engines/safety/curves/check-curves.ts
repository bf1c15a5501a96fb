import type { FlightCheck } from "#contract/api/check-schemas.ts";
import { playingSections } from "#model/curves/curve-player.ts";
import type { CurveShow, Section } from "#model/curves/section-pack.ts";
import { showFacts } from "#model/curves/show-facts.ts";
import { type Motion, movesNothing } from "#model/shows/placement.ts";
import { floorM, Ground } from "../ground.ts";
import { CheckCollector, type CheckOptions } from "../results/check-collector.ts";
import type { TopView } from "../results/top-view.ts";
import { coverageCheck } from "./coverage-check.ts";
import { checkDistances } from "./distance-check.ts";
import { fenceCheck } from "./fence-check.ts";
import { floorCheck } from "./floor-check.ts";
import { MotionCheck } from "./motion-check.ts";
import { chordDeviation, cubicAt, IS_STRAIGHT, PIECE_SIZE, Pieces, X, Y, Z } from "./pieces.ts";
import { TimeSlice } from "./time-slice.ts";
import { JOIN_S } from "./tolerances.ts";

export interface CurveCheckOptions extends CheckOptions {
  /** From the show's own frame to the stage, where the check is made. */
  motion?: Motion | undefined;
}

/** For progress: about this share of the work is the per-drone checks, and the rest is the pairs. */
const SOLO_SHARE = 0.4;
const OUTLINE_PRECISION_CM = 10;

/** Checks the flight that the player would fly, at every moment and not only at keys or samples. */
export function checkCurves(show: CurveShow, options: CurveCheckOptions): FlightCheck {
  const { limits, terrain, onProgress } = options;
  const { durationS } = showFacts(show);
  const sections = playingSections(show);
  const motion = options.motion && !movesNothing(options.motion) ? options.motion : undefined;
  const collector = new CheckCollector({ ...options, durationS, joinS: JOIN_S });
  const pieces = new Pieces(durationS, motion);
  const ground = new Ground(terrain);
  noteUnflown(show, sections, collector);

  const lowestM = floorM(limits, lowestStartCm(sections, pieces, ground));
  const motionCheck = new MotionCheck(collector, limits, pieces);
  const checkFences = fenceCheck(collector.findings, limits.fences, pieces);
  const checkFloor = floorCheck(collector.findings, ground, lowestM, pieces);
  const checkCoverage = terrain && coverageCheck(collector.unchecked, terrain, pieces);
  for (const [row, section] of sections.entries()) {
    pieces.end = 0;
    pieces.add(section, 0, durationS);
    motionCheck.check(section.droneId);
    checkFences(section.droneId);
    checkFloor(section.droneId);
    checkCoverage?.(section.droneId);
    trace(pieces, collector.topView);
    collector.findings.settle(Number.POSITIVE_INFINITY);
    onProgress?.((SOLO_SHARE * row) / sections.length);
  }
  if (sections.length > 1) {
    const timeSlice = new TimeSlice(sections, pieces, ground, limits.minNavAltitudeM);
    checkDistances(collector, limits, timeSlice, (share) => onProgress?.(SOLO_SHARE + (1 - SOLO_SHARE) * share));
  }
  onProgress?.(1);
  return collector.finish({ floorM: lowestM, exemptionOf: () => "rounding" });
}

function noteUnflown({ tracks }: CurveShow, playing: Section[], { unchecked }: CheckCollector): void {
  const ids = new Set(tracks.flatMap(({ sections }) => sections.map(({ droneId }) => droneId)));
  if (ids.size === 0) unchecked.add("noDrones");
  for (const { droneId } of playing) ids.delete(droneId);
  if (ids.size > 0) unchecked.add("setToRecord", ids);
}

/** Above the ground. */
function lowestStartCm(sections: Section[], pieces: Pieces, ground: Ground): number {
  return sections.reduce((lowestCm, section) => {
    pieces.end = 0;
    pieces.add(section, 0, 0);
    const { values } = pieces;
    return Math.min(lowestCm, values[Z] - ground.heightCm(values[X], values[Y]));
  }, 0);
}

function trace({ values, end }: Pieces, topView: TopView): void {
  topView.start(values[X], values[Y]);
  for (let at = 0; at < end; at += PIECE_SIZE) {
    if (values[at + IS_STRAIGHT] === 1) {
      topView.visit(values[at + X] + values[at + X + 1], values[at + Y] + values[at + Y + 1]);
      continue;
    }
    const points = Math.min(1 + Math.floor(Math.sqrt(chordDeviation(values, at + X) / OUTLINE_PRECISION_CM)), 32);
    for (let point = 1; point <= points; point++) {
      topView.visit(cubicAt(values, at + X, point / points), cubicAt(values, at + Y, point / points));
    }
  }
}
