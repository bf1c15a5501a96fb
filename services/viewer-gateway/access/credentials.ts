import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import { isIP } from "node:net";
import { fastifyCookie } from "@fastify/cookie";
import { tokenOfBearer } from "#contract/access/bearer.ts";
import { LOCAL_USER } from "#contract/messages/built-in-names.ts";
import { stationLabelOf } from "#contract/stream/station-label.ts";
import { tokenOfProtocols } from "#contract/stream/token-protocol.ts";
import type { Actor } from "./actor.ts";

/** A browser keeps one set of cookies for all ports of a host, which may serve several stages. */
export function cookieNameOf({ host = "" }: IncomingHttpHeaders): string {
  return `swarmstage${/:(\d+)$/.exec(host)?.[1] ?? ""}`;
}

/** The token that a request carries. A header takes precedence over the cookie. */
export function secretOf(headers: IncomingHttpHeaders): string | undefined {
  const given = tokenOfBearer(headers.authorization ?? "") ?? tokenOfProtocols(headers["sec-websocket-protocol"] ?? "");
  return given || fastifyCookie.parse(headers.cookie ?? "")[cookieNameOf(headers)] || undefined;
}

/** A proxy adds the address that it saw at the end. Earlier entries come from the client, and are not trusted. */
export function addressOf({ headers, socket }: IncomingMessage, trustsProxy: boolean): string {
  const forwarded = (trustsProxy && String(headers["x-forwarded-for"]).split(",").at(-1)?.trim()) || "";
  return (isIP(forwarded) ? forwarded : (socket.remoteAddress ?? "")).replace(/^::ffff:/, "");
}

/** Where nobody signs in, everyone is an admin, and consoles are told apart by their station label. */
export function localActorOf(request: IncomingMessage): Actor {
  const station = stationLabelOf(request);
  return { id: station ? `local:${station.id}` : "local", name: station?.name || LOCAL_USER, role: "admin" };
}
