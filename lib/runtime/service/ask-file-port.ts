import { request as httpRequest, type IncomingMessage } from "node:http";
import { Readable } from "node:stream";
import { json } from "node:stream/consumers";
import { messageFromWire } from "#contract/messages/from-wire.ts";
import { runtimeMessages } from "#contract/messages/runtime.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { Bus } from "../bus/bus.ts";
import { DEADLINE_HEADER, FILE_PORTS, type FileService } from "./file-port.ts";

export interface FileCall {
  /** The name under which the port handles it. */
  to: string;
  query?: Record<string, string | number | boolean | undefined>;
  /** A stream is passed on as it arrives; anything else as JSON. */
  body?: unknown;
  /** Cancels the work. */
  signal?: AbortSignal;
}

function ignore(): void {}

/** Calls a service's own HTTP port. Resolves as its answer begins, or rejects with a `RequestFailure`. */
export async function askFilePort(
  bus: Pick<Bus, "request" | "generations">,
  service: FileService,
  { to, query = {}, body, signal }: FileCall,
): Promise<IncomingMessage> {
  const { url, secret, deadlineMs } = await bus.request(FILE_PORTS[service].method, {});
  const target = new URL(to, url);
  for (const [name, value] of Object.entries(query)) if (value !== undefined) target.searchParams.set(name, `${value}`);

  const answer = await new Promise<IncomingMessage>((resolve, reject) => {
    const headers = { authorization: `Bearer ${secret}`, ...(deadlineMs > 0 && { [DEADLINE_HEADER]: deadlineMs }) };
    const onward = httpRequest(target, { method: "POST", headers, signal }, resolve);
    onward.on("error", (error) => {
      reject(new RequestFailure(503, runtimeMessages.serviceUnreachable({ service, url, cause: error.message })));
    });
    // One that hung with this call unread must not acknowledge it when it wakes.
    const stopWatching = bus.generations?.onRise((risen) => {
      if (risen.service !== service) return;
      reject(new RequestFailure(503, runtimeMessages.serviceReplaced({ service })));
      onward.destroy();
    });
    onward.once("close", () => stopWatching?.());
    // Cancelled as its answer ends, a call gives its socket back to the pool, where the error would have no listener.
    onward.on("socket", (socket) => socket.off("error", ignore).on("error", ignore));
    if (signal?.aborted) return;
    if (body instanceof Readable) body.pipe(onward);
    else onward.end(JSON.stringify(body));
  });

  const { statusCode = 500 } = answer;
  if (statusCode < 400) return answer;
  // The rest of a refused upload is thrown away, or its sender might never get to read why.
  if (body instanceof Readable) body.unpipe().resume();
  const refusal = (await json(answer)) as CodedMessage & Pick<RequestFailure, "fields">;
  throw new RequestFailure(statusCode, messageFromWire(refusal), refusal.fields);
}
