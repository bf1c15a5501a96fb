// Turns the endpoint table into Fastify's routes, from which OpenAPI is made too.

import type { FastifyRequest, FastifySchemaCompiler, RouteOptions } from "fastify";
import type { z } from "zod";
import * as schemas from "#contract/api/schemas.ts";
import { type Endpoint, PATH_PARAMETER, splitRoute } from "#contract/endpoints/define-endpoints.ts";
import { ENDPOINT_LIST, type EndpointName, type Endpoints } from "#contract/endpoints/table.ts";
import { gatewayMessages } from "#contract/messages/gateway.ts";
import { stagingMessages } from "#contract/messages/staging.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { actorOf } from "../access/actor.ts";
import { type App, validatorCompiler } from "../http/app.ts";
import type { Call, Handlers } from "./handler.ts";

const FAILURE = {
  description: "An error",
  content: { "application/problem+json": { schema: schemas.problemDetails } },
};

const NOT_AN_ETAG = {
  show: gatewayMessages.ifMatchNotShowEtag,
  limits: gatewayMessages.ifMatchNotLimitsEtag,
  venue: gatewayMessages.ifMatchNotVenueEtag,
  staging: stagingMessages.ifMatchNotStagingEtag,
};

export function addRoutes(api: App, handlers: Handlers<Endpoints>): void {
  // Fastify's body parsers belong to a scope.
  for (const mode of new Set(ENDPOINT_LIST.map(([, { bodyMode }]) => bodyMode))) {
    void api.register(async (scope) => {
      setBodyParser(scope, mode);
      for (const [name, endpoint] of ENDPOINT_LIST) {
        // Each handler's types come from the schemas that its route validates with.
        if (endpoint.bodyMode === mode) scope.route(routeOf(name, endpoint, handlers[name] as (call: Call) => unknown));
      }
    });
  }
}

function setBodyParser(scope: App, mode: Endpoint["bodyMode"]): void {
  if (mode === undefined) return;
  if (mode === "jsonOrText") {
    scope.addContentTypeParser("*", { parseAs: "string" }, (_request, text, done) => done(null, text));
    return;
  }
  if (mode === "jsonStream") scope.setValidatorCompiler(validateAllButBody);
  scope.removeAllContentTypeParsers();
  const type = mode === "jsonStream" ? "application/json" : "*";
  scope.addContentTypeParser(type, (_request, stream, done) => done(null, mode === "jsonStream" ? stream : undefined));
}

function routeOf(name: EndpointName, endpoint: Endpoint, handle: (call: Call) => unknown): RouteOptions {
  const { tag = "", summary, role, barredBy, bodyMode, ifMatch, status = 200 } = endpoint;
  const { method, path } = splitRoute(endpoint);
  const { params, query, body, output, maxBodyBytes } = endpoint.schemas?.(schemas) ?? {};
  const texts = path.match(PATH_PARAMETER)?.map((parameter) => [parameter.replace(":", ""), schemas.z.string()]);
  const schema = {
    tags: [tag],
    summary,
    ...(texts && { params: schemas.z.object({ ...Object.fromEntries(texts), ...params }) }),
    ...(query && { querystring: query }),
    ...(body && { body }),
    response: { default: FAILURE, ...(output && { [status]: output }) },
    security: role === "anyone" ? [] : [{ bearer: [] }],
    "x-role": role,
    ...(barredBy && { "x-barred-by": barredBy }),
  };
  return {
    method,
    url: path,
    schema,
    config: { endpoint: name },
    bodyLimit: maxBodyBytes,
    handler: async (request, reply) =>
      handle({
        params: request.params,
        query: query && request.query,
        body: bodyMode === "file" ? request.raw : request.body,
        ifRevision: ifMatch && ifRevisionOf(request, ifMatch),
        get actor() {
          return actorOf(request);
        },
        request,
        reply: reply.code(status),
      }),
  };
}

const validateAllButBody: FastifySchemaCompiler<z.ZodType> = (part) =>
  part.httpPart === "body" ? () => true : validatorCompiler(part);

/** Unset if the request is unconditional. */
function ifRevisionOf({ headers }: FastifyRequest, subject: keyof typeof NOT_AN_ETAG): number | undefined {
  const text = headers["if-match"]?.trim();
  if (text === undefined || text === "*") return undefined;
  const digits = /^(?:W\/)?"?(\d{1,9})"?$/.exec(text)?.[1];
  if (digits === undefined) throw new RequestFailure(412, NOT_AN_ETAG[subject]({ text: text.slice(0, 80) }));
  return Number(digits);
}
