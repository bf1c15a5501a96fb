import { once } from "node:events";
import { createServer, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { hostname } from "node:os";
import { listenError } from "../network/listen-error.ts";
import type { Metrics } from "./metrics.ts";

export interface OpsServer {
  url: string;
  close(): void;
}

interface OpsOptions {
  host: string;
  port: number;
  metrics: Metrics;
  waitingFor(): string | undefined;
}

/** Serves `/metrics`, `/healthz` and `/readyz`. */
export async function serveOps({ host, port, metrics, waitingFor }: OpsOptions): Promise<OpsServer> {
  const server = createServer((request, response) => {
    const [path] = (request.url ?? "").split("?");
    if (path === "/healthz") {
      answer(response, 200, "ok\n");
    } else if (path === "/readyz") {
      const missing = waitingFor();
      answer(response, missing ? 503 : 200, missing ? `waiting for ${missing}\n` : "ready\n");
    } else if (path === "/metrics") {
      metrics.render().then(
        (text) => answer(response, 200, text, metrics.contentType),
        (error: unknown) => answer(response, 500, `${String(error)}\n`),
      );
    } else {
      answer(response, 404, "This port answers /metrics, /healthz and /readyz.\n");
    }
  });
  await once(server.listen(port, host), "listening").catch((error: unknown) => {
    throw listenError(error, { protocol: "TCP", host, port, portFlag: "--ops-port", hostFlag: "--ops-host" });
  });
  return {
    url: urlOf(server, hostname()),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** The base URL of a listening server. `anyHost` stands in where it listens on all interfaces. */
export function urlOf(server: Server, anyHost: string): string {
  const { address, family, port } = server.address() as AddressInfo;
  if (address === "0.0.0.0" || address === "::") return `http://${anyHost}:${port}`;
  return `http://${family === "IPv6" ? `[${address}]` : address}:${port}`;
}

function answer(response: ServerResponse, status: number, body: string, type = "text/plain; charset=utf-8"): void {
  response.writeHead(status, { "content-type": type }).end(body);
}
