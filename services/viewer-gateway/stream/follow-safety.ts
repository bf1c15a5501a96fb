import { nowMs } from "#core/time/clock.ts";
import { ComparisonSchema, LimitsInForceSchema, LiveLimitsSchema, SafetyStatusSchema } from "#proto";
import { HEARTBEAT_MS, SILENCE_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import type { Broadcast } from "./broadcast.ts";

/** Passes what safety publishes on to the stations, and withdraws its verdicts when it falls silent. */
export function followSafety({ bus, every }: ServiceContext, broadcast: Broadcast): void {
  let statusAtMs = nowMs();
  let limitsShowId = "";
  let compared: { atMs: number; maxDeviationM: number } | undefined;

  bus.subscribeLatest(LiveLimitsSchema, (limits) => broadcast.notify({ case: "limits", value: limits }));
  bus.subscribeLatest(LimitsInForceSchema, ({ showId }) => {
    limitsShowId = showId;
  });
  bus.subscribeLatest(SafetyStatusSchema, (status) => {
    statusAtMs = nowMs();
    broadcast.notify({ case: "safety", value: { ...status, limitsShowId } });
  });
  bus.subscribeLatest(ComparisonSchema, (comparison) => {
    compared = { atMs: nowMs(), maxDeviationM: comparison.maxDeviationM };
    broadcast.notify({ case: "comparison", value: comparison });
  });

  every(HEARTBEAT_MS, () => {
    if (nowMs() - statusAtMs > SILENCE_MS) broadcast.notify({ case: "safety", value: { isSilent: true } });
    if (compared && nowMs() - compared.atMs > SILENCE_MS) {
      broadcast.notify({ case: "comparison", value: { maxDeviationM: compared.maxDeviationM } });
    }
  });
}
