import { isIPv6 } from "node:net";
import { UserError } from "#core/errors/user-error.ts";

export interface Target {
  host: string;
  port: number;
}

/** Reads `HOST:PORT`, with an IPv6 address in brackets. */
export function parseTarget(text: string): Target {
  const [, bracketed, plain, digits] = /^(?:\[([^\]]+)\]|([^\s:[\]/]+)):(\d+)$/.exec(text) ?? [];
  const port = Number(digits);
  if (!(port >= 1 && port <= 65_535) || (bracketed !== undefined && !isIPv6(bracketed))) {
    throw new UserError(
      `Cannot send to ${JSON.stringify(text)}. Give --to as HOST:PORT, or [ADDRESS]:PORT for IPv6, with a port from 1 to 65535.`,
    );
  }
  return { host: bracketed ?? plain, port };
}

export function formatTarget({ host, port }: Target): string {
  return isIPv6(host) ? `[${host}]:${port}` : `${host}:${port}`;
}
