import type { AccessControl } from "../access/access-control.ts";
import { secretOf } from "../access/credentials.ts";
import type { App } from "../http/app.ts";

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
