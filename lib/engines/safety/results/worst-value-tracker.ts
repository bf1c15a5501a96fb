import type { Extreme } from "#contract/api/check-schemas.ts";

const MOST_CHART_STEPS = 600;
const STEPS_S = [0.1, 0.2, 0.25, 0.5, 1, 2, 3, 4, 5, 6, 10, 15, 20, 30, 60, 120, 180];

/** The shortest round step that fits the flight into a chart. */
export function chartStepS(durationS: number): number {
  const leastS = durationS / MOST_CHART_STEPS;
  return STEPS_S.find((stepS) => stepS >= leastS) ?? Math.ceil(leastS / 60) * 60;
}

export function chartSteps(durationS: number): number {
  return Math.max(1, Math.ceil(durationS / chartStepS(durationS) - 1e-9));
}

/** To a tenth of a millimetre or of a millisecond, and never −0. */
export function rounded(value: number): number {
  return Math.round(value * 10_000) / 10_000 + 0;
}

/** One measure's worst value, in each step of time and over the whole flight. */
export class WorstValueTracker {
  readonly #sign: number;
  readonly #stepS: number;
  /** Multiplied by the sign, so that larger is always worse. */
  readonly #steps: Float64Array;
  #worst = Number.NEGATIVE_INFINITY;
  #timeS = 0;
  #droneId = -1;
  #otherId = -1;

  constructor(durationS: number, worse: "more" | "less") {
    this.#sign = worse === "more" ? 1 : -1;
    this.#stepS = chartStepS(durationS);
    this.#steps = new Float64Array(chartSteps(durationS)).fill(Number.NEGATIVE_INFINITY);
  }

  stepAt(timeS: number): number {
    return Math.max(0, Math.min(Math.floor(timeS / this.#stepS + 1e-9), this.#steps.length - 1));
  }

  /** The step that holds a whole stretch of time, or -1. */
  stepAround(fromS: number, toS: number): number {
    const step = this.stepAt(fromS);
    return toS <= (step + 1) * this.#stepS + 1e-7 ? step : -1;
  }

  /** Infinite, on the safe side, while the step has no value. */
  worstIn(step: number): number {
    return this.#steps[step] * this.#sign;
  }

  note(value: number, timeS: number, droneId: number, otherId = -1, step = this.stepAt(timeS)): void {
    const badness = value * this.#sign;
    if (!(badness > this.#steps[step])) return;
    this.#steps[step] = badness;
    // The extreme of a constant value keeps its first time, despite floating-point noise.
    if (badness <= this.#worst + 1e-9) return;
    this.#worst = badness;
    this.#timeS = timeS;
    this.#droneId = droneId;
    this.#otherId = otherId;
  }

  extreme(): Extreme {
    if (this.#droneId < 0) return null;
    const droneIds = [this.#droneId, this.#otherId].filter((id) => id >= 0).sort((a, b) => a - b);
    return { value: rounded(this.#worst * this.#sign), timeS: rounded(this.#timeS), droneIds };
  }

  series(): Array<number | null> {
    return Array.from(this.#steps, (badness) => (Number.isFinite(badness) ? rounded(badness * this.#sign) : null));
  }
}
