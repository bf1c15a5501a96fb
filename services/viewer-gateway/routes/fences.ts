import { buffer } from "node:stream/consumers";
import { FENCE_LIMITS } from "#contract/api/limit-schemas.ts";
import type { safetyEndpoints } from "#contract/endpoints/safety.ts";
import { sizeText } from "#contract/limits/import-limits.ts";
import { gatewayMessages } from "#contract/messages/gateway.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { Mutex } from "#core/time/mutex.ts";
import { StateService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import { limitedBody } from "#runtime/service/limited-body.ts";
import { Thread } from "#runtime/threads/thread.ts";
import type { fenceCalls } from "./fence-thread.ts";
import { checkStatedLength, type Handlers } from "./handler.ts";

const THREAD = new URL("./fence-thread.js", import.meta.url);
const TOO_LARGE = gatewayMessages.fenceUploadTooLarge({ size: sizeText(FENCE_LIMITS.fileBytes) });

export function fenceReader(bus: Bus): Handlers<typeof safetyEndpoints>["readFences"] {
  // One at a time, since each takes a core, and may take all the memory that a thread is allowed.
  const mutex = new Mutex();

  return async (call) => {
    checkStatedLength(call, FENCE_LIMITS.fileBytes, TOO_LARGE);
    const { raw } = call.request;
    // The rest of a refused file is discarded, or its sender might never get to read the refusal.
    const bytes = await buffer(limitedBody(raw, FENCE_LIMITS.fileBytes, TOO_LARGE)).finally(() => raw.resume());
    const { anchor } = await bus.request(StateService.method.getStatus, {});
    if (!anchor?.isSet) throw new RequestFailure(409, gatewayMessages.fenceUploadNeedsAnchor());
    const { latitude, longitude, altitudeM } = anchor;
    const origin = { latitude, longitude, altitudeM };
    return mutex.run(() => new Thread<typeof fenceCalls>(THREAD).callOnce("readFenceFile", bytes, origin, call.query));
  };
}
