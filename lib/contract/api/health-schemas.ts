// An aircraft's health in the API, and the thresholds that it is judged by.
import { z } from "zod";
import { LEAST_FIXES } from "../health/thresholds.ts";
import { HEALTH_STATES, SEVERITIES } from "../limits/api-enums.ts";
import { integerFrom, numberFrom, oneOf } from "./field-schemas.ts";

export const health = z.object({
  state: z.enum(HEALTH_STATES.all),
  armed: z.boolean().nullable(),
  mode: z.string().nullable().describe("The flight mode, such as Show"),
  stage: z.string().nullable().describe("The show firmware's stage, such as waiting"),
  reasons: z
    .array(z.object({ code: z.string(), severity: z.enum(SEVERITIES.all), detail: z.string() }))
    .describe("The worst first. One of severity info says what is not known"),
});
export type Health = z.infer<typeof health>;

const cellV = numberFrom(2, 5);
const percent = numberFrom(0, 100);

export const healthThresholds = z.strictObject(
  {
    batteryCells: integerFrom(0, 24).describe(
      "Cells in series, where not each is measured. 0 goes by the fleet's voltages",
    ),
    cellFullV: cellV,
    cellLowV: cellV,
    cellCriticalV: cellV,
    batteryLowPercent: percent,
    batteryCriticalPercent: percent,
    silenceS: numberFrom(1, 60).describe("An aircraft that sends nothing for longer is unknown"),
    reportAgeS: numberFrom(1, 60).describe("So is one whose battery, fix or status is older"),
    leastFix: oneOf(LEAST_FIXES),
    leastSatellites: integerFrom(0, 30),
    mostHdop: numberFrom(0.5, 100),
    rtkAgeS: numberFrom(5, 3600).describe("Corrections have stopped once none has come for this long"),
    signalWeakPercent: percent.describe("0 switches it off"),
    signalBadPercent: percent.describe("0 switches it off"),
    estimatorWarningRatio: numberFrom(0.1, 10),
    estimatorErrorRatio: numberFrom(0.1, 10),
    vibrationWarningMps2: numberFrom(1, 500),
    vibrationErrorMps2: numberFrom(1, 500),
  },
  { error: 'Give it like {"batteryCells":4}' },
);

const ORDERED_PAIRS = [
  ["cellCriticalV", "cellLowV"],
  ["cellLowV", "cellFullV"],
  ["batteryCriticalPercent", "batteryLowPercent"],
  ["signalBadPercent", "signalWeakPercent"],
  ["estimatorWarningRatio", "estimatorErrorRatio"],
  ["vibrationWarningMps2", "vibrationErrorMps2"],
] as const;

/** For the thresholds as they would be after a change. */
export const orderedThresholds = healthThresholds.superRefine((thresholds, context) => {
  for (const [lower, upper] of ORDERED_PAIRS) {
    const maximum = thresholds[upper];
    if (thresholds[lower] <= maximum) continue;
    const message = `Give at most ${maximum}, or raise ${upper}`;
    context.addIssue({ code: "too_big", origin: "number", inclusive: true, maximum, path: [lower], message });
  }
});
