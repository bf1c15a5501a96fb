import type { FastifyReply, FastifyRequest } from "fastify";
import { etagOf } from "#contract/api/etag.ts";
import type { Endpoint } from "#contract/endpoints/define-endpoints.ts";
import type { BodyOf, OutputOf, ParamsOf, QueryOf } from "#contract/endpoints/endpoint-types.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { Actor } from "../access/actor.ts";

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
