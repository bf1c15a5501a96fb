import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import type { AccessControl } from "../access/access-control.ts";
import type { Broadcast } from "./broadcast.ts";

/** Tells the stations of the hold and the lock, as this gateway enforces them. */
export function followCommand(
  { every }: ServiceContext,
  { cache, presence }: AccessControl,
  broadcast: Broadcast,
): void {
  const send = (): void => {
    const { askers, lock } = cache.command ?? {};
    broadcast.notify({ case: "command", value: { hold: presence.hold, askers, lock } });
  };
  cache.onTake(send);
  every(HEARTBEAT_MS, send);
  send();
}
