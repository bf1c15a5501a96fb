import { Readable } from "node:stream";
import type { FastifyReply } from "fastify";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { LEFT_OUT_HEADER } from "#formats/export/left-out.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import { askFilePort } from "#runtime/service/ask-file-port.ts";
import type { FileService } from "#runtime/service/file-port.ts";
import { endpointOf } from "../http/endpoint-of.ts";
import { type Call, checkStatedLength } from "./handler.ts";

const PASSED_HEADERS = [
  "content-type",
  "content-length",
  "content-disposition",
  "etag",
  "cache-control",
  LEFT_OUT_HEADER,
];

type UploadLimit = [mostBytes: number, tooLarge: CodedMessage];

/**
 * Makes handlers that pass a request to a service's file port, where its name is `to`, and stream the answer back.
 * Closing the request cancels the work.
 */
export function forwarder(
  bus: Bus,
  service: FileService,
): (to: string, limit?: UploadLimit) => (call: Call) => Promise<FastifyReply> {
  return (to, limit) => async (call) => {
    const { params, ifRevision, request, reply } = call;
    if (limit) checkStatedLength(call, ...limit);
    const bytes = call.body instanceof Readable ? request.headers["content-length"] : undefined;
    const query = { ...Object(call.query), ...Object(params), bytes, ifRevision };
    const body = endpointOf(request).bodyMode ? call.body : (call.body ?? {});

    const cancel = new AbortController();
    reply.raw.once("close", () => cancel.abort());
    if (reply.raw.destroyed) cancel.abort();
    const answer = await askFilePort(bus, service, { to, query, body, signal: cancel.signal });
    for (const name of PASSED_HEADERS) if (answer.headers[name]) reply.header(name, answer.headers[name]);
    return reply.code(answer.statusCode ?? 200).send(answer);
  };
}
