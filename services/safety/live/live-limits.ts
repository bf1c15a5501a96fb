import { limits, limitsChange } from "../../../lib/api/limit-schemas.ts";
import { parseChange } from "../../../lib/api/parse-request.ts";
import { changeLimits, DEFAULT_LIMITS, type Limits } from "../../../lib/safety/limits.ts";
import { HEARTBEAT_MS } from "../../../lib/service/peers.ts";
import type { ServiceContext } from "../../../lib/service/service.ts";
import { Turns } from "../../../lib/storage/turns.ts";
import { LiveLimitsSchema, SafetyService } from "../../../proto/index.ts";

const FORMAT = 1;
const storedLimits = limits.extend({ minAltitudeM: limits.shape.minAltitudeM.default(null) });
const NOT_JSON = 'The limits are not JSON. Give an object, like {"minDistanceM":3}.';

/** Restores the live limits, stores and publishes every change, and hands each set to `apply`. */
export async function keepLiveLimits(
  { bus, data, every }: ServiceContext,
  apply: (limits: Limits) => void,
): Promise<void> {
  const document = await data.open("limits.json", FORMAT, storedLimits);
  const turns = new Turns();
  let current: Limits = document.initial ?? DEFAULT_LIMITS;
  let json = JSON.stringify(current);
  const publish = (): void => bus.publish(LiveLimitsSchema, { json });
  apply(current);
  publish();
  every(HEARTBEAT_MS, publish);

  bus.respond(SafetyService.method.changeLimits, (request) => {
    const change = parseChange(limitsChange, request.json, NOT_JSON);
    if (Object.keys(change).length === 0) return { json };
    return turns.take(async () => {
      const next = changeLimits(current, change);
      await document.save(next);
      current = next;
      json = JSON.stringify(next);
      apply(next);
      publish();
      return { json };
    });
  });
}
