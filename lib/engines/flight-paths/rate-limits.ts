// Climb and turn limits are met by slowing down, so the path stays where it is.
import type { LimitedStretch } from "#contract/api/flight-path-schemas.ts";
import { DEGREES_PER_RADIAN } from "#core/geo/units.ts";
import { checkPieceCount } from "./flight-path-error.ts";
import { levelSizeOf, scaled, sizeOf, turnRad } from "./path.ts";
import { accelerationAt, halvesOf, type Piece, startTimesOf, straightPiece, velocityAt } from "./piece.ts";

/** Slower than this over the ground, a drone's course is undefined. */
export const HOVER_MPS = 0.5;
const BRAKING_MPS2 = 2;
/** A piece whose ends are slowed very unequally would change its shape. */
const MOST_PACE_RATIO = 1.2;
const LONGEST_PIECE_S = 0.5;
const MOST_TIMED_PIECES = 50_000;
const WIDEST_PIECE_RAD = 0.2;
const SHORTEST_PIECE_S = 0.002;
const CORNER_DEG = 1;
const CHECKED_SHARES = [0, 0.25, 0.5, 0.75, 1];
const MOST_PASSES = 8;
const SLACK = 1.002;
/** Stretches closer than this are reported as one. */
const JOINED_WITHIN_S = 1;

type Limit = LimitedStretch["limit"];
/** In m/s and in degrees a second. Infinite where there is none. */
type RateLimits = Record<Limit, number>;

interface Step {
  piece: Piece;
  /** What the track asked for. */
  wanted: RateLimits;
}

export function withinLimits(flight: Piece[], limits: RateLimits): { pieces: Piece[]; stretches: LimitedStretch[] } {
  const steps = divided(flight).map((piece) => ({ piece, wanted: ratesOf(piece, HOVER_MPS) }));
  const paces = new Float64Array(steps.length).fill(1);
  for (let pass = 0; pass < MOST_PASSES; pass++) if (!slowDown(steps, paces, limits)) break;
  const all = withPivots(steps, limits.turn);
  const pieces = all.map(({ piece }) => piece);
  const timesS = startTimesOf(pieces);
  const stretches = (["climb", "turn"] as const).flatMap((limit) => stretchesOf(all, timesS, limit, limits[limit]));
  return { pieces, stretches };
}

function divided(flight: Piece[]): Piece[] {
  const longestS = Math.max(LONGEST_PIECE_S, startTimesOf(flight)[flight.length] / MOST_TIMED_PIECES);
  const pieces: Piece[] = [];
  function add(piece: Piece): void {
    const { startMps, endMps, durationS } = piece;
    const middleMps = velocityAt(piece, 0.5);
    const bendRad = Math.abs(turnRad(startMps, middleMps)) + Math.abs(turnRad(middleMps, endMps));
    const isWide = bendRad > WIDEST_PIECE_RAD && levelSizeOf(middleMps) > HOVER_MPS && durationS > SHORTEST_PIECE_S;
    if (isWide || durationS > longestS) halvesOf(piece).forEach(add);
    else checkPieceCount(pieces.push(piece));
  }
  flight.forEach(add);
  return pieces;
}

function ratesOf(piece: Piece, hoverMps: number): RateLimits {
  const rates = { climb: 0, turn: 0 };
  for (const u of CHECKED_SHARES) {
    const velocity = velocityAt(piece, u);
    rates.climb = Math.max(rates.climb, Math.abs(velocity[2]));
    if (levelSizeOf(velocity) <= hoverMps) continue;
    const [north, east] = accelerationAt(piece, u);
    const radPerS = (velocity[0] * east - velocity[1] * north) / levelSizeOf(velocity) ** 2;
    rates.turn = Math.max(rates.turn, Math.abs(radPerS) * DEGREES_PER_RADIAN);
  }
  return rates;
}

/** `paces` holds each step's speed as a fraction of the original. Returns whether anything had to be slowed. */
function slowDown(steps: Step[], paces: Float64Array, limits: RateLimits): boolean {
  const shares = new Float64Array(steps.length + 1).fill(1);
  for (const [index, { piece }] of steps.entries()) {
    const { climb, turn } = ratesOf(piece, HOVER_MPS * paces[index]);
    const excess = Math.max(climb / limits.climb, turn / limits.turn);
    if (excess <= SLACK) continue;
    shares[index] = Math.min(shares[index], 1 / excess);
    shares[index + 1] = 1 / excess;
  }
  if (shares.every((share) => share === 1)) return false;

  function ease(from: number, to: number): void {
    const { piece } = steps[Math.min(from, to)];
    const gain = (2 * BRAKING_MPS2 * piece.durationS) / sizeOf(velocityAt(piece, 0.5));
    const isStraight = Math.abs(turnRad(piece.startMps, piece.endMps)) < 1e-3;
    const most = isStraight ? 1 : shares[from] * MOST_PACE_RATIO;
    shares[to] = Math.min(shares[to], most, Math.sqrt(shares[from] ** 2 + gain));
  }
  for (let index = 0; index < steps.length; index++) ease(index, index + 1);
  for (let index = steps.length; index > 0; index--) ease(index, index - 1);

  for (const [index, step] of steps.entries()) {
    const { fromM, toM, startMps, endMps, durationS, leg } = step.piece;
    const [start, end] = [shares[index], shares[index + 1]];
    const mean = (start + end) / 2;
    if (mean === 1) continue;
    paces[index] *= mean;
    const [slowStart, slowEnd] = [scaled(startMps, start), scaled(endMps, end)];
    step.piece = { fromM, toM, startMps: slowStart, endMps: slowEnd, durationS: durationS / mean, leg };
  }
  return true;
}

/** No speed is low enough for a corner, so the drone stops there and turns on the spot. */
function withPivots(steps: Step[], turnDegPerS: number): Step[] {
  if (!Number.isFinite(turnDegPerS)) return steps;
  return steps.flatMap((step, index) => {
    const { toM, endMps, leg } = step.piece;
    const nextMps = steps[index + 1]?.piece.startMps ?? endMps;
    const cornerDeg = Math.abs(turnRad(endMps, nextMps)) * DEGREES_PER_RADIAN;
    if (cornerDeg < CORNER_DEG || Math.min(levelSizeOf(endMps), levelSizeOf(nextMps)) <= HOVER_MPS) return [step];
    const piece = straightPiece(toM, toM, cornerDeg / turnDegPerS, leg);
    return [step, { piece, wanted: { climb: 0, turn: Number.POSITIVE_INFINITY } }];
  });
}

function stretchesOf(steps: Step[], timesS: Float64Array, limit: Limit, most: number): LimitedStretch[] {
  const stretches: LimitedStretch[] = [];
  for (const [index, step] of steps.entries()) {
    const wanted = step.wanted[limit];
    if (wanted <= most * SLACK) continue;
    const [startS, endS, positionM] = [timesS[index], timesS[index + 1], [...step.piece.fromM]];
    const last = stretches.at(-1);
    if (!last || startS - last.endS > JOINED_WITHIN_S) stretches.push({ limit, startS, endS, positionM, wanted });
    else Object.assign(last, { endS }, wanted > (last.wanted ?? 0) && { wanted, positionM });
  }
  return stretches.map((stretch) => (stretch.wanted === Infinity ? { ...stretch, wanted: null } : stretch));
}
