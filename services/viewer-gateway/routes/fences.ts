import type { IncomingMessage } from "node:http";
import { FENCE_LIMITS } from "#contract/api/limit-schemas.ts";
import type { safetyEndpoints } from "#contract/endpoints/safety.ts";
import { sizeText } from "#contract/limits/import-limits.ts";
import { gatewayMessages } from "#contract/messages/gateway.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { Mutex } from "#core/time/mutex.ts";
import { StateService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import { runInThread } from "#runtime/threads/thread-task.ts";
import type { FenceOrder, fenceTask } from "./fence-thread.ts";
import { checkStatedLength, type Handlers } from "./handler.ts";

const THREAD = new URL("./fence-thread.js", import.meta.url);
const TOO_LARGE = gatewayMessages.fenceUploadTooLarge({ size: sizeText(FENCE_LIMITS.fileBytes) });

export function fenceReader(bus: Bus): Handlers<typeof safetyEndpoints>["readFences"] {
  // One at a time, since each takes a core, and may take all the memory that a thread is allowed.
  const mutex = new Mutex();

  return async (call) => {
    checkStatedLength(call, FENCE_LIMITS.fileBytes, TOO_LARGE);
    const bytes = await readFile(call.request.raw);
    const { anchor } = await bus.request(StateService.method.getStatus, {});
    if (!anchor?.isSet) throw new RequestFailure(409, gatewayMessages.fenceUploadNeedsAnchor());
    const { latitude, longitude, altitudeM } = anchor;
    const order: FenceOrder = { bytes, anchor: { latitude, longitude, altitudeM }, options: call.query };
    return mutex.run(() => runInThread<typeof fenceTask>(THREAD, order));
  };
}

async function readFile(body: IncomingMessage): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let sizeBytes = 0;
  for await (const chunk of body.iterator({ destroyOnReturn: false })) {
    sizeBytes += chunk.length;
    if (sizeBytes > FENCE_LIMITS.fileBytes) break;
    chunks.push(chunk);
  }
  if (sizeBytes <= FENCE_LIMITS.fileBytes) return Buffer.concat(chunks);
  // The rest is discarded, or its sender might never get to read the refusal.
  body.resume();
  throw new RequestFailure(413, TOO_LARGE);
}
