import { create, equals } from "@bufbuild/protobuf";
import { z } from "zod";
import { limitsInForce } from "#contract/api/limit-schemas.ts";
import { limitsCodec } from "#contract/wire/codecs.ts";
import { nowMs } from "#core/time/clock.ts";
import { ComparedLimitsSchema, LimitsSchema } from "#proto";
import { HEARTBEAT_MS, SILENCE_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";

const FORMAT = 1;
const NO_LIMITS = create(LimitsSchema);
const stored = z.object({ showId: z.string(), limits: limitsInForce }).nullable();
type ComparedShow = z.infer<typeof stored>;

/**
 * Follows the compared show's limits, and returns a getter for them. A comparison ends only when the sequencer says so,
 * and not when it is silent, so the last one is stored in case this service restarts while the sequencer is down.
 */
export async function followComparedShow(
  { bus, data, problems, every }: ServiceContext,
  onChange: () => void,
): Promise<() => ComparedShow> {
  const document = await data.open("compared-show.json", FORMAT, stored);
  let compared = document.initial ?? null;
  let heard = compared ? limitsCodec.toWire(compared.limits) : NO_LIMITS;
  let heardAtMs = nowMs();

  bus.subscribe(ComparedLimitsSchema, ({ showId, limits = NO_LIMITS }) => {
    heardAtMs = nowMs();
    if (showId === (compared?.showId ?? "") && equals(LimitsSchema, limits, heard)) return;
    compared = showId ? { showId, limits: limitsInForce.parse(limitsCodec.fromWire(limits)) } : null;
    heard = limits;
    onChange();
    // Nobody waits for this, and a failure to store is already a problem.
    document.save(compared).catch(() => {});
  });
  every(HEARTBEAT_MS, () => {
    const isUnconfirmed = compared !== null && nowMs() - heardAtMs > SILENCE_MS;
    problems.report("showLimitsUnconfirmed", { count: Number(isUnconfirmed), params: {} });
  });
  return () => compared;
}
