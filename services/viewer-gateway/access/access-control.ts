import type { IncomingMessage } from "node:http";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { nowMs } from "#core/time/clock.ts";
import { AccessSchema, ControlService } from "#proto";
import { needsSignIn } from "#runtime/service/options.ts";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { AccessCache } from "./access-cache.ts";
import { type Actor, type Caller, hasRole } from "./actor.ts";
import { AuditQueue } from "./audit-queue.ts";
import { addressOf } from "./credentials.ts";
import type { Rule } from "./policy.ts";
import { Presence } from "./presence.ts";
import { SignIn } from "./sign-in.ts";

const { getAccess, appendAudit } = ControlService.method;
/** A wrong token waits for this while control is down. */
const ACCESS_TIMEOUT_MS = 500;

/** Decides who is asking, and whether they may. Every request, command and stream passes it. */
export class AccessControl {
  readonly cache: AccessCache;
  readonly audit: AuditQueue;
  readonly presence: Presence;
  readonly trustsProxy: boolean;
  readonly #signIn: SignIn;

  constructor(context: ServiceContext) {
    const { bus, options, every } = context;
    this.cache = new AccessCache(() => bus.request(getAccess, {}, { timeoutMs: ACCESS_TIMEOUT_MS }));
    this.audit = new AuditQueue((entries) => bus.request(appendAudit, { entries }), nowMs);
    this.presence = new Presence(context, this.cache);
    this.trustsProxy = options.trustProxy ?? false;
    this.#signIn = new SignIn(this.cache, needsSignIn(options), nowMs);

    bus.subscribe(AccessSchema, (latest) => this.cache.take(latest));
    bus.onConnect(() => void this.cache.refresh());
    void this.cache.refresh();
    every(HEARTBEAT_MS, () => void this.audit.flush());
  }

  get requiresSignIn(): boolean {
    return this.#signIn.isRequired;
  }

  async identify(request: IncomingMessage): Promise<Caller> {
    const address = addressOf(request, this.trustsProxy);
    return { actor: await this.#signIn.identify(request, address), via: "http", address };
  }

  /** Throws a 403 or a 409 unless the rule lets the actor through. */
  check(actor: Actor, { role, barredBy }: Rule): void {
    if (role !== "anyone" && !hasRole(actor, role)) {
      throw new RequestFailure(403, `This needs the role ${role}, and ${actor.name} has ${actor.role}. Ask an admin.`);
    }
    if (barredBy === "hold") this.checkHold(actor);
    const lock = barredBy === "lock" && this.cache.command?.lock;
    if (lock) {
      const detail = `${lock.name} has locked the show, which freezes settings, the anchor and edits. An admin can unlock it.`;
      throw new RequestFailure(409, detail, { reason: "locked", lockedBy: lock.name });
    }
  }

  checkHold(actor: Actor): void {
    const { hold } = this.presence;
    if (!hold || hold.actorId === actor.id) return;
    const detail = `${hold.name} holds the transport. Ask for the hold, or have an admin take it.`;
    throw new RequestFailure(409, detail, { reason: "held", holder: hold.name });
  }
}
