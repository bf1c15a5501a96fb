import * as z from "zod";
import { PATHS } from "../limits/drone-paths.ts";
import { SHOW_LIMITS } from "../limits/show-limits.ts";
import { idRangesText, numberText } from "./field-schemas.ts";

const LAST_STEP = SHOW_LIMITS.durationS * PATHS.rateHz;

export const pathsQuery = z.object({
  ids: idRangesText.refine((ids) => ids.length <= PATHS.mostDrones, { error: `Give at most ${PATHS.mostDrones} ids` }),
  firstStep: numberText(0, 2 * LAST_STEP).int(),
  steps: numberText(1, PATHS.mostSteps).int(),
});
