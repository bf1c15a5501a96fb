import type { IncomingHttpHeaders } from "node:http";
import { hostname, networkInterfaces } from "node:os";
import { gatewayMessages } from "#contract/messages/gateway.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)$/;

export interface GuardedRequest {
  method?: string | undefined;
  url?: string | undefined;
  headers: IncomingHttpHeaders;
}

/**
 * Keeps other sites' pages out. A browser lets any page send requests and open WebSockets to this machine, and a page
 * whose DNS name is pointed here even counts as our own, so both `Origin` and `Host` are checked.
 */
export class SiteGuard {
  readonly #allowed: Set<string | undefined>;

  constructor(allowedHosts: readonly string[]) {
    const own = [hostname(), `${hostname().split(".")[0]}.local`];
    this.#allowed = new Set([...own, ...allowedHosts].map((name) => urlOfHost(name)?.hostname));
  }

  /** Why the request is refused, or `undefined` if it is not. */
  refusal({ method, url = "/", headers }: GuardedRequest): CodedMessage | undefined {
    const { host = "", origin } = headers;
    const name = /^[\w.:[\]-]+$/.test(host) ? urlOfHost(host)?.hostname : undefined;
    if (name === undefined || !this.#isOurs(name)) {
      return gatewayMessages.hostNotAllowed({ host, name: name ?? "NAME" });
    }
    const site = headers["sec-fetch-site"];
    const isFollowedLink = method === "GET" && headers["sec-fetch-dest"] === "document" && !url.startsWith("/api/");
    const isForeign = origin === undefined ? site?.endsWith("-site") && !isFollowedLink : !isOriginOf(origin, host);
    if (!isForeign) return undefined;
    return gatewayMessages.originForeign({ origin: origin ?? gatewayMessages.originMissing(), host });
  }

  /** Interfaces are listed afresh, since a laptop joins the venue's network after it has started. */
  #isOurs(name: string): boolean {
    if (LOOPBACK.test(name) || this.#allowed.has(name)) return true;
    return Object.values(networkInterfaces()).some((addresses) =>
      addresses?.some(({ address }) => urlOfHost(address)?.hostname === name),
    );
  }
}

function isOriginOf(origin: string, host: string): boolean {
  if (!URL.canParse(origin)) return false;
  const url = new URL(origin);
  return /^https?:$/.test(url.protocol) && url.host === new URL(`${url.protocol}//${host}`).host;
}

/** `URL` normalises letter case and the many spellings of an address. */
function urlOfHost(host: string): URL | undefined {
  const candidates = host.includes("://") ? [host] : [`http://${host}`, `http://[${host}]`];
  const text = candidates.find((candidate) => URL.canParse(candidate));
  return text === undefined ? undefined : new URL(text);
}
