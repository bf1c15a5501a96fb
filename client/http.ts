import { bearerOf } from "#contract/access/bearer.ts";
import { etagOf } from "#contract/api/etag.ts";
import type { ProblemDetails } from "#contract/api/status-schemas.ts";
import { type Endpoint, fillPath, splitRoute } from "#contract/endpoints/define-endpoints.ts";
import type { InputOf, OutputOf } from "#contract/endpoints/endpoint-types.ts";
import { ENDPOINTS, type EndpointName, type Endpoints } from "#contract/endpoints/table.ts";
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

/** `params`, `query`, `body` or `file`, and `revision`, as far as the endpoint takes them. */
export type EndpointInput<Name extends EndpointName> = InputOf<Endpoints[Name]> & CallOptions;

/** The endpoint's JSON, or the response itself if it is raw. */
export type EndpointAnswer<Name extends EndpointName> = Endpoints[Name] extends { hasRawAnswer: true }
  ? Response
  : OutputOf<Endpoints[Name]>;

interface CallOptions {
  signal?: AbortSignal | undefined;
  /** In place of the client's own, for this request. */
  token?: string;
}

interface AnyInput extends CallOptions {
  params?: Record<string, string | number>;
  query?: Record<string, string | number | boolean | undefined>;
  /** Sent as JSON. A Blob holds JSON already, and goes as it is. */
  body?: unknown;
  file?: Blob | Uint8Array;
  revision?: number | undefined;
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

  urlOf(name: EndpointName, { params, query = {} }: Pick<AnyInput, "params" | "query">): URL {
    const url = new URL(this.#base + fillPath(splitRoute(ENDPOINTS[name]).path, params));
    for (const [field, value] of Object.entries(query))
      if (value !== undefined) url.searchParams.set(field, `${value}`);
    return url;
  }

  /** Resolves as the answer begins. */
  async request<Name extends EndpointName>(name: Name, input: EndpointInput<Name>): Promise<Response> {
    const { params, query, body, file, revision, signal, token = this.#token }: AnyInput = input;
    const response = await fetch(this.urlOf(name, { params, query }), {
      method: splitRoute(ENDPOINTS[name]).method,
      signal,
      headers: {
        ...(token && { authorization: bearerOf(token) }),
        ...(this.station && stationHeaders(this.station)),
        ...(body !== undefined && { "content-type": "application/json" }),
        ...(file && { "content-type": "application/octet-stream" }),
        ...(revision !== undefined && { "if-match": etagOf(revision) }),
      },
      body: (file as Blob | undefined) ?? (body instanceof Blob ? body : (JSON.stringify(body) ?? null)),
    });
    if (!response.ok) throw new ApiError(await detailsOf(response));
    return response;
  }

  /** The answer is not validated: the gateway is compiled against the same table. */
  async call<Name extends EndpointName>(name: Name, input: EndpointInput<Name>): Promise<EndpointAnswer<Name>> {
    const response = await this.request(name, input);
    const { hasRawAnswer }: Endpoint = ENDPOINTS[name];
    return (hasRawAnswer ? response : await response.json()) as EndpointAnswer<Name>;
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
