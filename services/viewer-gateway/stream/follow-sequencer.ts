import type { ServiceContext } from "../../../lib/service/service.ts";
import { PlanFeed } from "../../../lib/shows/plan-feed.ts";
import { nowMs } from "../../../lib/time/clock.ts";
import { RemoteClock } from "../../../lib/time/remote-clock.ts";
import { PlayState, ShowListSchema, TransportStateSchema } from "../../../proto/index.ts";
import type { Broadcast } from "./broadcast.ts";
import type { Pump } from "./pump.ts";

/** Passes the library, the show clock and the plan on to the stations. */
export function followSequencer({ bus, every }: ServiceContext, broadcast: Broadcast, pump: Pump): void {
  const plans = new PlanFeed({ bus, every }, (plan) => broadcast.plan(plan));
  pump.add(() => plans.need(broadcast.planNeed));

  const clock = new RemoteClock();
  bus.subscribeLatest(ShowListSchema, (shows) => broadcast.notify({ case: "shows", value: shows }));
  bus.subscribeLatest(TransportStateSchema, (transport) => {
    clock.observe(transport.sentAtMs, nowMs());
    // A clock that stands has no moment, and so is not sent again until it changes.
    const sentAtMs = transport.state === PlayState.PLAYING ? transport.sentAtMs + clock.offsetMs : 0;
    broadcast.notify({ case: "transport", value: { ...transport, sentAtMs } });
  });
}
