import type { Heartbeat } from "../../proto/index.ts";

export const HEARTBEAT_MS = 1000;
/** A service that has missed two heartbeats, and a little more, is taken to be gone. */
const SILENCE_MS = 2500;

/** The services on the bus, this one included, as their heartbeats describe them. */
export class Peers {
  readonly #heard = new Map<string, { heartbeat: Heartbeat; atMs: number }>();
  readonly #everSeen = new Set<string>();
  readonly #newcomerListeners: Array<() => void> = [];
  readonly #now: () => number;

  constructor(now: () => number) {
    this.#now = now;
  }

  /** Returns whether the service is new here. */
  hear(heartbeat: Heartbeat): boolean {
    const key = `${heartbeat.name} ${heartbeat.instance}`;
    const isNew = this.#heard.get(key)?.heartbeat.epoch !== heartbeat.epoch;
    if (heartbeat.leaving) this.#heard.delete(key);
    else this.#heard.set(key, { heartbeat, atMs: this.#now() });
    this.#everSeen.add(heartbeat.name);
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

  /** The names that were once on the bus and no longer are. */
  gone(): string[] {
    const alive = this.list();
    return [...this.#everSeen].filter((name) => !alive.some((peer) => peer.name === name)).sort();
  }
}
