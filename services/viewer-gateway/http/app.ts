import { fileURLToPath } from "node:url";
import fastifyCookie from "@fastify/cookie";
import fastifyStatic from "@fastify/static";
import fastifySwagger from "@fastify/swagger";
import type { FastifySchemaCompiler } from "fastify";
import fastify, { type FastifyBaseLogger, type FastifyInstance } from "fastify";
import { jsonSchemaTransform } from "fastify-type-provider-zod";
import type { z } from "zod";
import { issueFailure } from "#contract/api/validation-issues.ts";
import { gatewayMessages } from "#contract/messages/gateway.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { VERSION } from "#runtime/service/version.ts";
import type { ContentPolicy } from "./content-policy.ts";
import { refuseConnection, sendError } from "./problem-details.ts";
import type { SiteGuard } from "./site-guard.ts";
import type { TlsFiles } from "./tls.ts";

export const API_BASE = "/api/v1";
export const VIEWER_FOLDER = fileURLToPath(new URL("../../../viewer/", import.meta.url));

const SECURITY_HEADERS = {
  "x-content-type-options": "nosniff",
  "referrer-policy": "same-origin",
};

export type App = FastifyInstance;

interface AppParts {
  log: FastifyBaseLogger;
  guard: SiteGuard;
  policy: ContentPolicy;
  tls: TlsFiles | undefined;
}

/** The HTTP server with the page, the guard, error answers and OpenAPI. `addRoutes` adds to it below `/api/v1`. */
export async function createApp({ log, guard, policy, tls }: AppParts, addRoutes: (api: App) => void): Promise<App> {
  // Room for `?ids=` with every other id of the largest swarm.
  const http = { maxHeaderSize: 512 * 1024 };
  const app: App = fastify({
    loggerInstance: log.child({}, { level: log.level === "silent" ? "silent" : "error" }),
    forceCloseConnections: true,
    http,
    ...(tls && { https: { ...http, ...tls } }),
    frameworkErrors: sendError,
    clientErrorHandler: refuseConnection,
  });

  app.setValidatorCompiler(validatorCompiler);
  // TypeScript checks answers against their schemas, so they are not validated at run time.
  app.setSerializerCompiler(() => (answer) => JSON.stringify(answer));
  // Many clients state JSON on every request, also on those that have no body.
  const parseJson = app.getDefaultJsonParser("error", "error");
  app.addContentTypeParser<string>("application/json", { parseAs: "string" }, (request, text, done) => {
    if (text.trim() === "") done(null, undefined);
    else void parseJson(request, text.replace(/^\uFEFF/, ""), done);
  });
  app.setErrorHandler(sendError);
  app.setNotFoundHandler(({ method, url }) => {
    throw new RequestFailure(404, gatewayMessages.noSuchRoute({ method, path: url.split("?")[0], base: API_BASE }));
  });
  app.addHook("onRequest", async (request, reply) => {
    void reply.headers(SECURITY_HEADERS).header("content-security-policy", policy.header);
    const refusal = guard.refusal(request.raw);
    if (refusal) throw new RequestFailure(403, refusal);
  });

  await app.register(fastifySwagger, {
    openapi: {
      openapi: "3.1.0",
      info: { title: "Swarmstage", version: VERSION, description: "`x-role` is the least role that may use a route." },
      components: { securitySchemes: { bearer: { type: "http", scheme: "bearer" } } },
    },
    stripBasePath: false,
    transform: jsonSchemaTransform,
  });
  // Its `parse`, which the stream needs too, works only once it is registered.
  await app.register(fastifyCookie);
  await app.register(fastifyStatic, { root: VIEWER_FOLDER });
  await app.register(async (api) => addRoutes(api), { prefix: API_BASE });
  return app;
}

/** Checks each part of a request against its zod schema. The 400 names the field, its value and the remedy. */
export const validatorCompiler: FastifySchemaCompiler<z.ZodType> = ({ schema, httpPart }) => {
  return (given: unknown) => {
    const data = httpPart === "querystring" ? withoutBlanks(given) : given;
    const result = schema.safeParse(data);
    if (result.success) return { value: result.data };
    return { error: issueFailure(result.error.issues[0], data) };
  };
};

/** `?status=&limit=` is what an empty form sends, and asks for the defaults. */
function withoutBlanks(query: unknown): unknown {
  return Object.fromEntries(Object.entries(query ?? {}).filter(([, value]) => String(value).trim() !== ""));
}
