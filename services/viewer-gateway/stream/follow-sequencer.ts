import type { ServiceContext } from "../../../lib/service/service.ts";
import { nowMs } from "../../../lib/time/clock.ts";
import { RemoteClock } from "../../../lib/time/remote-clock.ts";
import { PlayState, ShowListSchema, TransportStateSchema } from "../../../proto/index.ts";
import type { Broadcast } from "./broadcast.ts";

/** Passes the library and the show clock on to the stations. */
export function followSequencer({ bus }: ServiceContext, broadcast: Broadcast): void {
  const clock = new RemoteClock();
  bus.subscribeLatest(ShowListSchema, (shows) => broadcast.notify({ case: "shows", value: shows }));
  bus.subscribeLatest(TransportStateSchema, (transport) => {
    clock.observe(transport.sentAtMs, nowMs());
    // A clock that stands has no moment, and so is not sent again until it changes.
    const sentAtMs = transport.state === PlayState.PLAYING ? transport.sentAtMs + clock.offsetMs : 0;
    broadcast.notify({ case: "transport", value: { ...transport, sentAtMs } });
  });
}
