import type { App } from "../http/app.ts";
import { endpointOf, isReading } from "../http/endpoint-of.ts";
import type { AccessControl } from "./access-control.ts";
import { callers } from "./actor.ts";
import type { CommandDispatcher } from "./command-dispatcher.ts";

/** Enforces the policy of every endpoint that is added to `api` from now on. */
export function guardRoutes(api: App, access: AccessControl, commands: CommandDispatcher): void {
  api.addHook("onRequest", async (request) => {
    const endpoint = endpointOf(request);
    if (endpoint.role === "anyone") return;
    const caller = commands.callerOf(request.raw) ?? (await access.identify(request.raw));
    callers.set(request, caller);
    access.presence.note(caller.actor);
    access.check(caller.actor, endpoint);
  });

  api.addHook("preHandler", async (request) => {
    // Again, since the hold or the lock may have been taken while the body arrived.
    const caller = callers.get(request);
    if (caller && !isReading(request)) access.check(caller.actor, endpointOf(request));
  });
}
