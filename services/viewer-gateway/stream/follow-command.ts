import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import type { Gate } from "../access/gate.ts";
import type { Broadcast } from "./broadcast.ts";

/** Tells the stations of the hold and the lock, as this gateway enforces them. */
export function followCommand({ every }: ServiceContext, { cache, presence }: Gate, broadcast: Broadcast): void {
  const tell = (): void => {
    const { askers, lock } = cache.command ?? {};
    broadcast.notify({ case: "command", value: { hold: presence.hold, askers, lock } });
  };
  cache.onTake(tell);
  every(HEARTBEAT_MS, tell);
  tell();
}
