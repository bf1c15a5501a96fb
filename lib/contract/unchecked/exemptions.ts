import { checkMessages } from "../messages/check.ts";

export const EXEMPTION_NAMES = ["rounding", "timing", "uncertain", "otherLimits"] as const;
export type Exemption = (typeof EXEMPTION_NAMES)[number];

/** Why a worst value that is beyond its limit is no finding. The API calls this its `excuse`. */
export const EXEMPTIONS = {
  rounding: checkMessages.withinRounding(),
  timing: checkMessages.withinTiming(),
  uncertain: checkMessages.withinUncertainty(),
  otherLimits: checkMessages.withinOtherLimits(),
} satisfies Record<Exemption, unknown>;
