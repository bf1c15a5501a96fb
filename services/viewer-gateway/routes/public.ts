// The routes outside `/api/v1`, which need no sign-in.
import { gatewayMessages } from "#contract/messages/gateway.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { AccessControl } from "../access/access-control.ts";
import { secretOf } from "../access/credentials.ts";
import type { App } from "../http/app.ts";

/** The health checks on the public port, where being ready means that the whole system is. */
export function addHealthRoutes(app: App, waitingFor: () => string | undefined): void {
  app.get("/healthz", { schema: { hide: true } }, () => "ok\n");
  app.get("/readyz", { schema: { hide: true } }, () => {
    const missing = waitingFor();
    if (missing) throw new RequestFailure(503, gatewayMessages.gatewayNotReady({ services: missing }));
    return "ready\n";
  });
}

/**
 * Tells the page to ask for a token, without the 401 that a browser logs as an error. It says only whether one is
 * missing, and never whether one is right, so it cannot bypass the rate limit on wrong tokens.
 */
export function addSignInHintRoute(app: App, access: AccessControl): void {
  app.get("/entrance", { schema: { hide: true } }, ({ headers }, reply) => {
    void reply.header("cache-control", "no-store");
    return { lacksToken: access.requiresSignIn && secretOf(headers) === undefined };
  });
}
