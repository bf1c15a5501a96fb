import { randomUUID } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { Socket } from "node:net";
import type { ProblemDetails } from "#contract/api/status-schemas.ts";
import { fillPath, splitRoute } from "#contract/endpoints/define-endpoints.ts";
import type { InputOf, OutputOf } from "#contract/endpoints/endpoint-types.ts";
import { ENDPOINTS, type EndpointName, type Endpoints } from "#contract/endpoints/table.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { API_BASE, type App } from "../http/app.ts";
import type { Caller } from "./actor.ts";

const TICKET_HEADER = "x-swarmstage-ticket";

/** Runs commands from inside the gateway through the hooks and handlers of HTTP, so that none can bypass a check. */
export class CommandDispatcher {
  readonly #app: App;
  readonly #callers = new Map<string, Caller>();

  constructor(app: App) {
    this.#app = app;
  }

  /** Rejects with a `RequestFailure` if it is refused. */
  async run<Name extends EndpointName>(
    caller: Caller,
    name: Name,
    input: Omit<InputOf<Endpoints[Name]>, "query" | "file" | "revision">,
  ): Promise<OutputOf<Endpoints[Name]>> {
    const { params, body } = Object(input);
    const { method, path } = splitRoute(ENDPOINTS[name]);
    const ticket = randomUUID();
    this.#callers.set(ticket, caller);
    try {
      const url = API_BASE + fillPath(path, params);
      const response = await this.#app.inject({ method, url, headers: { [TICKET_HEADER]: ticket }, payload: body });
      if (response.statusCode < 400) return response.json();
      const { status, code, params: values, detail }: ProblemDetails = response.json();
      throw new RequestFailure(status, { code, params: values, detail });
    } finally {
      this.#callers.delete(ticket);
    }
  }

  /** Unset for whatever came over the network. */
  callerOf({ socket, headers }: IncomingMessage): Caller | undefined {
    return socket instanceof Socket ? undefined : this.#callers.get(String(headers[TICKET_HEADER]));
  }
}
