import { DIFFERENCE_SPAN_S, LIMIT_OF, type Limits, type Measure } from "#contract/limits/safety-limits.ts";
import { PLAYBACK_RATE_HZ } from "#core/time/playhead.ts";
import type { CheckCollector } from "../results/check-collector.ts";
import type { Violation } from "../results/finding-list.ts";
import type { WorstValueTracker } from "../results/worst-value-tracker.ts";
import { cubicAt, IS_STRAIGHT, KEY_GAP, PIECE_SIZE, type Pieces, X, Y, Z } from "./pieces.ts";
import { Polynomial } from "./polynomial.ts";
import { LEAST_STEP_CM, LONGEST_SAMPLE_S, ROUNDING_GAIN_CM, TOLERANCE } from "./tolerances.ts";

/** Keeps a speed finite between keys that are all but at the same time. */
const SHORTEST_SPAN_S = 1e-6;

/** One of a drone's own measures. Its values are in centimetres and seconds. */
interface Rule {
  kind: Measure;
  tracker: WorstValueTracker;
  limit: number;
  /** In the unit in which it was set. */
  statedLimit: number;
  tolerance: number;
  /** The measure is the norm of this many cubics, or with 0 the z cubic times `sign`. */
  axes: number;
  sign: number;
  /** Samples over the limit that rounding may still explain, and their lead over a drone at the limit. */
  doubtful: Violation[];
  gainCm: number;
}

/** Checks one drone at a time for altitude, speeds and acceleration. */
export class MotionCheck {
  readonly #collector: CheckCollector;
  readonly #pieces: Pieces;
  readonly #rules: Record<Exclude<Measure, "distance">, Rule>;
  readonly #cubics = new Float64Array(12);
  readonly #polynomial = new Polynomial();
  #droneId = 0;

  constructor(collector: CheckCollector, limits: Limits, pieces: Pieces) {
    const rule = (kind: Measure, axes: number, sign = 1): Rule => {
      const [tracker, statedLimit, tolerance] = [collector.trackers[kind], limits[LIMIT_OF[kind]], TOLERANCE[kind]];
      return { kind, tracker, limit: statedLimit * 100, statedLimit, tolerance, axes, sign, doubtful: [], gainCm: 0 };
    };
    this.#collector = collector;
    this.#pieces = pieces;
    this.#rules = {
      ...{ altitude: rule("altitude", 0), speed: rule("speed", 2), climb: rule("climb", 0) },
      ...{ descent: rule("descent", 0, -1), acceleration: rule("acceleration", 3) },
    };
  }

  /** The pieces hold the drone's whole flight. */
  check(droneId: number): void {
    const { values, end } = this.#pieces;
    const { altitude, speed, climb, descent } = this.#rules;
    const cubics = this.#cubics;
    this.#droneId = droneId;
    for (const rule of [speed, climb, descent]) fallBehind(rule, Number.POSITIVE_INFINITY);
    for (let at = 0; at < end; at += PIECE_SIZE) {
      const fromS = values[at];
      const toS = values[at + 1];
      if (at > 0) this.#checkStep(at);
      if (values[at + IS_STRAIGHT] === 1 && this.#isNegligibleLine(at)) continue;
      for (let power = 0; power < 4; power++) cubics[8 + power] = values[at + Z + power];
      this.#measure(altitude, at, fromS, toS);
      const perS = 1 / Math.max(toS - fromS, SHORTEST_SPAN_S);
      for (let axis = 0; axis < 12; axis += 4) {
        for (let power = 1; power < 4; power++) cubics[axis + power - 1] = power * values[at + X + axis + power] * perS;
        cubics[axis + 3] = 0;
      }
      this.#measure(speed, at, fromS, toS);
      this.#measure(climb, at, fromS, toS);
      this.#measure(descent, at, fromS, toS);
    }
    this.#checkAcceleration(values[end - PIECE_SIZE + 1]);
  }

  /** Most of a sampled show is straight pieces that change nothing, and their peaks need no solving. */
  #isNegligibleLine(at: number): boolean {
    const { values } = this.#pieces;
    const { altitude, speed, climb, descent } = this.#rules;
    const step = altitude.tracker.stepAround(values[at], values[at + 1]);
    const perS = 1 / Math.max(values[at + 1] - values[at], SHORTEST_SPAN_S);
    const riseCm = values[at + Z + 1];
    return (
      step >= 0 &&
      isNegligible(altitude, step, values[at + Z] + Math.max(riseCm, 0)) &&
      isNegligible(speed, step, Math.sqrt(values[at + X + 1] ** 2 + values[at + Y + 1] ** 2) * perS) &&
      isNegligible(climb, step, riseCm * perS) &&
      isNegligible(descent, step, -riseCm * perS)
    );
  }

  /** Likewise for the second difference of three whole, straight pieces, which is greatest at one of its ends. */
  #isNegligibleBend(before: number, now: number, after: number): boolean {
    const { values } = this.#pieces;
    const { acceleration } = this.#rules;
    if (values[before + IS_STRAIGHT] + values[now + IS_STRAIGHT] + values[after + IS_STRAIGHT] < 3) return false;
    for (let edge = 0; edge < 2; edge++) {
      const edgeS = values[now + edge];
      const offS =
        Math.abs(values[before + edge] + DIFFERENCE_SPAN_S - edgeS) +
        Math.abs(values[after + edge] - DIFFERENCE_SPAN_S - edgeS);
      if (offS > 1e-9) return false;
    }
    let early = 0;
    let late = 0;
    for (let axis = X; axis <= Z; axis += 4) {
      const bendCm = values[before + axis] - 2 * values[now + axis] + values[after + axis];
      early += bendCm * bendCm;
      late += (bendCm + values[before + axis + 1] - 2 * values[now + axis + 1] + values[after + axis + 1]) ** 2;
    }
    const step = acceleration.tracker.stepAround(values[now], values[now + 1]);
    return step >= 0 && isNegligible(acceleration, step, Math.sqrt(Math.max(early, late)) / DIFFERENCE_SPAN_S ** 2);
  }

  /** A jump has no finite speed. It is reported as the limit plus its length per frame, so always as a violation. */
  #checkStep(at: number): void {
    const { values } = this.#pieces;
    const before = at - PIECE_SIZE;
    const northCm = values[at + X] - cubicAt(values, before + X, 1);
    const eastCm = values[at + Y] - cubicAt(values, before + Y, 1);
    const upCm = values[at + Z] - cubicAt(values, before + Z, 1);
    const lengthCm = Math.sqrt(northCm * northCm + eastCm * eastCm + upCm * upCm);
    if (lengthCm < LEAST_STEP_CM) return;
    this.#addStep(this.#rules.speed, at, lengthCm);
    if (Math.abs(upCm) >= LEAST_STEP_CM) this.#addStep(this.#rules[upCm > 0 ? "climb" : "descent"], at, Math.abs(upCm));
  }

  #addStep(rule: Rule, at: number, lengthCm: number): void {
    const timeS = this.#pieces.values[at];
    const value = rule.limit + lengthCm * PLAYBACK_RATE_HZ;
    rule.tracker.note(value / 100, timeS, this.#droneId);
    this.#collector.findings.add(this.#violation(rule, at, timeS, timeS, timeS, value));
  }

  /** The second difference is itself a cubic, until one of its three sample times reaches a key. */
  #checkAcceleration(durationS: number): void {
    const pieces = this.#pieces;
    const { values } = pieces;
    const cubics = this.#cubics;
    const spanS = DIFFERENCE_SPAN_S;
    const weight = 1 / (spanS * spanS);
    const lastAt = pieces.end - PIECE_SIZE;
    const lastS = durationS - spanS;
    let before = 0;
    let now = 0;
    let after = 0;
    for (let fromS = spanS; fromS <= lastS; ) {
      // Keys half a second apart differ by float noise once shifted, which would leave slivers on both sides of a step.
      const reachedS = fromS + 1e-9;
      while (before < lastAt && values[before + 1] + spanS <= reachedS) before += PIECE_SIZE;
      while (now < lastAt && values[now + 1] <= reachedS) now += PIECE_SIZE;
      while (after < lastAt && values[after + 1] - spanS <= reachedS) after += PIECE_SIZE;
      const toS = Math.min(values[before + 1] + spanS, values[now + 1], values[after + 1] - spanS);
      if (!this.#isNegligibleBend(before, now, after)) {
        for (let term = 0; term < 12; term++) cubics[term] = 0;
        pieces.addPath(before, fromS - spanS, toS - spanS, weight, cubics);
        pieces.addPath(now, fromS, toS, -2 * weight, cubics);
        pieces.addPath(after, fromS + spanS, toS + spanS, weight, cubics);
        this.#measure(this.#rules.acceleration, now, fromS, toS);
      }
      if (toS >= lastS) return;
      fromS = toS;
    }
  }

  /** Solves for the peak only where a cheap bound says that it could pass the limit or raise the chart. */
  #measure(rule: Rule, at: number, fromS: number, toS: number): void {
    const { tracker } = rule;
    const most = upperBound(this.#cubics, rule);
    const { stepS } = this.#collector;
    const spanS = toS - fromS;
    let isSolved = most > rule.limit + rule.tolerance;
    if (isSolved) {
      this.#solve(rule);
      this.#addViolations(rule, at, fromS, spanS);
    } else if (rule.gainCm > 0) fallBehind(rule, (rule.limit - most) * spanS);
    const firstStep = tracker.stepAt(fromS);
    const lastStep = Math.max(firstStep, tracker.stepAt(toS - 1e-6));
    for (let step = firstStep; step <= lastStep; step++) {
      if (most <= chartedIn(rule, step)) continue;
      if (!isSolved) this.#solve(rule);
      isSolved = true;
      const from = step === firstStep ? 0 : (step * stepS - fromS) / spanS;
      const to = step === lastStep ? 1 : ((step + 1) * stepS - fromS) / spanS;
      const share = this.#polynomial.peakShare(from, to);
      tracker.note(this.#valueAt(rule, share) / 100, fromS + share * spanS, this.#droneId, -1, step);
    }
  }

  #solve({ axes, sign }: Rule): void {
    if (axes > 0) this.#polynomial.setSquares(this.#cubics, axes, 1);
    else this.#polynomial.setCubic(this.#cubics, 8, sign);
  }

  #valueAt({ kind, axes }: Rule, share: number): number {
    const value = this.#polynomial.at(share);
    if (kind === "altitude") return value;
    return axes > 0 ? Math.sqrt(Math.max(value, 0)) : Math.max(value, 0);
  }

  #addViolations(rule: Rule, at: number, fromS: number, spanS: number): void {
    const polynomial = this.#polynomial;
    const level = rule.limit + rule.tolerance;
    const edges = polynomial.stretchesFrom(rule.axes > 0 ? level * level : level, 0, 1);
    const isSpeed = rule.kind !== "altitude" && rule.kind !== "acceleration";
    const isSample =
      isSpeed && this.#pieces.values[at + KEY_GAP] <= LONGEST_SAMPLE_S && polynomial.at(0) === polynomial.at(1);
    for (let edge = 0; edge < edges.length; edge += 2) {
      const share = polynomial.peakShare(edges[edge], edges[edge + 1]);
      const value = this.#valueAt(rule, share);
      const startS = fromS + edges[edge] * spanS;
      const endS = fromS + edges[edge + 1] * spanS;
      const violation = this.#violation(rule, at, startS, endS, fromS + share * spanS, value);
      if (isSample && value === this.#valueAt(rule, 0)) this.#addSample(rule, violation);
      else this.#collector.findings.add(violation);
    }
  }

  /** A run of samples is a violation once it has gained more distance on a drone at the limit than rounding can explain. */
  #addSample(rule: Rule, violation: Violation): void {
    const { startS, endS, value } = violation;
    rule.gainCm += (value * 100 - rule.limit) * Math.max(endS - startS, SHORTEST_SPAN_S);
    if (rule.gainCm <= ROUNDING_GAIN_CM) {
      rule.doubtful.push(violation);
      return;
    }
    if (rule.doubtful.length > 0) for (const sample of rule.doubtful.splice(0)) this.#collector.findings.add(sample);
    this.#collector.findings.add(violation);
    rule.gainCm = Math.min(rule.gainCm, 2 * ROUNDING_GAIN_CM);
  }

  #violation(rule: Rule, at: number, startS: number, endS: number, timeS: number, value: number): Violation {
    const positionCm = this.#pieces.pointAt(at, this.#pieces.shareAt(at, timeS));
    const { kind, statedLimit: limit } = rule;
    return { kind, droneIds: [this.#droneId], startS, endS, timeS, value: value / 100, limit, positionCm };
  }
}

/** Values up to this do not change that step of the chart. */
function chartedIn({ tracker }: Rule, step: number): number {
  return tracker.worstIn(step) * 100 + 1e-4;
}

/** Whether a value of up to `most` leaves the findings, the chart and the rule as they are. */
function isNegligible(rule: Rule, step: number, most: number): boolean {
  return most <= rule.limit && rule.gainCm === 0 && most <= chartedIn(rule, step);
}

function fallBehind(rule: Rule, lossCm: number): void {
  rule.gainCm = Math.max(rule.gainCm - lossCm, 0);
  if (rule.gainCm === 0) rule.doubtful.length = 0;
}

/** A cubic stays within the hull of its four Bézier points. */
function upperBound(cubics: Float64Array, { axes, sign }: Rule): number {
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  for (let at = axes > 0 ? 0 : 8; at < (axes > 0 ? axes * 4 : 12); at += 4) {
    const start = cubics[at];
    const leaving = start + cubics[at + 1] / 3;
    const arriving = leaving + (cubics[at + 1] + cubics[at + 2]) / 3;
    const end = start + cubics[at + 1] + cubics[at + 2] + cubics[at + 3];
    if (axes === 0) return Math.max(sign * start, sign * leaving, sign * arriving, sign * end);
    first += start * start;
    second += leaving * leaving;
    third += arriving * arriving;
    fourth += end * end;
  }
  return Math.sqrt(Math.max(first, second, third, fourth));
}
