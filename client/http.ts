import { bearerOf } from "#contract/access/bearer.ts";
import { etagOf } from "#contract/api/etag.ts";
import type { ProblemDetails } from "#contract/api/status-schemas.ts";
import { isStationId, type StationLabel, stationHeaders } from "#contract/stream/station-label.ts";

/** The gateway refused a request. The message is its `detail`, which names the cause and the remedy. */
export class ApiError extends Error {
  override readonly name = "ApiError";
  readonly status: number;
  readonly details: ProblemDetails;

  constructor(details: ProblemDetails) {
    super(details.detail);
    this.status = details.status;
    this.details = details;
  }
}

export interface Cancellable {
  signal?: AbortSignal;
}

export interface Call {
  query?: Record<string, string | number | boolean | undefined>;
  /** Sent as JSON. A Blob holds JSON already, and goes as it is. */
  body?: unknown;
  /** Sent as it is. */
  file?: Blob | Uint8Array;
  headers?: Record<string, string>;
  signal?: AbortSignal | undefined;
}

/** Requests below one gateway's `/api/v1`. */
export class Http {
  station: StationLabel | undefined;
  readonly #base: string;
  readonly #token: string | undefined;

  constructor(gatewayUrl: string, token: string | undefined, station?: StationLabel) {
    const url = URL.canParse(gatewayUrl) ? new URL(gatewayUrl) : undefined;
    if (url?.protocol !== "http:" && url?.protocol !== "https:") {
      throw new TypeError(`"${gatewayUrl}" is not a gateway's address. Write it like http://localhost:8080.`);
    }
    if (station && !isStationId(station.id)) {
      throw new TypeError(`"${station.id}" is not a station's id. Give 1 to 64 letters, digits, - or _.`);
    }
    this.station = station;
    this.#base = `${url.origin}${url.pathname.replace(/\/+$/, "")}/api/v1`;
    this.#token = token;
  }

  urlOf(path: string, query: Call["query"] = {}): URL {
    const url = new URL(this.#base + path);
    for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, `${value}`);
    return url;
  }

  async send(method: string, path: string, { query, body, file, headers, signal }: Call = {}): Promise<Response> {
    const response = await fetch(this.urlOf(path, query), {
      method,
      signal,
      headers: {
        ...(this.#token ? { authorization: bearerOf(this.#token) } : {}),
        ...(this.station ? stationHeaders(this.station) : {}),
        ...(body === undefined ? {} : { "content-type": "application/json" }),
        ...(file ? { "content-type": "application/octet-stream" } : {}),
        ...headers,
      },
      body: (file as Blob | undefined) ?? (body instanceof Blob ? body : (JSON.stringify(body) ?? null)),
    });
    if (!response.ok) throw new ApiError(await detailsOf(response));
    return response;
  }

  /** The gateway is compiled against the same types. */
  async json<Answer>(method: string, path: string, call?: Call): Promise<Answer> {
    return (await (await this.send(method, path, call)).json()) as Answer;
  }
}

async function detailsOf(response: Response): Promise<ProblemDetails> {
  if (response.headers.get("content-type")?.startsWith("application/problem+json")) {
    return (await response.json()) as ProblemDetails;
  }
  const { status, statusText, url } = response;
  const detail = `${url.split("?")[0]} answered ${status} ${statusText}. Check that it is a Swarmstage gateway.`;
  return { type: "about:blank", title: statusText, status, code: "notAGateway", params: {}, detail };
}

export function showPath(id: string): string {
  return `/shows/${encodeURIComponent(id)}`;
}

/** The headers by which a change is refused with 412 if `revision` is no longer the latest. */
export function ifMatch(revision: number | undefined): Record<string, string> {
  return revision === undefined ? {} : { "if-match": etagOf(revision) };
}
