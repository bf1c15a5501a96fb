import type { Limits, LimitsChange } from "#contract/limits/safety-limits.ts";
import { checkMessages } from "#contract/messages/check.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";

/**
 * Throws a 400 if `change` has left the lowest altitude of `changed` above its highest. A change that gives neither
 * passes, so that limits which were stored that way stay usable. `prefix` is the path of the limits in the request.
 */
export function checkAltitudeOrder(changed: Limits, change: LimitsChange, prefix = ""): void {
  const { minAltitudeM: lowestM, maxAltitudeM: highestM } = changed;
  const given = (["minAltitudeM", "maxAltitudeM"] as const).find((name) => change[name] !== undefined);
  if (!given || lowestM === null || lowestM <= highestM) return;
  throw new RequestFailure(400, checkMessages.lowestAboveHighest({ lowestM, highestM }), { field: prefix + given });
}
