import { limits, limitsChange } from "../../../lib/api/limit-schemas.ts";
import { parseRequest } from "../../../lib/api/parse-request.ts";
import { RequestFailure } from "../../../lib/bus/failure.ts";
import { changeLimits, DEFAULT_LIMITS, type Limits } from "../../../lib/safety/limits.ts";
import type { ServiceContext } from "../../../lib/service/service.ts";
import { Turns } from "../../../lib/storage/turns.ts";
import { LiveLimitsSchema, SafetyService } from "../../../proto/index.ts";

const FORMAT = 1;

/** Restores the live limits, stores and publishes every change, and hands each set to `apply`. */
export async function keepLiveLimits(
  { bus, data, every }: ServiceContext,
  apply: (limits: Limits) => void,
): Promise<void> {
  const document = await data.open("limits.json", FORMAT, limits);
  const turns = new Turns();
  let current: Limits = document.initial ?? DEFAULT_LIMITS;
  let json = JSON.stringify(current);
  const publish = (): void => bus.publish(LiveLimitsSchema, { json });
  apply(current);
  publish();
  every(1000, publish);

  bus.respond(SafetyService.method.changeLimits, (request) => {
    const change = parseRequest(limitsChange, parseJson(request.json || "{}"));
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

function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw new RequestFailure(400, 'The limits are not JSON. Give an object, like {"minDistanceM":3}.');
  }
}
