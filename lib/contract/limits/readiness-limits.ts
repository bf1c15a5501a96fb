export const READINESS_VERDICTS = ["go", "noGo", "unknown"] as const;

export const DEFAULT_SLOT_TOLERANCES = { slotDistanceM: 1, slotHeadingDeg: 20 };

export const CREW_LIMITS = {
  items: 100,
  overrides: 100,
  groundings: 10_000,
  /** Of an item or a note. The audit log keeps this much whole. */
  textLength: 200,
  /** A tick, an override or a sign-off counts for this long: through one night, and never into the next. */
  validH: 12,
};
