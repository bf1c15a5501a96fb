import type { Dropout, FlightCheck } from "../../api/check-schemas.ts";
import { FINDING_CAPS, type Limits, type Measure } from "../limits.ts";
import { FindingList } from "./finding-list.ts";
import { chartStepS, chartSteps, Gauge } from "./gauge.ts";
import { TopView } from "./top-view.ts";

export interface CollectorOptions {
  limits: Limits;
  durationS: number;
  maxFindings?: number | undefined;
  /** Violations by the same drones that are at most this far apart are one finding. */
  joinS: number;
}

/** Gathers what a check sees into its result, in bounded memory. Values are in their limits' units. */
export class CheckCollector {
  readonly findings: FindingList;
  readonly gauges: Record<Measure, Gauge>;
  readonly topView = new TopView();
  /** Of the charts. */
  readonly stepS: number;
  readonly steps: number;
  readonly #limits: Limits;
  readonly #warnings = new Set<string>();
  #isComplete = true;

  constructor({ limits, durationS, maxFindings = FINDING_CAPS.usual, joinS }: CollectorOptions) {
    this.#limits = limits;
    this.findings = new FindingList(limits, maxFindings, joinS);
    this.gauges = byMeasure((measure) => new Gauge(durationS, measure === "distance" ? "less" : "more"));
    this.stepS = chartStepS(durationS);
    this.steps = chartSteps(durationS);
  }

  warn(text: string): void {
    this.#warnings.add(text);
  }

  /** Warns that something was left unchecked, so the flight cannot pass. */
  leaveUnchecked(text: string): void {
    this.warn(text);
    this.#isComplete = false;
  }

  finish(dropouts: Dropout[] = [], totalDropouts = dropouts.length): FlightCheck {
    const found = this.findings.finish();
    return {
      passed: this.#isComplete && found.totalFindings === 0,
      limits: this.#limits,
      ...found,
      extremes: byMeasure((measure) => this.gauges[measure].extreme()),
      charts: { stepS: this.stepS, ...byMeasure((measure) => this.gauges[measure].series()) },
      topView: this.topView.finish(),
      dropouts,
      totalDropouts,
      warnings: [...this.#warnings],
    };
  }
}

function byMeasure<Value>(make: (measure: Measure) => Value): Record<Measure, Value> {
  return {
    ...{ distance: make("distance"), altitude: make("altitude"), speed: make("speed") },
    ...{ climb: make("climb"), descent: make("descent"), acceleration: make("acceleration") },
  };
}
