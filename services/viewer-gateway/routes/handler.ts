import { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import type { FastifyReply, FastifyRequest } from "fastify";
import { etagOf } from "#contract/api/etag.ts";
import type { Endpoint } from "#contract/endpoints/define-endpoints.ts";
import type { BodyOf, OutputOf, ParamsOf, QueryOf } from "#contract/endpoints/endpoint-types.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { LEFT_OUT_HEADER } from "#formats/export/left-out.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import { askFilePort } from "#runtime/service/ask-file-port.ts";
import type { FileService } from "#runtime/service/file-port.ts";
import type { Actor } from "../access/actor.ts";
import { endpointOf } from "../http/endpoint-of.ts";

const PASSED_HEADERS = [
  "content-type",
  "content-length",
  "content-disposition",
  "etag",
  "cache-control",
  LEFT_OUT_HEADER,
];

/** A request that has passed the access checks and validation. */
export interface Call<Params = unknown, Query = unknown, Body = unknown> {
  params: Params;
  query: Query;
  /** A stream, unless the endpoint's body is parsed here. */
  body: Body;
  /** The revision that `If-Match` names. */
  ifRevision: number | undefined;
  /** Reading it throws in an endpoint that needs no sign-in. */
  readonly actor: Actor;
  request: FastifyRequest;
  reply: FastifyReply;
}

/** A handler returns the endpoint's output, or the reply once it has sent something itself. */
type Answer<E> = OutputOf<E> | FastifyReply;

/** A handler for each entry of a table, and no other. */
export type Handlers<Table extends Record<keyof Table, Endpoint>> = {
  [Name in keyof Table]: (
    call: Call<ParamsOf<Table[Name]>, QueryOf<Table[Name]>, BodyOf<Table[Name]>>,
  ) => Answer<Table[Name]> | Promise<Answer<Table[Name]>>;
};

export function withEtag<Revised extends { revision: number }>(reply: FastifyReply, answer: Revised): Revised {
  void reply.header("etag", etagOf(answer.revision));
  return answer;
}

/** Throws a 413 before a byte is read. Whatever reads the body counts too, since a length need not be stated. */
export function checkStatedLength({ request }: Call, mostBytes: number, tooLarge: CodedMessage): void {
  if (Number(request.headers["content-length"]) > mostBytes) throw new RequestFailure(413, tooLarge);
}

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
    // Fastify would end the reply before it has read this answer, and so cancel a call that is all but over.
    if (answer.statusCode === 204) return finished(answer.resume()).then(() => reply.code(204).send());
    for (const name of PASSED_HEADERS) if (answer.headers[name]) reply.header(name, answer.headers[name]);
    if (answer.statusCode !== 204) return reply.code(answer.statusCode ?? 200).send(answer);
    // Fastify leaves the stream of a 204 unwatched, so cancelling it would be an uncaught error.
    await finished(answer.resume());
    return reply.code(204).send();
  };
}
