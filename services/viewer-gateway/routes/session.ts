import { networkInterfaces } from "node:os";
import type { FastifyReply, FastifyRequest } from "fastify";
import { type Session, session } from "#contract/api/access-schemas.ts";
import { ControlService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import { isLoopback } from "#runtime/service/options.ts";
import type { AccessControl } from "../access/access-control.ts";
import { actorOf, actorToWire } from "../access/actor.ts";
import { cookieNameOf, secretOf } from "../access/credentials.ts";
import type { App } from "../http/app.ts";

const tags = ["Access"];
const response = { 200: session };
/** A kiosk stays signed in for a season. */
const COOKIE_LIFE_S = 180 * 86_400;

export function addSessionRoutes(api: App, bus: Bus, access: AccessControl): void {
  const sessionOf = (request: FastifyRequest): Session => {
    const { id, name, role, droneIds = null } = actorOf(request);
    return { id, name, role, droneIds, requiresAuth: access.requiresSignIn, addresses: addressesOf(request) };
  };
  const setCookie = ({ headers, protocol }: FastifyRequest, reply: FastifyReply, secret: string): void => {
    const secure = protocol === "https" || (access.trustsProxy && headers["x-forwarded-proto"] === "https");
    const terms = {
      path: "/",
      httpOnly: true,
      sameSite: "strict",
      secure,
      maxAge: secret ? COOKIE_LIFE_S : 0,
    } as const;
    void reply.setCookie(cookieNameOf(headers), secret, terms);
  };

  api.get("/session", { schema: { tags, summary: "Who the gateway takes you for", response } }, sessionOf);

  api.post("/session", { schema: { tags, summary: "Keep the token in a cookie", response } }, (request, reply) => {
    const secret = secretOf(request.headers);
    if (secret && access.cache.find(secret)) setCookie(request, reply, secret);
    return sessionOf(request);
  });

  api.delete(
    "/session",
    { schema: { tags, summary: "Remove the cookie, and give up the hold", response } },
    async (request, reply) => {
      const leaving = { actor: actorToWire(actorOf(request)), action: { case: "releaseTo", value: "" } } as const;
      // Control refuses someone who has no claim. While it is down, the hold lapses instead.
      await bus.request(ControlService.method.commandHold, leaving).then(
        (latest) => access.cache.take(latest),
        () => {},
      );
      setCookie(request, reply, "");
      return sessionOf(request);
    },
  );
}

/** Base URLs. There are none while the gateway listens on loopback. */
function addressesOf({ server, protocol }: FastifyRequest): string[] {
  return server.addresses().flatMap((bound) => {
    if (typeof bound === "string" || isLoopback(bound.address)) return [];
    const { address, family, port } = bound;
    if (address !== "0.0.0.0" && address !== "::") {
      return `${protocol}://${family === "IPv6" ? `[${address}]` : address}:${port}`;
    }
    return Object.values(networkInterfaces())
      .flatMap((own = []) => own.filter((one) => one.family === "IPv4" && !one.internal))
      .map((one) => `${protocol}://${one.address}:${port}`);
  });
}
