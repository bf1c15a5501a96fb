import { gatewayMessages } from "#contract/messages/gateway.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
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
