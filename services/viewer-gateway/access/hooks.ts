import { unescape as decodePath } from "node:querystring";
import { Readable } from "node:stream";
import type { FastifyRequest } from "fastify";
import type { ProblemDetails } from "../../../lib/api/status-schemas.ts";
import { API_BASE, type App } from "../http/app.ts";
import { callers } from "./actor.ts";
import { Commands } from "./commands.ts";
import { addressOf, secretOf, withoutTokens } from "./credentials.ts";
import type { Gate } from "./gate.ts";
import { isReading, type Rule, ruleOf } from "./policy.ts";

const LONGEST_TEXT = 240;

/** Puts the gate and the audit log before every route that is added to `api` from now on. */
export function guardRoutes(api: App, gate: Gate): Commands {
  const commands = new Commands(api);
  /** What each command asked for. Only those that were let through and found valid have it. */
  const wishes = new WeakMap<FastifyRequest, string>();

  api.addHook("onRoute", (route) => {
    const [rule] = [route.method].flat().map((method) => ruleOf(method, route.url.slice(API_BASE.length)));
    route.schema = { ...route.schema, ...describe(rule) };
  });

  api.addHook("onRequest", async (request) => {
    const rule = ruleOfRequest(request);
    if (rule.role === "anyone") return;
    const caller = commands.callerOf(request.raw) ?? (await gate.identify(request.raw));
    callers.set(request, caller);
    gate.presence.note(caller.actor);
    gate.check(caller.actor, rule);
  });

  api.addHook("preHandler", async (request) => {
    if (request.routeOptions.url === `${API_BASE}/audit`) await gate.audit.flush();
    if (isReading(request.method)) return;
    // The body may have been long in coming, and the hold or the lock taken meanwhile.
    const caller = callers.get(request);
    if (caller) gate.check(caller.actor, ruleOfRequest(request));
    wishes.set(request, wishOf(request));
  });

  // Before the answer leaves, so that whoever has it finds the command in the log.
  api.addHook("onSend", async (request, { statusCode: status }, payload) => {
    const isProblem = status >= 400 && typeof payload === "string";
    const isLogged = !isReading(request.method) && !ruleOfRequest(request).isUnlogged;
    if (!isProblem && !isLogged) return payload;
    const secret = secretOf(request.headers);
    const clean = (text = ""): string => withoutTokens(text, secret && gate.cache.find(secret) && secret);
    const problem: ProblemDetails | undefined = isProblem ? JSON.parse(payload) : undefined;
    if (isLogged) {
      const { actor, via = "http", address = addressOf(request.raw, gate.trustsProxy) } = callers.get(request) ?? {};
      // Decoded, so that no spelling of a path hides a command from a search, or a token from `clean`.
      const path = decodePath(request.url.split("?")[0]).replace(API_BASE, "");
      const [action, ...details] = [`${request.method} ${path}`, wishes.get(request), problem?.detail]
        .map(clean)
        .map(cut);
      const deed = {
        actor: actor?.name ?? "Not signed in",
        action,
        detail: details.join(" ").trim(),
        status,
        via,
        address,
      };
      if (!actor || actor.role === "viewer") gate.audit.addRationed(deed, actor?.id);
      else gate.audit.add(deed);
    }
    return problem ? JSON.stringify({ ...problem, detail: clean(problem.detail) }) : payload;
  });
  return commands;
}

/** By the route that was matched, so that no other spelling of a path gets another rule. */
export function ruleOfRequest({ method, routeOptions: { url = "" } }: FastifyRequest): Rule {
  return ruleOf(method, url.slice(API_BASE.length));
}

/** Like `DELETE /shows/:id`. */
export function routeOf({ method, routeOptions: { url = "" } }: FastifyRequest): string {
  return `${method} ${url.slice(API_BASE.length)}`;
}

function wishOf({ body, query, routeOptions }: FastifyRequest): string {
  const isJson = typeof body === "object" && !(body instanceof Readable) && !(body instanceof Uint8Array);
  const wish = { ...(routeOptions.schema?.querystring ? Object(query) : {}), ...(isJson ? body : {}) };
  return Object.keys(wish).length > 0 ? JSON.stringify(wish) : "";
}

/** The rule, as OpenAPI states it. */
function describe({ role, barredBy }: Rule): object {
  return {
    security: role === "anyone" ? [] : [{ bearer: [] }],
    "x-role": role,
    ...(barredBy ? { "x-barred-by": barredBy } : {}),
  };
}

function cut(text: string): string {
  // Taken apart and joined, since a slice would keep the whole of a long text in memory.
  return text.length > LONGEST_TEXT ? [...text.slice(0, LONGEST_TEXT - 1), "…"].join("") : text;
}
