import type { MessageInitShape } from "@bufbuild/protobuf";
import { bytesOf } from "#core/drones/columns.ts";
import { nowMs } from "#core/time/clock.ts";
import type { RecordedAges } from "#model/swarm/player.ts";
import { ReplayedAircraftSchema, type ReplaySchema } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";

const REPEAT_MS = 500;

/** The recorded data ages, so that state shows drones as stale or lost as they were. */
export function replayOf(ages: RecordedAges, timeS: number, rate: number): MessageInitShape<typeof ReplaySchema> {
  return {
    ...{ timeMs: timeS * 1000, rate, feeds: ages.feeds },
    ...{ placedAtMs: bytesOf(ages.placedAtMs), heardAtMs: bytesOf(ages.heardAtMs) },
    ...{ lostIds: bytesOf(ages.lostIds), lostPositionsCm: bytesOf(ages.lostPositionsCm) },
  };
}

/** Tells safety which replayed drones were real aircraft, since it applies more checks to those. */
export class ReplayedAircraftPublisher {
  readonly #bus: Bus;
  #published: { roster: RecordedAges["aircraft"]; atMs: number } = { roster: undefined, atMs: 0 };

  constructor(bus: Bus) {
    this.#bus = bus;
  }

  frame(ages: RecordedAges | undefined, rate: number): void {
    // Paused or slowed down, every aircraft would seem late.
    const roster = rate >= 1 ? ages?.aircraft : undefined;
    if (roster === this.#published.roster && (!roster || nowMs() - this.#published.atMs < REPEAT_MS)) return;
    this.#published = { roster, atMs: nowMs() };
    this.#bus.publish(ReplayedAircraftSchema, { roster });
  }
}
