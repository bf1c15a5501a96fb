import { stampOf, swarmColumnsOf } from "#core/drones/swarm-columns.ts";
import { RemoteClock } from "#core/time/remote-clock.ts";
import type { SwarmFrame } from "#proto";
import { SILENCE_MS } from "#runtime/service/peers.ts";
import type { AttitudeColumns } from "./attitude-watch.ts";
import { FrameSequence } from "./frame-sequence.ts";
import type { SendPass, Totals } from "./messages.ts";
import type { Station } from "./station.ts";

/** The swarm as state shows it, which every station gets. */
export class SwarmLayer {
  lastFrameAtMs = Number.NEGATIVE_INFINITY;
  readonly #now: () => number;
  readonly #frames: FrameSequence;
  readonly #totals: Totals;
  #stateClock = new RemoteClock();
  #last: Pick<SwarmFrame, "epoch" | "sequence" | "cuts" | keyof AttitudeColumns> | undefined;
  #formerEpochs = new Set<string>();
  #heardAtMs = 0;

  constructor(now: () => number, totals: Totals) {
    this.#now = now;
    this.#totals = totals;
    this.#frames = new FrameSequence("frame", now, totals);
  }

  get stateOffsetMs(): number {
    return this.#stateClock.offsetMs;
  }

  show(frame: SwarmFrame, stations: Iterable<Station>): void {
    const { epoch, sequence, cuts, attitudeIds, attitudesDeg } = frame;
    const isNewEpoch = epoch !== this.#last?.epoch;
    // If two state services share the bus, follow only one: their frames would interleave.
    if (isNewEpoch && this.#formerEpochs.has(epoch) && this.#now() - this.#heardAtMs < SILENCE_MS) return;
    if (isNewEpoch && this.#last)
      this.#formerEpochs = new Set([...this.#formerEpochs, epoch, this.#last.epoch].slice(-8));
    this.#heardAtMs = this.#now();
    if (isNewEpoch) this.#stateClock = new RemoteClock();
    this.#stateClock.observe(frame.sentAtMs, this.#now());
    if (!isNewEpoch && sequence === this.#last?.sequence) return;

    const { offsetMs } = this.#stateClock;
    const newestMs = Math.floor(Math.max(0, ...frame.feeds.map(({ sampledAtMs }) => sampledAtMs)) || frame.sentAtMs);
    const facts = {
      cut: isNewEpoch || cuts !== this.#last?.cuts,
      feeds: frame.feeds.map((feed) => ({ ...feed, sampledAtMs: feed.sampledAtMs + offsetMs })),
      sampledAtMs: newestMs + offsetMs,
      sampledAtStamp: stampOf(newestMs),
    };
    const columns = swarmColumnsOf(frame);
    const timeMs = this.#now();
    for (const station of stations) this.#totals.bytes += station.sendAttitudes(frame, timeMs);
    this.#frames.send(columns, facts, stations);
    this.#last = { epoch, sequence, cuts, attitudeIds, attitudesDeg };
    this.lastFrameAtMs = this.#now();
  }

  catchUp(station: Station, pass: SendPass): void {
    if (!this.#last) return;
    this.#totals.bytes += station.sendAttitudes(this.#last, pass.timeMs);
    this.#frames.catchUp(station, pass);
  }
}
