import { setTimeout as delay } from "node:timers/promises";
import { OWNER_NAMES } from "#contract/limits/service-defaults.ts";
import { handOverMessages } from "#contract/messages/hand-over.ts";
import { runtimeMessages } from "#contract/messages/runtime.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { nowMs } from "#core/time/clock.ts";
import { type Heartbeat, LeaseService } from "#proto";
import type { ServiceContext } from "#runtime/service/service.ts";

const TAKE_OVER_MS = 15_000;
const POLL_MS = 50;

/** Asks a service to leave its work to a standby, and resolves to the one that then serves. */
export async function handOver(
  { bus, peers }: Pick<ServiceContext, "bus" | "peers">,
  name: string,
): Promise<Heartbeat> {
  if (!OWNER_NAMES.some((owner) => owner === name)) {
    throw new RequestFailure(404, handOverMessages.noSuchOwner({ services: OWNER_NAMES.join(", ") }));
  }
  const findActive = () => peers.list().find((peer) => peer.name === name && peer.generation && peer.ready);
  const standby = peers.withStandbys().find((peer) => peer.name === name && peer.standby?.isUpToDate);
  if (!standby) throw new RequestFailure(409, handOverMessages.noReadyStandby({ service: name }));
  const active = findActive();
  if (!active) throw new RequestFailure(503, runtimeMessages.serviceNotAnswering({ service: name }));

  await bus.request(LeaseService.method.handOver, { successorEpoch: standby.epoch }, { instance: active.epoch });
  for (const endMs = nowMs() + TAKE_OVER_MS; nowMs() < endMs; await delay(POLL_MS)) {
    const successor = findActive();
    if (successor && successor.epoch !== active.epoch) return successor;
  }
  throw new RequestFailure(503, handOverMessages.handOverUnfinished({ service: name }));
}
