// The routes outside `/api/v1`, which need no sign-in.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { backgroundIn } from "#contract/limits/programme.ts";
import { gatewayMessages } from "#contract/messages/gateway.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { AccessControl } from "../access/access-control.ts";
import { secretOf } from "../access/credentials.ts";
import { type App, VIEWER_FOLDER } from "../http/app.ts";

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

/** The programme's page. It holds no data, and signs in as the console does. */
export function addProgrammePage(app: App): void {
  const queryOf = (url: string): string => url.replace(/^[^?]*/, "");
  app.get("/programme", { schema: { hide: true } }, async ({ url }, reply) => {
    const page = await readFile(join(VIEWER_FOLDER, "programme.html"), "utf8");
    void reply.type("text/html; charset=utf-8").header("cache-control", "no-cache");
    // Set here, since before the script has run a wall would flash white, or an overlay black.
    return page.replace('data-background="sky"', `data-background="${backgroundIn(queryOf(url)) ?? "sky"}"`);
  });
  // The page's links are relative, and so is this, for a proxy that adds a path.
  app.get("/programme/", { schema: { hide: true } }, ({ url }, reply) => reply.redirect(`../programme${queryOf(url)}`));
}
