import { type BackendHello, Mode } from "#proto";
import { SILENCE_MS } from "#runtime/service/peers.ts";

const MAX_BACKENDS = 64;

export interface RegisteredBackend {
  name: string;
  epoch: string;
  fixedStepS: number;
  mode: Mode;
  heardAtMs: number;
}

/** The backends that are on the bus. */
export class Backends {
  readonly #byName = new Map<string, RegisteredBackend>();

  get(name: string): RegisteredBackend | undefined {
    return this.#byName.get(name);
  }

  list(): RegisteredBackend[] {
    return [...this.#byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** Returns whether a run of this backend has ended, and whether one has begun. A restart is both. */
  hear({ name, epoch, fixedStepS, mode, leaving }: BackendHello, nowMs: number): { left: boolean; joined: boolean } {
    if (!/^[\w-]{1,64}$/.test(name) || name === "live") {
      throw new RangeError(
        `A backend calls itself ${JSON.stringify(name)}. Use letters, digits, - and _, and not "live".`,
      );
    }
    const known = this.#byName.get(name);
    if (leaving) return { left: known?.epoch === epoch && this.#byName.delete(name), joined: false };
    if (!known && this.#byName.size >= MAX_BACKENDS) throw new RangeError(`There are over ${MAX_BACKENDS} backends.`);
    // No backend may pass its data off as live.
    const shownAs = mode === Mode.PLAYBACK ? mode : Mode.SIMULATED;
    this.#byName.set(name, { name, epoch, fixedStepS, mode: shownAs, heardAtMs: nowMs });
    return { left: known !== undefined && known.epoch !== epoch, joined: known?.epoch !== epoch };
  }

  /** Forgets those that have fallen silent, and returns their names. */
  expire(nowMs: number): string[] {
    const silent = this.list().filter(({ heardAtMs }) => nowMs - heardAtMs > SILENCE_MS);
    for (const { name } of silent) this.#byName.delete(name);
    return silent.map(({ name }) => name);
  }
}
