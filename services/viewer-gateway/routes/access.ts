import { networkInterfaces } from "node:os";
import type { MessageInitShape } from "@bufbuild/protobuf";
import type { FastifyRequest } from "fastify";
import type { AuditEntry, Command, Session, TokenInfo } from "#contract/api/access-schemas.ts";
import type { accessEndpoints } from "#contract/endpoints/access.ts";
import { auditSentence } from "#contract/endpoints/audit-sentence.ts";
import { ROLES } from "#contract/limits/api-enums.ts";
import { messageFromWire } from "#contract/messages/from-wire.ts";
import { permissionMessages } from "#contract/messages/gateway.ts";
import { commandFromWire } from "#contract/wire/status-from-wire.ts";
import { formatIdRanges, parseIdRanges } from "#core/drones/id-ranges.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { type Access, ControlService, type Token, type AuditEntry as WireAuditEntry } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import { isLoopback } from "#runtime/service/options.ts";
import type { AccessControl } from "../access/access-control.ts";
import { type Actor, actorToWire } from "../access/actor.ts";
import { cookieNameOf, secretOf } from "../access/credentials.ts";
import type { Call, Handlers } from "./handler.ts";

const { getAccess, createToken, deleteToken, commandHold, setLock, listAudit } = ControlService.method;
type HoldAction = MessageInitShape<typeof commandHold.input>["action"];

/** A kiosk stays signed in for a season. */
const COOKIE_LIFE_S = 180 * 86_400;
/** Every token goes to every gateway once a second. */
const MAX_RANGES_LENGTH = 1000;

export function accessHandlers(bus: Bus, access: AccessControl): Handlers<typeof accessEndpoints> {
  const sessionOf = ({ actor: { id, name, role, droneIds }, request }: Call): Session => {
    const requiresAuth = access.requiresSignIn;
    return { id, name, role, droneIds: droneIds ?? null, requiresAuth, addresses: addressesOf(request) };
  };
  const setCookie = ({ request: { headers, protocol }, reply }: Call, secret: string): void => {
    const secure = protocol === "https" || (access.trustsProxy && headers["x-forwarded-proto"] === "https");
    const maxAge = secret ? COOKIE_LIFE_S : 0;
    const options = { path: "/", httpOnly: true, sameSite: "strict", secure, maxAge } as const;
    void reply.setCookie(cookieNameOf(headers), secret, options);
  };
  /** Updates the cache, so that this gateway enforces a change from the moment that it answers. */
  const apply = (latest: Access): Command => {
    access.cache.take(latest);
    return commandFromWire(latest.command);
  };
  const readClaims = (): Promise<Command> => bus.request(getAccess, {}).then(apply);
  const changeHold = (actor: Actor, action: HoldAction): Promise<Command> =>
    bus.request(commandHold, { actor: actorToWire(actor), action }).then(apply);

  return {
    getSession: sessionOf,
    signIn(call) {
      const secret = secretOf(call.request.headers);
      if (secret && access.cache.find(secret)) setCookie(call, secret);
      return sessionOf(call);
    },
    async signOut(call) {
      // Control refuses someone who has no claim. While it is down, the hold lapses instead.
      await changeHold(call.actor, { case: "releaseTo", value: "" }).catch(() => {});
      setCookie(call, "");
      return sessionOf(call);
    },

    getTokens: async () => ({ tokens: (await bus.request(getAccess, {})).tokens.map(tokenFromWire) }),
    async createToken({ body: { name, role, droneIds = "" }, reply }) {
      const request = { name, role: ROLES.toWire(role), droneIds: normalizeRanges(droneIds) };
      const { token, secret } = await bus.request(createToken, request);
      if (!token) throw new TypeError("Control answered without the token");
      await access.cache.refresh();
      void reply.header("cache-control", "no-store");
      return { ...tokenFromWire(token), token: secret };
    },
    async deleteToken({ params }) {
      const token = await bus.request(deleteToken, params);
      await access.cache.refresh();
      return tokenFromWire(token);
    },

    getHold: readClaims,
    takeHold: ({ actor, body }) => changeHold(actor, { case: "take", value: body?.force ?? false }),
    askForHold: ({ actor }) => changeHold(actor, { case: "ask", value: {} }),
    releaseHold: ({ actor, query }) => changeHold(actor, { case: "releaseTo", value: query.to ?? "" }),
    getLock: readClaims,
    lock: ({ actor }) => bus.request(setLock, { actor: actorToWire(actor), isLocked: true }).then(apply),
    unlock: ({ actor }) => bus.request(setLock, { actor: actorToWire(actor), isLocked: false }).then(apply),

    async getAudit({ query }) {
      await access.audit.flush();
      return { entries: (await bus.request(listAudit, query)).entries.map(entryFromWire) };
    },
  };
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

function normalizeRanges(text: string): string {
  const ranges = formatIdRanges(parseIdRanges(text));
  const field = "droneIds";
  if (ranges === "" && text.trim() !== "")
    throw new RequestFailure(400, permissionMessages.tokenRangeEmpty(), { field });
  if (ranges.length <= MAX_RANGES_LENGTH) return ranges;
  throw new RequestFailure(400, permissionMessages.tokenRangeTooLong({ most: MAX_RANGES_LENGTH }), { field });
}

function tokenFromWire({ id, name, role, droneIds, createdAtMs }: Token): TokenInfo {
  const createdAt = new Date(createdAtMs).toISOString();
  return { id, name, role: ROLES.fromWire(role), droneIds: droneIds || null, createdAt };
}

function entryFromWire(entry: WireAuditEntry): AuditEntry {
  const { number, timeMs, actor, code, params, action, detail, status, via, address } = entry;
  const [time, sentence] = [new Date(timeMs).toISOString(), auditSentence(entry, "en")];
  const note = entry.note && messageFromWire(entry.note);
  return { number, time, actor, sentence, code, params, action, detail, note, status, via, address };
}
