/** From the least precise. */
export const LEAST_FIXES = ["3d", "dgps", "rtkFloat", "rtkFixed"] as const;

export type HealthThresholds = typeof DEFAULT_THRESHOLDS;

/** docs/reference/health.md says what each means. */
export const DEFAULT_THRESHOLDS = {
  batteryCells: 0,
  cellFullV: 4.2,
  cellLowV: 3.6,
  cellCriticalV: 3.4,
  batteryLowPercent: 20,
  batteryCriticalPercent: 10,
  silenceS: 3,
  reportAgeS: 5,
  leastFix: "dgps" as (typeof LEAST_FIXES)[number],
  leastSatellites: 6,
  mostHdop: 1.4,
  rtkAgeS: 5,
  signalWeakPercent: 75,
  signalBadPercent: 50,
  estimatorWarningRatio: 0.5,
  estimatorErrorRatio: 0.8,
  vibrationWarningMps2: 30,
  vibrationErrorMps2: 60,
};
