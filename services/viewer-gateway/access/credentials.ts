import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import { isIP } from "node:net";
import { fastifyCookie } from "@fastify/cookie";
import { STATION_HEADER, tokenOfProtocols } from "../../../lib/api/credentials.ts";
import type { Actor } from "./actor.ts";

const LONGEST_NAME = 80;

/** A browser keeps one set of cookies for all ports of a host, which may serve several stages. */
export function cookieNameOf({ host = "" }: IncomingHttpHeaders): string {
  return `swarmstage${/:(\d+)$/.exec(host)?.[1] ?? ""}`;
}

/** The token that a request carries. One that is given on purpose outranks the cookie. */
export function secretOf(headers: IncomingHttpHeaders): string | undefined {
  const given =
    /^Bearer +(\S.*)$/i.exec(headers.authorization ?? "")?.[1] ??
    tokenOfProtocols(headers["sec-websocket-protocol"] ?? "");
  return given || fastifyCookie.parse(headers.cookie ?? "")[cookieNameOf(headers)] || undefined;
}

/** A proxy adds the address that it saw at the end. Whatever comes before is the client's own word. */
export function addressOf({ headers, socket }: IncomingMessage, trustsProxy: boolean): string {
  const forwarded = (trustsProxy && String(headers["x-forwarded-for"]).split(",").at(-1)?.trim()) || "";
  return (isIP(forwarded) ? forwarded : (socket.remoteAddress ?? "")).replace(/^::ffff:/, "");
}

/** Where nobody signs in, everyone is an admin, and consoles are told apart by what they call themselves. */
export function localActorOf({ headers, url = "" }: IncomingMessage): Actor {
  // A browser's WebSocket can set no header, so the stream takes the same fields in its query.
  const station = new URLSearchParams(String(headers[STATION_HEADER] ?? url.split("?")[1] ?? ""));
  const id = station.get("stationId")?.slice(0, LONGEST_NAME);
  const name = station.get("stationName")?.trim().slice(0, LONGEST_NAME);
  return { id: id ? `local:${id}` : "local", name: (id && name) || "Local user", role: "admin" };
}
