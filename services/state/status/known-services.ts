import { z } from "zod";
import { SERVICE_NAMES } from "#contract/limits/service-defaults.ts";
import { stateMessages } from "#contract/messages/state.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { nowMs } from "#core/time/clock.ts";
import { StateService } from "#proto";
import type { ServiceContext } from "#runtime/service/service.ts";
import { TIMEOUTS_MS } from "#runtime/service/timeouts.ts";
import type { StandbyTracker } from "./track-standbys.ts";

const FORMAT = 1;
const stored = z.object({ names: z.array(z.string()), down: z.array(z.string()) });
type Stored = z.infer<typeof stored>;

/** Start-up is over when no service has joined for this long. */
const START_QUIET_MS = 5000;

/** Which services a stage has, and which of them are gone. It knows no bus and no clock. */
export class KnownServices {
  /** When each was last alive; unset for one that is only remembered from before this start. */
  readonly #aliveAtMs = new Map<string, number | undefined>();
  readonly #wereDown: Set<string>;
  #startEndsAtMs: number;

  /** `starting` are the services that are being started together with this one. */
  constructor(remembered: Stored | undefined, starting: string[], atMs: number) {
    for (const name of remembered?.names ?? []) this.#aliveAtMs.set(name, undefined);
    this.#wereDown = new Set(remembered?.down.filter((name) => !starting.includes(name)));
    this.#startEndsAtMs = atMs + START_QUIET_MS;
  }

  /** Returns the names that are not among `alive`. One that may still be starting is left out. */
  review(alive: string[], atMs: number): string[] {
    const isStarting = atMs < this.#startEndsAtMs;
    for (const name of alive) {
      if (isStarting && this.#aliveAtMs.get(name) === undefined) this.#startEndsAtMs = atMs + START_QUIET_MS;
      this.#aliveAtMs.set(name, atMs);
      this.#wereDown.delete(name);
    }
    for (const [name, aliveAtMs] of this.#aliveAtMs) {
      if (aliveAtMs === undefined ? !isStarting : atMs - aliveAtMs > TIMEOUTS_MS.serviceDown) this.#wereDown.add(name);
    }
    const isMissed = (name: string): boolean => this.#aliveAtMs.get(name) !== undefined || this.#wereDown.has(name);
    return [...this.#aliveAtMs.keys()].filter((name) => !alive.includes(name) && isMissed(name)).sort();
  }

  has(name: string): boolean {
    return this.#aliveAtMs.has(name);
  }

  retire(name: string): void {
    this.#aliveAtMs.delete(name);
    this.#wereDown.delete(name);
  }

  /** Only our own services: somebody's backend comes and goes as it likes. */
  toStore(): Stored {
    const names = SERVICE_NAMES.filter((name) => name !== "state" && this.has(name));
    return { names, down: names.filter((name) => this.#wereDown.has(name)) };
  }
}

/**
 * Remembers the stage's services across restarts, and answers `RetireService`. Resolves to a function that lists the
 * missing ones.
 */
export async function trackServices(
  context: ServiceContext,
  standbys: StandbyTracker,
  onChange: () => void,
): Promise<() => string[]> {
  const { bus, data, options, peers } = context;
  const document = await data.open("services.json", FORMAT, stored);
  const alive = (): string[] => peers.list().flatMap(({ name, refused }) => (refused ? [] : [name]));
  let services: KnownServices | undefined;
  let storedText = JSON.stringify(document.initial ?? { names: [], down: [] });
  // Created once the bus is connected, since no service can be heard before that.
  const known = (): KnownServices => (services ??= new KnownServices(document.initial, options.startedWith, nowMs()));

  const retire = async (name: string): Promise<void> => {
    if (alive().includes(name)) throw new RequestFailure(409, stateMessages.retiredServiceRuns({ name }));
    if (!known().has(name)) throw new RequestFailure(404, stateMessages.retiredServiceUnknown({ name }));
    const { names, down } = known().toStore();
    const isOther = (other: string): boolean => other !== name;
    await document.save({ names: names.filter(isOther), down: down.filter(isOther) });
    known().retire(name);
  };
  bus.respond(StateService.method.retireService, async ({ name }) => {
    const owner = /^(.+)-standby$/.exec(name)?.[1];
    await (owner ? standbys.retire(owner) : retire(name));
    onChange();
    return {};
  });

  return () => {
    if (!services && !bus.connected) return [];
    standbys.review();
    const gone = known().review(alive(), nowMs());
    const text = JSON.stringify(known().toStore());
    // A failure to store is a problem by itself.
    if (text !== storedText && bus.connected) {
      storedText = text;
      document.save(known().toStore()).catch(() => {});
    }
    return gone;
  };
}
