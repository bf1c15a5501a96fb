import type { FlightCheck } from "../../api/check-schemas.ts";
import type { CurveShow } from "../../curves/section-pack.ts";
import { showFacts } from "../../curves/show-facts.ts";
import type { Motion } from "../../shows/placement.ts";
import type { Limits } from "../limits.ts";
import { CheckCollector } from "../results/check-collector.ts";

export interface CurveCheckOptions {
  limits: Limits;
  /** From the show's own frame to the stage, where the check is made. */
  motion?: Motion | undefined;
  maxFindings?: number | undefined;
  /** Is told a share from 0 to 1. */
  onProgress?: ((share: number) => void) | undefined;
}

export function checkCurves(show: CurveShow, { limits, maxFindings }: CurveCheckOptions): FlightCheck {
  const collector = new CheckCollector({ limits, durationS: showFacts(show).durationS, maxFindings, joinS: 0 });
  collector.leaveUnchecked("Curves are not checked yet.");
  return collector.finish();
}
