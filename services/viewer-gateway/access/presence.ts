import { nowMs } from "#core/time/clock.ts";
import { type Claim, PresenceSchema } from "#proto";
import { needsSignIn } from "#runtime/service/options.ts";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { TIMEOUTS_MS } from "#runtime/service/timeouts.ts";
import type { AccessCache } from "./access-cache.ts";
import type { Actor } from "./actor.ts";

/** Reports who is active at this gateway, and tracks whether the holder is active at any. */
export class Presence {
  readonly #context: ServiceContext;
  readonly #cache: AccessCache;
  readonly #streams = new Set<{ actor: Actor }>();
  readonly #recentIds = new Set<string>();
  #holderSeenAtMs = nowMs();

  constructor(context: ServiceContext, cache: AccessCache) {
    this.#context = context;
    this.#cache = cache;
    const { bus, every, options } = context;
    every(HEARTBEAT_MS, () => {
      for (const { actor } of this.#streams) this.markActive(actor);
      bus.publish(PresenceSchema, { actorIds: [...this.#recentIds], requiresSignIn: needsSignIn(options) });
      this.#recentIds.clear();
    });
    bus.subscribe(PresenceSchema, ({ actorIds }) => {
      if (actorIds.includes(cache.command?.hold?.actorId ?? "")) this.#holderSeenAtMs = nowMs();
    });
    cache.onTake(() => {
      this.#holderSeenAtMs = nowMs();
    });
  }

  /** The hold that is in force. */
  get hold(): Claim | undefined {
    const hasLapsed =
      this.#context.bus.connected && nowMs() - this.#holderSeenAtMs > TIMEOUTS_MS.holdLapseWithoutControl;
    return hasLapsed ? undefined : this.#cache.command?.hold;
  }

  markActive({ id }: Actor): void {
    this.#recentIds.add(id);
  }

  /** The actor counts as active until the returned function is called. */
  trackStream(actor: Actor): () => void {
    const stream = { actor };
    this.#streams.add(stream);
    return () => this.#streams.delete(stream);
  }
}
