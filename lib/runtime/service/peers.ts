import type { Heartbeat } from "#proto";

export const HEARTBEAT_MS = 1000;
/** A service that has missed two heartbeats, and a little more, is taken to be gone. So is whatever it repeats. */
export const SILENCE_MS = 2500;

/** The services on the bus, this one included, as their heartbeats describe them. */
export class Peers {
  readonly #heard = new Map<string, { heartbeat: Heartbeat; otherEpoch: string | undefined; atMs: number }>();
  readonly #newcomerListeners: Array<() => void> = [];
  readonly #now: () => number;

  constructor(now: () => number) {
    this.#now = now;
  }

  /** Returns whether the service is new here. */
  hear(heartbeat: Heartbeat): boolean {
    const { name, instance, epoch, refused } = heartbeat;
    const identity = `${name} ${instance}`;
    // One that is refused may have the same instance name as the one that serves, and must not displace it.
    if (refused && this.#heard.get(identity)?.heartbeat.epoch === epoch) this.#heard.delete(identity);
    const key = refused ? `${identity} ${epoch}` : identity;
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

  /** Those that are alive, by name and instance. */
  list(): Heartbeat[] {
    for (const [key, { atMs }] of this.#heard) if (this.#now() - atMs > SILENCE_MS) this.#heard.delete(key);
    return [...this.#heard].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, { heartbeat }]) => heartbeat);
  }

  /** Those of `names` that no ready service answers to. */
  notReady(names: Iterable<string>): string[] {
    const alive = this.list();
    return [...new Set(names)].filter((name) => !alive.some((peer) => peer.name === name && peer.ready));
  }
}
