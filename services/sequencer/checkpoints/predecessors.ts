import { nowMs } from "#core/time/clock.ts";
import { RemoteClock } from "#core/time/remote-clock.ts";
import { CLOCK_ID, msSince, stampNow, type TimeStamp } from "#core/time/time-stamp.ts";
import { TransportStateSchema } from "#proto";
import type { FollowService } from "#runtime/service/service.ts";

const MOST_CLOCKS = 8;

/** The clocks of the sequencers that a standby has heard. Their machines' wall clocks and uptimes may be anything. */
export class Predecessors {
  readonly #clocks = new Map<string, RemoteClock>();

  hear({ clockId, sentAtMs }: { clockId: string; sentAtMs: number }, receivedAtMs: number): void {
    const clock = this.#clocks.get(clockId) ?? new RemoteClock();
    clock.observe(sentAtMs, receivedAtMs);
    this.#clocks.delete(clockId);
    this.#clocks.set(clockId, clock);
    const [oldest] = this.#clocks.keys();
    if (this.#clocks.size > MOST_CLOCKS) this.#clocks.delete(oldest);
  }

  /** When the stamp was made, by `nowMs`. Unset if its clock was never heard and ran on another machine. */
  timeOf(stamp: TimeStamp): number | undefined {
    const clock = stamp.clock && this.#clocks.get(stamp.clock.id);
    if (stamp.clock && clock) return Math.min(stamp.clock.atMs + clock.quickestMs, nowMs());
    const now = stampNow();
    return now.boot?.id && now.boot.id === stamp.boot?.id ? nowMs() - msSince(stamp, now) : undefined;
  }

  /** The stamp that this process would have made at that moment, or the same one if the moment is unknown. */
  adopt<Stamp extends TimeStamp>(stamp: Stamp): Stamp {
    const atMs = this.timeOf(stamp);
    if (atMs === undefined) return stamp;
    const { savedAtMs, boot } = stampNow();
    return { ...stamp, savedAtMs: savedAtMs - (nowMs() - atMs), boot, clock: { id: CLOCK_ID, atMs } };
  }
}

export const followPredecessors: FollowService<Predecessors> = ({ bus }) => {
  const predecessors = new Predecessors();
  bus.subscribe(TransportStateSchema, (state) => predecessors.hear(state, nowMs()));
  return () => predecessors;
};
