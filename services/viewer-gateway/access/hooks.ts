import type { FastifyRequest } from "fastify";
import { API_BASE, type App } from "../http/app.ts";
import type { AccessControl } from "./access-control.ts";
import { callers } from "./actor.ts";
import { CommandDispatcher } from "./command-dispatcher.ts";
import { isReading, type Rule, ruleOf } from "./policy.ts";

/** Puts the access before every route that is added to `api` from now on. */
export function guardRoutes(api: App, access: AccessControl): CommandDispatcher {
  const commands = new CommandDispatcher(api);

  api.addHook("onRoute", (route) => {
    const [rule] = [route.method].flat().map((method) => ruleOf(method, route.url.slice(API_BASE.length)));
    route.schema = { ...route.schema, ...describe(rule) };
  });

  api.addHook("onRequest", async (request) => {
    const rule = ruleOfRequest(request);
    if (rule.role === "anyone") return;
    const caller = commands.callerOf(request.raw) ?? (await access.identify(request.raw));
    callers.set(request, caller);
    access.presence.note(caller.actor);
    access.check(caller.actor, rule);
  });

  api.addHook("preHandler", async (request) => {
    if (isReading(request.method)) return;
    // The body may have been long in coming, and the hold or the lock taken meanwhile.
    const caller = callers.get(request);
    if (caller) access.check(caller.actor, ruleOfRequest(request));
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

/** The rule, as OpenAPI states it. */
function describe({ role, barredBy }: Rule): object {
  return {
    security: role === "anyone" ? [] : [{ bearer: [] }],
    "x-role": role,
    ...(barredBy ? { "x-barred-by": barredBy } : {}),
  };
}
