export type NatsLogin = { user: string; pass: string } | { token: string } | { creds: string };

/** The credentials for every server of the list. Files are here as their text. */
export interface NatsAccess {
  login?: NatsLogin | undefined;
  /** If set, a server without TLS is refused. */
  tls?: { ca?: string; cert?: string; key?: string } | undefined;
}

export interface NatsServer {
  /** With its port, and with no secret, so fit for a log. */
  host: string;
  hostname: string;
  needsTls: boolean;
  /** From the URL itself. */
  login: NatsLogin | undefined;
}

/** Reads `[nats://|tls://][user:password@]host[:port]`, or several with commas. Unset if the text is anything else. */
export function parseServers(list: string): NatsServer[] | undefined {
  const items = list.split(",").map((item) => item.trim());
  // One URL whose password has a comma is not a list.
  const isOneUrl = /^(\w+:\/\/)?[^/@:]*:(?!\d+,)[^/@]*,[^/@]*@[^,@]*$/.test(list);
  const servers = (isOneUrl ? [list] : items.filter(Boolean)).map(parseServer);
  return servers.length > 0 && servers.every((server) => server !== undefined) ? servers : undefined;
}

function parseServer(text: string): NatsServer | undefined {
  try {
    const url = new URL(text.includes("://") ? text : `nats://${text}`);
    if (!["nats:", "tls:"].includes(url.protocol) || url.hostname === "") return undefined;
    const [user, pass] = [url.username, url.password].map(decodeURIComponent);
    return {
      host: url.host,
      hostname: url.hostname.replace(/^\[|\]$/g, ""),
      needsTls: url.protocol === "tls:",
      login: pass ? { user, pass } : user ? { token: user } : undefined,
    };
  } catch {
    return undefined;
  }
}
