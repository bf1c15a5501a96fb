import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { hostname } from "node:os";
import { pipeline } from "node:stream/promises";
import { runtimeMessages } from "#contract/messages/runtime.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { nowMs } from "#core/time/clock.ts";
import { LibraryService, VenueService } from "#proto";
import { tooLate } from "../bus/deadline.ts";
import { listenError } from "../network/listen-error.ts";
import { acknowledged } from "../storage/changes.ts";
import { urlOf } from "./ops-server.ts";
import type { ServiceContext } from "./service.ts";

/** The services that have such a port: how it is asked for, and the option and flag that set its number. */
export const FILE_PORTS = {
  sequencer: { method: LibraryService.method.getFilePort, option: "filesPort", flag: "--files-port" },
  control: { method: VenueService.method.getAssetPort, option: "assetsPort", flag: "--assets-port" },
} as const;
export type FileService = keyof typeof FILE_PORTS;

export const DEADLINE_HEADER = "swarmstage-deadline";
/** From telling a gateway where the port is until its call is read. The work itself has no time limit. */
const CALL_WITHIN_MS = 8000;

export interface FileRequest {
  query: URLSearchParams;
  body: IncomingMessage;
  /** Aborts when the user gives up. */
  signal: AbortSignal;
}

/** The gateway passes it on to the user as it is. */
export type FileAnswer = { status?: number; headers?: Record<string, string> } & (
  | { json: unknown }
  | { body: AsyncIterable<Uint8Array> }
);

/** To refuse, throw a `RequestFailure`. */
export type FileHandler = (request: FileRequest) => Promise<FileAnswer>;

/** A service's own HTTP port, for files and long work. Only those on the bus can learn its secret. */
export class FilePort {
  readonly #handlers = new Map<string, FileHandler>();
  readonly #secret = randomBytes(32).toString("hex");
  readonly #context: ServiceContext;
  readonly #service: FileService;
  // An upload of gigabytes may take longer than Node's five minutes.
  readonly #server = createServer({ requestTimeout: 0 }, (request, response) => void this.#serve(request, response));

  constructor(context: ServiceContext, service: FileService) {
    this.#service = service;
    this.#context = context;
  }

  /** Answers `POST /<name>`. */
  handle(name: string, handler: FileHandler): void {
    this.#handlers.set(`/${name}`, handler);
  }

  async listen(): Promise<void> {
    const { bus, options } = this.#context;
    const { method, option, flag } = FILE_PORTS[this.#service];
    const [host, port] = [options.opsHost, options[option]];
    await once(this.#server.listen(port, host), "listening").catch((error: unknown) => {
      throw listenError(error, { protocol: "TCP", host, port, portFlag: flag, hostFlag: "--ops-host" });
    });
    bus.respond(method, () => ({
      url: urlOf(this.#server, hostname()),
      secret: this.#secret,
      deadlineMs: nowMs() + CALL_WITHIN_MS,
    }));
  }

  close(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const cancel = new AbortController();
    response.once("close", () => response.writableFinished || cancel.abort());
    try {
      if (!this.#knowsSecret(request)) throw new RequestFailure(401, runtimeMessages.portForGateways());
      if (nowMs() > Number(request.headers[DEADLINE_HEADER])) throw tooLate();
      const { pathname, searchParams } = new URL(request.url ?? "/", `http://${this.#service}`);
      const handler = this.#handlers.get(pathname);
      const task = pathname.slice(1);
      if (!handler) throw new RequestFailure(404, runtimeMessages.serviceOutdated({ service: this.#service, task }));
      const call = { query: searchParams, body: request, signal: cancel.signal };
      await send(response, await acknowledged(() => handler(call)));
    } catch (error) {
      const isRefusal = error instanceof RequestFailure;
      if (!isRefusal && !cancel.signal.aborted) this.#context.log.error({ err: error }, "A file request failed.");
      // Half a file must not pass for a whole one.
      if (response.headersSent) return void response.destroy();
      const { status, reason, fields } = isRefusal
        ? error
        : new RequestFailure(500, runtimeMessages.fileRequestFailed({ service: this.#service }));
      await send(response, { status, json: { ...reason, fields } });
    }
    // What a handler left unread would block the connection, and with it the answer.
    request.resume();
  }

  #knowsSecret({ headers }: IncomingMessage): boolean {
    const [given, wanted] = [headers.authorization ?? "", `Bearer ${this.#secret}`].map((text) => Buffer.from(text));
    return given.length === wanted.length && timingSafeEqual(given, wanted);
  }
}

async function send(response: ServerResponse, answer: FileAnswer): Promise<void> {
  response.writeHead(answer.status ?? 200, { "content-type": "application/json; charset=utf-8", ...answer.headers });
  if ("json" in answer) response.end(JSON.stringify(answer.json));
  else await pipeline(answer.body, response);
}
