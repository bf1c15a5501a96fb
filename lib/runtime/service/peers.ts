import type { Heartbeat } from "#proto";
import { Generations } from "../bus/generations.ts";

export const HEARTBEAT_MS = 1000;
/** A service that has missed two heartbeats, and a little more, is taken to be gone. So is whatever it repeats. */
export const SILENCE_MS = 2500;

/** The services on the bus, this one included, as their heartbeats describe them. */
export class Peers {
  readonly #heard = new Map<string, { heartbeat: Heartbeat; otherEpoch: string | undefined; atMs: number }>();
  readonly #newcomerListeners: Array<() => void> = [];
  readonly #now: () => number;
  readonly #generations: Generations;

  constructor(now: () => number, generations = new Generations()) {
    this.#generations = generations;
    this.#now = now;
  }

  /** Returns whether the service is new here. */
  hear(heartbeat: Heartbeat): boolean {
    for (const generation of heartbeat.highestGenerations) this.#generations.hear(generation);
    if (heartbeat.generation && !this.#generations.hear(heartbeat.generation)) return false;
    const { name, instance, epoch, refused, standby } = heartbeat;
    const identity = `${name} ${instance}`;
    // One that does not serve may have the same instance name as the one that does, and must not displace it.
    const aside = `${identity} ${epoch}`;
    const [key, formerKey] = refused || standby ? [aside, identity] : [identity, aside];
    if (this.#heard.get(formerKey)?.heartbeat.epoch === epoch) this.#heard.delete(formerKey);
    const known = this.#heard.get(key);
    const lastEpoch = known?.heartbeat.epoch;
    const otherEpoch = lastEpoch === epoch ? known?.otherEpoch : lastEpoch;
    // Two that share a name overwrite each other here, and would otherwise answer each other's heartbeats for ever.
    const isNew = epoch !== lastEpoch && epoch !== known?.otherEpoch;
    if (heartbeat.leaving) this.#heard.delete(key);
    else this.#heard.set(key, { heartbeat, otherEpoch, atMs: this.#now() });
    if (!isNew || heartbeat.leaving) return false;
    for (const listener of this.#newcomerListeners) listener();
    return true;
  }

  /** Calls back when a service joins or has restarted, which is the time to repeat what it has missed. */
  onNewcomer(listener: () => void): void {
    this.#newcomerListeners.push(listener);
  }

  /** Those that are alive, by name and instance. Standbys are left out, since they do not run their service. */
  list(): Heartbeat[] {
    return this.withStandbys().filter(({ standby }) => !standby);
  }

  withStandbys(): Heartbeat[] {
    for (const [key, { atMs, heartbeat }] of this.#heard) {
      const isOutdated = heartbeat.generation && this.#generations.isOutdated(heartbeat.generation);
      if (isOutdated || this.#now() - atMs > SILENCE_MS) this.#heard.delete(key);
    }
    return [...this.#heard].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, { heartbeat }]) => heartbeat);
  }

  /** Those of `names` that no ready service answers to. */
  notReady(names: Iterable<string>): string[] {
    const alive = this.list();
    return [...new Set(names)].filter((name) => !alive.some((peer) => peer.name === name && peer.ready));
  }
}
