import { limitsCodec } from "#contract/wire/codecs.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { Mutex } from "#core/time/mutex.ts";
import type { Limits } from "#proto";
import { ComparedLimitsSchema } from "#proto";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import type { ShowLimits } from "../limits/show-limits.ts";
import type { Transport } from "./transport.ts";

/**
 * Publishes the compared show's limits for safety. If they cannot be read it publishes nothing, and safety keeps the
 * last.
 */
export function publishComparedLimits(
  { bus, log, peers, every }: ServiceContext,
  limits: ShowLimits,
  transport: Transport,
): void {
  const mutex = new Mutex();
  let sent: { showId: string; limits: Limits | undefined } | undefined;
  // Wait for crash recovery to load the show, or safety would be sent that there is none.
  void mutex.run(() => transport.settled());

  const emit = (isOutdated: boolean): void =>
    void mutex.run(async () => {
      const showId = transport.limitsShowId ?? "";
      try {
        if (isOutdated || showId !== sent?.showId) {
          sent = undefined;
          sent = { showId, limits: showId ? limitsCodec.toWire(await limits.unplacedOf(showId)) : undefined };
        }
        bus.publish(ComparedLimitsSchema, sent);
      } catch (error) {
        if (!(error instanceof RequestFailure)) log.error({ err: error }, "A show's limits could not be read.");
      }
    });

  transport.onChange(() => (transport.limitsShowId ?? "") !== sent?.showId && emit(false));
  limits.onChange((id) => id === transport.limitsShowId && emit(true));
  peers.onNewcomer(() => emit(false));
  every(HEARTBEAT_MS, () => emit(false));
  emit(false);
}
