import type { IncomingMessage } from "node:http";
import { permissionMessages } from "#contract/messages/gateway.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { AccessCache } from "./access-cache.ts";
import type { Actor } from "./actor.ts";
import { localActorOf, secretOf } from "./credentials.ts";
import { KeyedRateLimiter } from "./keyed-rate-limiter.ts";

const FAILURES = { times: 10, periodMs: 60_000 };

/** Authenticates a request or a stream. */
export class SignIn {
  readonly isRequired: boolean;
  readonly #cache: AccessCache;
  readonly #now: () => number;
  readonly #failures = new KeyedRateLimiter(FAILURES.times, FAILURES.periodMs);

  constructor(cache: AccessCache, isRequired: boolean, now: () => number) {
    this.isRequired = isRequired;
    this.#cache = cache;
    this.#now = now;
  }

  /** Rejects with a 401, a 429 or a 503. A valid token is never rate-limited. */
  async identify(request: IncomingMessage, address: string): Promise<Actor> {
    const cache = this.#cache;
    const secret = secretOf(request.headers);
    if (!secret) {
      if (!this.isRequired) return localActorOf(request);
      throw new RequestFailure(401, permissionMessages.signInRequired());
    }
    // It may have been made a moment ago, through another gateway.
    const mayBeNew = this.isRequired ? this.#failures.waitMs(address, this.#now()) === 0 : !cache.isEmpty;
    if (mayBeNew && !cache.find(secret)) await cache.refresh();
    const actor = cache.find(secret);
    if (actor) return actor;
    if (!this.isRequired) return localActorOf(request);
    if (cache.isEmpty) throw new RequestFailure(503, permissionMessages.signInUnavailable());
    throw this.#failure(address);
  }

  #failure(address: string): RequestFailure {
    const nowMs = this.#now();
    if (this.#failures.take(address, nowMs)) return new RequestFailure(401, permissionMessages.tokenWrong());
    const retryAfterS = Math.ceil(this.#failures.waitMs(address, nowMs) / 1000);
    const reason = permissionMessages.tooManySignIns({ address, retryAfterS });
    return new RequestFailure(429, reason, { retryAfterS: String(retryAfterS) });
  }
}
