import type { Dropout, Extreme, FlightCheck } from "#contract/api/check-schemas.ts";
import type { DropZone } from "#contract/api/drop-zone-schemas.ts";
import {
  excessOf,
  FINDING_CAPS,
  LIMIT_OF,
  type Limits,
  MEASURES,
  type Measure,
} from "#contract/limits/safety-limits.ts";
import { checkMessages } from "#contract/messages/check.ts";
import { distinctWarnings, warningFields } from "#contract/messages/warnings.ts";
import { EXEMPTIONS, type Exemption } from "#contract/unchecked/exemptions.ts";
import type { StoredOmission } from "#contract/unchecked/omissions.ts";
import { reasonMessage } from "#contract/unchecked/reasons.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { omissionsOfFences } from "#model/limits/file-limits.ts";
import { ANCHOR_AGREES_M, type HeightField } from "#model/terrain/height-field.ts";
import { floorM } from "../ground.ts";
import { verdictOf } from "../verdict.ts";
import { FindingList } from "./finding-list.ts";
import { TopView } from "./top-view.ts";
import { UncheckedList } from "./unchecked-list.ts";
import { chartStepS, chartSteps, WorstValueTracker } from "./worst-value-tracker.ts";

const UNCERTAIN_REASON_OF: Partial<Record<Measure, string>> = {
  distance: "distanceUncertain",
  altitude: "boundaryUncertain",
};

/** What every kind of check takes. */
export interface CheckOptions {
  limits: Limits;
  terrain?: HeightField | undefined;
  /** What is known to be missing before the check begins. */
  omissions?: readonly StoredOmission[] | undefined;
  /** Found against the same fences. Each breach is a finding. */
  dropZone?: DropZone | undefined;
  maxFindings?: number | undefined;
  /** Is told a share from 0 to 1. */
  onProgress?: ((share: number) => void) | undefined;
}

export interface CollectorOptions extends CheckOptions {
  durationS: number;
  /** Violations by the same drones that are at most this far apart are one finding. */
  joinS: number;
}

export interface FinishOptions {
  /** The least height above the ground that was allowed. */
  floorM: number;
  /** Why this measure's worst value, at that time, exceeds its limit without being a finding. */
  exemptionOf(measure: Measure, timeS: number): Exemption;
  dropouts?: Dropout[];
}

/** Gathers what a check sees into its result, in bounded memory. Values are in their limits' units. */
export class CheckCollector {
  readonly findings: FindingList;
  readonly unchecked: UncheckedList;
  readonly trackers: Record<Measure, WorstValueTracker>;
  readonly topView = new TopView();
  /** Of the charts. */
  readonly stepS: number;
  readonly steps: number;
  readonly #limits: Limits;
  readonly #terrain: HeightField | undefined;
  readonly #warnings = new Map<string, CodedMessage>();

  constructor(options: CollectorOptions) {
    const { limits, durationS, maxFindings = FINDING_CAPS.usual, joinS, omissions, dropZone, terrain } = options;
    this.#terrain = terrain;
    this.#limits = limits;
    this.findings = new FindingList(maxFindings, joinS);
    this.unchecked = new UncheckedList(durationS);
    this.trackers = byMeasure((measure) => new WorstValueTracker(durationS, measure === "distance" ? "less" : "more"));
    this.stepS = chartStepS(durationS);
    this.steps = chartSteps(durationS);
    for (const omission of [...(omissions ?? []), ...omissionsOfFences(limits.fences)])
      this.unchecked.addReason(omission);
    if (dropZone?.notes.some(({ code }) => code === "dropZoneBeyondTerrain"))
      this.unchecked.add("dropZoneBeyondTerrain");
    for (const { droneId, timeS, depthM, positionCm, fence, name } of dropZone?.breaches ?? []) {
      this.findings.add({
        ...{ kind: "dropZone", droneIds: [droneId], timeS, startS: timeS, endS: timeS },
        ...{ value: depthM, limit: 0, positionCm, fence, fenceName: name },
      });
      // One drone may be the worst for several fences at once.
      this.findings.settle(Number.POSITIVE_INFINITY);
    }
  }

  warn(warning: CodedMessage): void {
    this.#warnings.set(warning.detail, warning);
  }

  finish({ floorM, exemptionOf, dropouts = [] }: FinishOptions): FlightCheck {
    this.#noteWrongAltitude(floorM);
    const found = { ...this.findings.finish(), unchecked: this.unchecked.finish() };
    const verdict = verdictOf(found);
    const extremes = byMeasure((measure): Extreme => {
      const extreme = this.trackers[measure].extreme();
      const isBeyond = extreme && excessOf(measure, extreme.value, this.#limits[LIMIT_OF[measure]]) > 0;
      if (!isBeyond || found.counts[measure] > 0) return extreme;
      const { timeS } = extreme;
      const isUncertain = found.unchecked.some(
        ({ code, startS, endS }) => code === UNCERTAIN_REASON_OF[measure] && startS <= timeS && timeS <= endS,
      );
      const excuse = isUncertain ? "uncertain" : exemptionOf(measure, timeS);
      this.warn(EXEMPTIONS[excuse]);
      return { ...extreme, excuse };
    });
    return {
      ...{ verdict, passed: verdict === "passed", limits: this.#limits, floorM, ...found, extremes },
      charts: { stepS: this.stepS, ...byMeasure((measure) => this.trackers[measure].series()) },
      topView: this.topView.finish(),
      dropouts: dropouts.slice(0, FINDING_CAPS.droneIds),
      totalDropouts: dropouts.length,
      ...warningFields(distinctWarnings([...found.unchecked.map(reasonMessage), ...this.#warnings.values()])),
    };
  }

  /** The default floor follows the lowest take-off point down, so under a wrong altitude it would let anything pass. */
  #noteWrongAltitude(lowestM: number): void {
    if (!this.#terrain?.terrain.hasTrueHeights) return;
    const heightM = this.#terrain.anchorMismatchM?.toFixed(1);
    if (heightM) this.warn(checkMessages.anchorDisagreesWithTerrain({ heightM }));
    if (lowestM < floorM(this.#limits, -100 * ANCHOR_AGREES_M)) this.unchecked.add("startsUnderTerrain");
  }
}

function byMeasure<Value>(make: (measure: Measure) => Value): Record<Measure, Value> {
  return Object.fromEntries(MEASURES.map((measure) => [measure, make(measure)])) as Record<Measure, Value>;
}
