import { z } from "zod";
import { stateMessages } from "#contract/messages/state.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { nowMs } from "#core/time/clock.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { ignoreRefusal } from "#runtime/storage/data-folder.ts";
import { StandbyWatch } from "./standby-watch.ts";

const FORMAT = 1;

export interface StandbyTracker {
  /** Raises or clears the problems. */
  review(): void;
  /** Whether some service has a standby, or misses one. */
  hasHadAny(): boolean;
  /** Stops missing the standby of this service. */
  retire(service: string): Promise<void>;
}

/** Remembers which services have standbys, across restarts and take-overs, and reports those that cannot take over. */
export async function trackStandbys({ bus, data, metrics, peers, problems }: ServiceContext): Promise<StandbyTracker> {
  const document = await data.open("standbys.json", FORMAT, z.array(z.string()));
  let stored = document.initial ?? [];
  const watch = new StandbyWatch(stored, nowMs());
  const heard = (): Array<{ name: string; isUpToDate: boolean }> =>
    peers.withStandbys().flatMap(({ name, standby }) => (standby ? [{ name, isUpToDate: standby.isUpToDate }] : []));
  metrics.gauge(
    {
      name: "ready_standbys",
      help: "Standbys that could take over, for each service that has had one.",
      label: "owner",
    },
    () => watch.review(heard(), nowMs()).ready,
  );

  return {
    review() {
      if (!bus.connected) return;
      const { lost, behind } = watch.review(heard(), nowMs());
      problems.report("standbyLost", { count: lost.length, params: { services: lost.join(", ") } });
      problems.report("standbyBehind", { count: behind.length, params: { services: behind.join(", ") } });
      if (watch.names.every((name) => stored.includes(name))) return;
      stored = watch.names;
      document.save(stored).catch(ignoreRefusal);
    },
    hasHadAny: () => watch.names.length > 0 || heard().length > 0,
    async retire(service) {
      const name = `${service}-standby`;
      if (heard().some((standby) => standby.name === service)) {
        throw new RequestFailure(409, stateMessages.retiredServiceRuns({ name }));
      }
      if (!watch.names.includes(service)) throw new RequestFailure(404, stateMessages.retiredServiceUnknown({ name }));
      await document.save(watch.names.filter((other) => other !== service));
      watch.retire(service);
      stored = watch.names;
    },
  };
}
