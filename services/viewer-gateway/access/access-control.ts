import type { IncomingMessage } from "node:http";
import { hasRole, type Policy } from "#contract/endpoints/define-endpoints.ts";
import { permissionMessages } from "#contract/messages/gateway.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { nowMs } from "#core/time/clock.ts";
import { AccessSchema, ControlService } from "#proto";
import { needsSignIn } from "#runtime/service/options.ts";
import { HEARTBEAT_MS, type Peers } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import type { App } from "../http/app.ts";
import { endpointOf, isReading } from "../http/endpoint-of.ts";
import { AccessCache } from "./access-cache.ts";
import { type Actor, type Caller, callers } from "./actor.ts";
import { AuditQueue } from "./audit-queue.ts";
import type { CommandDispatcher } from "./command-dispatcher.ts";
import { addressOf } from "./credentials.ts";
import { Presence } from "./presence.ts";
import { SignIn } from "./sign-in.ts";

const { confirmAccess, getAccess, appendAudit } = ControlService.method;
/** A wrong token waits for this while control is down. */
const ACCESS_TIMEOUT_MS = 500;

/** Authenticates and authorises every request, OSC command and stream. */
export class AccessControl {
  readonly cache: AccessCache;
  readonly audit: AuditQueue;
  readonly #peers: Peers;
  readonly presence: Presence;
  readonly trustsProxy: boolean;
  readonly #signIn: SignIn;
  readonly #confirm: () => Promise<void>;
  #hasSeenStandby = false;
  #hasSeenControlStandby = false;

  constructor(context: ServiceContext) {
    const { bus, options, every } = context;
    this.cache = new AccessCache(() => bus.request(getAccess, {}, { timeoutMs: ACCESS_TIMEOUT_MS }));
    this.#confirm = async () => this.cache.take(await bus.request(confirmAccess, {}));
    this.#peers = context.peers;
    this.audit = new AuditQueue((entries) => bus.request(appendAudit, { entries }), nowMs);
    this.presence = new Presence(context, this.cache);
    this.trustsProxy = options.trustProxy ?? false;
    this.#signIn = new SignIn(this.cache, needsSignIn(options), nowMs);

    bus.subscribe(AccessSchema, (latest) => this.cache.take(latest));
    bus.onConnect(() => void this.cache.refresh());
    void this.cache.refresh();
    every(HEARTBEAT_MS, () => void this.audit.flush());
    context.peers.onNewcomer(() => {
      const standbys = context.peers.withStandbys().filter(({ standby }) => standby);
      this.#hasSeenStandby ||= standbys.length > 0;
      this.#hasSeenControlStandby ||= standbys.some(({ name }) => name === "control");
    });
  }

  /**
   * Where there are standbys, tokens and the lock may have changed while this machine was cut off or paused. Throws a 503
   * if another control could have revoked a token unheard.
   */
  async catchUp(): Promise<void> {
    if (this.#hasSeenControlStandby && this.requiresSignIn) await this.#confirm();
    else if (this.#hasSeenStandby) await this.cache.refresh();
  }

  /** An entry must outlive this process before its command is acknowledged. But a control that is down holds up nothing. */
  async untilAudited(): Promise<void> {
    if (this.#peers.notReady(["control"]).length === 0) await this.audit.untilStored();
  }

  get requiresSignIn(): boolean {
    return this.#signIn.isRequired;
  }

  async identify(request: IncomingMessage): Promise<Caller> {
    const address = addressOf(request, this.trustsProxy);
    return { actor: await this.#signIn.identify(request, address), via: "http", address };
  }

  /** Throws a 403 or a 409 unless the policy allows the actor. */
  check(actor: Actor, { role, barredBy }: Policy): void {
    if (role !== "anyone" && !hasRole(actor, role)) {
      const [needed, actual] = [role, actor.role].map((one) => permissionMessages[`${one}Role`]());
      throw new RequestFailure(403, permissionMessages.roleTooLow({ needed, name: actor.name, role: actual }));
    }
    if (barredBy === "hold") this.checkHold(actor);
    const lock = barredBy === "lock" && this.cache.command?.lock;
    if (!lock) return;
    const { name } = lock;
    throw new RequestFailure(409, permissionMessages.barredByLock({ name }), { reason: "locked", lockedBy: name });
  }

  checkHold(actor: Actor): void {
    const { hold } = this.presence;
    if (!hold || hold.actorId === actor.id) return;
    const { name } = hold;
    throw new RequestFailure(409, permissionMessages.barredByHold({ name }), { reason: "held", holder: name });
  }
}

/** Enforces the policy of every endpoint that is added to `api` from now on. */
export function guardRoutes(api: App, access: AccessControl, commands: CommandDispatcher): void {
  api.addHook("onRequest", async (request) => {
    const endpoint = endpointOf(request);
    if (endpoint.role === "anyone") return;
    if (endpoint.audit) await access.catchUp();
    const caller = commands.callerOf(request.raw) ?? (await access.identify(request.raw));
    callers.set(request, caller);
    access.presence.markActive(caller.actor);
    access.check(caller.actor, endpoint);
  });

  api.addHook("preHandler", async (request) => {
    // Again, since the hold or the lock may have been taken while the body arrived.
    const caller = callers.get(request);
    if (caller && !isReading(request)) access.check(caller.actor, endpointOf(request));
  });
}
