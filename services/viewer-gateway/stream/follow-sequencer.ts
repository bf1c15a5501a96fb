import { equals } from "@bufbuild/protobuf";
import { progressOf, withProgress } from "#contract/stream/library-progress.ts";
import { nowMs } from "#core/time/clock.ts";
import { RemoteClock } from "#core/time/remote-clock.ts";
import { PlanFeed } from "#model/shows/plan-feed.ts";
import { PlayState, type ShowList, ShowListSchema, TransportStateSchema } from "#proto";
import type { ServiceContext } from "#runtime/service/service.ts";
import type { Broadcast } from "./broadcast.ts";
import type { Ticker } from "./ticker.ts";

/** Passes the library, the show clock and the plan on to the stations. */
export function followSequencer({ bus, every }: ServiceContext, broadcast: Broadcast, ticker: Ticker): void {
  const plans = new PlanFeed({ bus, every }, (plan) => broadcast.plan(plan));
  ticker.add(() => plans.need(broadcast.planNeed));

  const clock = new RemoteClock();
  let sent: ShowList | undefined;
  bus.subscribeLatest(ShowListSchema, (list) => {
    const progress = progressOf(list);
    if (!sent || !equals(ShowListSchema, withProgress(sent, progress), list)) {
      sent = list;
      broadcast.notify({ case: "shows", value: list });
    }
    if (progress.recordings.length + progress.jobs.length > 0)
      broadcast.notify({ case: "libraryProgress", value: progress });
  });
  bus.subscribeLatest(TransportStateSchema, (transport) => {
    clock.observe(transport.sentAtMs, nowMs());
    // A clock that is not running has no timestamp, and so is not sent again until it changes.
    const sentAtMs = transport.state === PlayState.PLAYING ? transport.sentAtMs + clock.offsetMs : 0;
    broadcast.notify({ case: "transport", value: { ...transport, sentAtMs } });
  });
}
