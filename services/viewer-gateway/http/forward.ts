import { request as httpRequest, type IncomingMessage } from "node:http";
import { Readable } from "node:stream";
import { json } from "node:stream/consumers";
import type { FastifyReply } from "fastify";
import type { Bus } from "../../../lib/bus/bus.ts";
import { RequestFailure } from "../../../lib/bus/failure.ts";
import { LibraryService } from "../../../proto/index.ts";

const PASSED_HEADERS = ["content-type", "content-disposition", "etag"];

export interface Forwarding {
  /** The name under which the sequencer's file port handles it. */
  to: string;
  query?: Record<string, string | number | boolean | undefined>;
  /** A stream is passed on as it arrives; anything else as JSON. */
  body?: unknown;
}

/** Hands a request to the sequencer's own port, and streams its answer back. Closing the request cancels the work. */
export async function forward(
  bus: Bus,
  reply: FastifyReply,
  { to, query = {}, body }: Forwarding,
): Promise<FastifyReply> {
  const { url, secret } = await bus.request(LibraryService.method.getFilePort, {});
  const target = new URL(to, url);
  for (const [name, value] of Object.entries(query)) if (value !== undefined) target.searchParams.set(name, `${value}`);

  const answer = await new Promise<IncomingMessage>((resolve, reject) => {
    const onward = httpRequest(target, { method: "POST", headers: { authorization: `Bearer ${secret}` } }, resolve);
    onward.on("error", (error) => {
      const remedy = "Check that it runs, and that its --ops-host can be reached from this gateway.";
      reject(new RequestFailure(503, `The sequencer service did not answer at ${url} (${error.message}). ${remedy}`));
    });
    reply.raw.once("close", () => onward.destroy());
    if (reply.raw.destroyed) onward.destroy();
    else if (body instanceof Readable) body.pipe(onward);
    else onward.end(JSON.stringify(body));
  });

  const { statusCode = 500, headers } = answer;
  if (statusCode >= 400) {
    // The rest of a refused upload is thrown away, or its sender might never get to read why.
    if (body instanceof Readable) body.unpipe().resume();
    throw new RequestFailure(statusCode, String(Reflect.get(Object(await json(answer)), "detail")));
  }
  for (const name of PASSED_HEADERS) if (headers[name]) reply.header(name, headers[name]);
  return reply.code(statusCode).send(answer);
}
