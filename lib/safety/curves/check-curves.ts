import type { FlightCheck } from "../../api/check-schemas.ts";
import { playingSections } from "../../curves/curve-player.ts";
import type { CurveShow } from "../../curves/section-pack.ts";
import { showFacts } from "../../curves/show-facts.ts";
import { type Motion, movesNothing } from "../../shows/placement.ts";
import { FenceSet } from "../fences/fence-set.ts";
import { LIMIT_OF, type Limits } from "../limits.ts";
import { CheckCollector } from "../results/check-collector.ts";
import type { TopView } from "../results/top-view.ts";
import { DistanceCheck } from "./distance-check.ts";
import { FenceCheck } from "./fence-check.ts";
import { MotionCheck } from "./motion-check.ts";
import { bulge, cubicAt, IS_STRAIGHT, PIECE_SIZE, Pieces, X, Y } from "./pieces.ts";
import { JOIN_S, SLACK } from "./slack.ts";

export interface CurveCheckOptions {
  limits: Limits;
  /** From the show's own frame to the stage, where the check is made. */
  motion?: Motion | undefined;
  maxFindings?: number | undefined;
  /** Is told a share from 0 to 1, for every drone and every slab of time. */
  onProgress?: ((share: number) => void) | undefined;
}

/** Of the work, about this much is on drones by themselves, and the rest on pairs. */
const SOLO_SHARE = 0.4;
const OUTLINE_PRECISION_CM = 10;

/** Checks the flight that the player would fly, at every moment and not only at keys or samples. */
export function checkCurves(show: CurveShow, options: CurveCheckOptions): FlightCheck {
  const { limits, motion, maxFindings, onProgress } = options;
  const { durationS, droneCount } = showFacts(show);
  const sections = playingSections(show);
  const collector = new CheckCollector({ limits, durationS, maxFindings, joinS: JOIN_S });
  const pieces = new Pieces(durationS, motion && !movesNothing(motion) ? motion : undefined);
  if (sections.length < droneCount) {
    collector.leaveUnchecked(
      `Drones that are set to record have no flight to check (${droneCount - sections.length}). Finish the take and check again.`,
    );
  }

  const motionCheck = new MotionCheck(collector, limits, pieces);
  const fenceCheck = new FenceCheck(collector.findings, new FenceSet(limits.fences), pieces);
  for (const [row, section] of sections.entries()) {
    pieces.end = 0;
    pieces.add(section, 0, durationS);
    motionCheck.check(section.droneId);
    fenceCheck.check(section.droneId);
    trace(pieces, collector.topView);
    collector.findings.settle(Number.POSITIVE_INFINITY);
    onProgress?.((SOLO_SHARE * row) / sections.length);
  }
  if (sections.length > 1) {
    const distanceCheck = new DistanceCheck(collector, limits, sections, pieces);
    distanceCheck.run(durationS, (share) => onProgress?.(SOLO_SHARE + (1 - SOLO_SHARE) * share));
  }
  onProgress?.(1);
  return withRoundingExplained(collector.finish());
}

function trace({ values, end }: Pieces, topView: TopView): void {
  topView.start(values[X], values[Y]);
  for (let at = 0; at < end; at += PIECE_SIZE) {
    if (values[at + IS_STRAIGHT] === 1) {
      topView.visit(values[at + X] + values[at + X + 1], values[at + Y] + values[at + Y + 1]);
      continue;
    }
    const points = Math.min(1 + Math.floor(Math.sqrt(bulge(values, at + X) / OUTLINE_PRECISION_CM)), 32);
    for (let point = 1; point <= points; point++) {
      topView.visit(cubicAt(values, at + X, point / points), cubicAt(values, at + Y, point / points));
    }
  }
}

/** Otherwise a chart would cross its limit with no finding to say why. */
function withRoundingExplained(check: FlightCheck): FlightCheck {
  const isExcused = (["speed", "climb", "descent"] as const).some(
    (kind) =>
      check.counts[kind] === 0 && (check.extremes[kind]?.value ?? 0) > check.limits[LIMIT_OF[kind]] + SLACK[kind] / 100,
  );
  if (!isExcused) return check;
  const warning = "A speed passes its limit briefly, by no more than rounding positions to a centimetre can explain.";
  return { ...check, warnings: [...check.warnings, warning] };
}
