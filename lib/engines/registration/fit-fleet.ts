// Finds a show's position and bearing from where its aircraft stand.
//
// Only positions, then headings, decide. The present placement may be the default or yesterday's, and a grid that was
// numbered from the wrong corner has every id in order: either could turn a show towards its audience. But a crew
// may set its aircraft out facing anywhere, so where either contradicts the headings, a person decides.
import type { Motion } from "#model/shows/placement.ts";
import { Aligner, type Alignment, type Pose } from "./aligner.ts";
import { findAlignments, pairsNeeded, STRAYS } from "./find-alignments.ts";
import { likelyTurns } from "./likely-turns.ts";
import { turned, type Vector } from "./points.ts";

const RAD_PER_DEG = Math.PI / 180;
/** With aircraft for fewer of the slots, they fit in too many places. */
const LEAST_FLEET_SHARE = 0.25;
/** Headings agree if this share of the aircraft report one, and this share of those are within the angle. */
const [KNOWN_SHARE, AGREEING_SHARE, HEADING_TOLERANCE_DEG] = [0.5, 0.8, 25];
/** A residual this many times the best one, or the least that GPS can be trusted for, is no rival. */
const [WORSE_RESIDUAL, LEAST_RESIDUAL_CM] = [2.5, 10];
/** The ids speak for a candidate that puts more than this share of the fleet on the slots of their own ids. */
const OWN_SLOT_SHARE = 0.5;
/** The share of the fleet that a mirror image must explain beyond the best fit. */
const MIRROR_SHARE = 0.04;

/** Positions are north, east and up, without NaN. */
export interface FitOrder {
  /** In the show's own frame. */
  slotsCm: Float32Array;
  slotHeadingsDeg: Float32Array;
  /** The show has no yaw, so that its aircraft face its north is only a custom, which needs the ids or `present` too. */
  areHeadingsAssumed?: boolean;
  fleetCm: Float32Array;
  /** NaN if not reported. */
  fleetHeadingsDeg: Float32Array;
  /** For each aircraft, the row of the slot with its id, or −1. */
  ownSlotRows?: Int32Array | undefined;
  /** The candidate that a person chose. */
  choice?: Pose | undefined;
  /** Where the show was put. It is listed among the candidates if it is as good as they are. */
  present?: Motion | undefined;
}

export interface Fit extends Pose {
  /** From the show's frame to the stage. It leaves heights alone. */
  motion: Motion;
  /** For each aircraft, its slot's row or −1. */
  slotRows: Int32Array;
  residualCm: number;
  headings: "agree" | "disagree" | "unknown";
}

export type FitResult =
  | { kind: "fitted"; fit: Fit; candidates: Fit[]; decidedBy: "positions" | "headings" | "choice" }
  | { kind: "ambiguous"; candidates: Fit[] }
  | { kind: "tooFew" | "noFit" | "mirrored" };

export function fitFleet(order: FitOrder): FitResult {
  const { slotsCm, fleetCm, choice, present } = order;
  const [slotCount, fleetCount] = [slotsCm.length / 3, fleetCm.length / 3];
  const possible = Math.min(slotCount, fleetCount);
  if (possible < 2 || fleetCount < slotCount * LEAST_FLEET_SHARE) return { kind: "tooFew" };
  const aligner = new Aligner(slotsCm, fleetCm);
  if (!Number.isFinite(aligner.spacingCm)) return { kind: "noFit" };

  const presentPose = present && poseOf(present, aligner.centroidCm);
  const hints = [choice, presentPose].filter((pose) => pose !== undefined);
  const alignments = findAlignments(aligner, likelyTurns(slotsCm, fleetCm, aligner.spacingCm), possible, hints);
  const best = alignments.at(0);
  if (isMirrored(order, possible, best?.paired ?? 0)) return { kind: "mirrored" };
  if (!best) return { kind: "noFit" };

  const fitOf = (alignment: Alignment): Fit => describe(alignment, order, aligner);
  const doubt = Math.min(STRAYS, slotCount - best.paired);
  const near = alignments.filter((each) => isNearlyAsGood(each, best, doubt, aligner));
  const ties = near.filter((each) => leadOf(best, each, aligner) <= slideDoubt(best, each, slotCount)).map(fitOf);
  const agreeing = ties.filter(({ headings }) => headings === "agree");
  // If the headings point to a fit that is worse by only an aircraft or two, neither kind of evidence wins.
  const contrary = agreeing.length > 0 ? [] : near.map(fitOf).filter(({ headings }) => headings === "agree");
  const candidates = [...ties, ...contrary];

  if (choice) {
    const fit = candidates.find((each) => aligner.distanceCm(each, choice) <= aligner.reachCm);
    return fit ? { kind: "fitted", fit, candidates, decidedBy: "choice" } : { kind: "ambiguous", candidates };
  }
  if (candidates.length === 1) return { kind: "fitted", fit: candidates[0], candidates, decidedBy: "positions" };
  const isIntended = (fit: Fit): boolean =>
    isNumberedFor(fit, order) ||
    (presentPose !== undefined && aligner.distanceCm(fit, presentPose) <= aligner.spacingCm);
  const headingsSuffice = !order.areHeadingsAssumed && !candidates.some(isIntended);
  if (agreeing.length === 1 && (headingsSuffice || isIntended(agreeing[0]))) {
    return { kind: "fitted", fit: agreeing[0], candidates, decidedBy: "headings" };
  }
  return { kind: "ambiguous", candidates };
}

function isNumberedFor({ slotRows }: Fit, { ownSlotRows }: FitOrder): boolean {
  const own = slotRows.filter((slot, row) => slot >= 0 && slot === ownSlotRows?.[row]);
  return own.length > slotRows.length * OWN_SLOT_SHARE;
}

/** How many more aircraft speak for `best` than for `rival`. One at the edge of the reach speaks for neither. */
function leadOf(best: Alignment, rival: Alignment, { closeCm }: Aligner): number {
  const speaksFor = (one: Alignment, other: Alignment, row: number): number =>
    Number(one.slotRows[row] >= 0 && one.distancesCm[row] <= closeCm && other.slotRows[row] < 0);
  return best.slotRows.reduce((lead, _, row) => lead + speaksFor(best, rival, row) - speaksFor(rival, best, row), 0);
}

function isNearlyAsGood(rival: Alignment, best: Alignment, doubt: number, aligner: Aligner): boolean {
  const worstCm = WORSE_RESIDUAL * Math.max(best.residualCm, LEAST_RESIDUAL_CM);
  return rival.residualCm <= worstCm && leadOf(best, rival, aligner) <= doubt;
}

/** With a row's worth of slots empty, a stray or two beyond the other edge would pull the grid one row off. */
function slideDoubt(best: Alignment, rival: Alignment, slotCount: number): number {
  const isSlide = Math.cos(best.turnRad - rival.turnRad) > Math.cos(RAD_PER_DEG);
  return isSlide ? Math.floor((slotCount - best.paired) / (STRAYS + 1)) : 0;
}

/** Much of a layout may overlap its own mirror image, which would pass for a fit with some aircraft misplaced. */
function isMirrored({ slotsCm, fleetCm }: FitOrder, possible: number, paired: number): boolean {
  const needed = Math.max(paired + Math.max(STRAYS + 1, possible * MIRROR_SHARE), pairsNeeded(possible));
  if (needed > possible) return false;
  const mirroredCm = slotsCm.map((cm, at) => (at % 3 === 1 ? -cm : cm));
  const aligner = new Aligner(mirroredCm, fleetCm);
  const turnsRad = likelyTurns(mirroredCm, fleetCm, aligner.spacingCm);
  return findAlignments(aligner, turnsRad, possible, []).some(({ close }) => close >= needed);
}

function poseOf({ turnDeg, shiftCm }: Motion, centroidCm: Vector): Pose {
  const [northCm, eastCm] = turned(centroidCm, turnDeg * RAD_PER_DEG);
  return { turnRad: turnDeg * RAD_PER_DEG, centreCm: [northCm + shiftCm[0], eastCm + shiftCm[1]] };
}

function describe(alignment: Alignment, order: FitOrder, aligner: Aligner): Fit {
  const { turnRad, centreCm, residualCm } = alignment;
  const slotRows = aligner.sureSlotRows(alignment);
  const [northCm, eastCm] = turned(aligner.centroidCm, turnRad);
  const turnDeg = (turnRad / RAD_PER_DEG + 360) % 360;
  const motion: Motion = { turnDeg, shiftCm: [centreCm[0] - northCm, centreCm[1] - eastCm, 0] };
  return { turnRad, centreCm, motion, slotRows, residualCm, headings: headingsOf(alignment, order) };
}

function headingsOf({ turnRad, slotRows, paired }: Alignment, order: FitOrder): Fit["headings"] {
  let [known, agreeing] = [0, 0];
  slotRows.forEach((slot, row) => {
    if (slot < 0 || Number.isNaN(order.fleetHeadingsDeg[row])) return;
    const errorRad = (order.fleetHeadingsDeg[row] - order.slotHeadingsDeg[slot]) * RAD_PER_DEG - turnRad;
    known++;
    if (Math.cos(errorRad) >= Math.cos(HEADING_TOLERANCE_DEG * RAD_PER_DEG)) agreeing++;
  });
  if (known < paired * KNOWN_SHARE) return "unknown";
  return agreeing >= known * AGREEING_SHARE ? "agree" : "disagree";
}
