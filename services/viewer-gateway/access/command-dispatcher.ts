import { randomUUID } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { Socket } from "node:net";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { API_BASE, type App } from "../http/app.ts";
import type { Caller } from "./actor.ts";

const TICKET_HEADER = "x-swarmstage-ticket";
const STANDARD_MEMBERS = ["type", "title", "detail"];

/** Gives commands from inside the gateway through the hooks and handlers of HTTP, so that none can bypass a check. */
export class CommandDispatcher {
  readonly #app: App;
  readonly #callers = new Map<string, Caller>();

  constructor(app: App) {
    this.#app = app;
  }

  /** `path` is below `/api/v1`. Resolves to the route's JSON, and rejects with a `RequestFailure` if it is refused. */
  async run(
    caller: Caller,
    method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE",
    path: string,
    body?: object,
  ): Promise<unknown> {
    const ticket = randomUUID();
    this.#callers.set(ticket, caller);
    try {
      const headers = { [TICKET_HEADER]: ticket };
      const response = await this.#app.inject({ method, url: API_BASE + path, headers, payload: body });
      const answer: unknown = response.body === "" ? undefined : response.json();
      if (response.statusCode < 400) return answer;
      throw failureOf(response.statusCode, answer);
    } finally {
      this.#callers.delete(ticket);
    }
  }

  /** Unset for whatever came over the network. */
  callerOf({ socket, headers }: IncomingMessage): Caller | undefined {
    return socket instanceof Socket ? undefined : this.#callers.get(String(headers[TICKET_HEADER]));
  }
}

/** Keeps a problem's own members, such as the `reason` that makes a console ask before it hides real aircraft. */
function failureOf(status: number, problem: unknown): RequestFailure {
  const members = Object.entries<unknown>(Object(problem));
  const fields = members.flatMap(([name, value]) =>
    typeof value === "string" && !STANDARD_MEMBERS.includes(name) ? [[name, value]] : [],
  );
  return new RequestFailure(status, String(Reflect.get(Object(problem), "detail")), Object.fromEntries(fields));
}
